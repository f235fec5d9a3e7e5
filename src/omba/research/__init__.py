"""Omba for learning and search: OpenSpiel, PettingZoo, a batch environment, and exact scores for any policy."""
