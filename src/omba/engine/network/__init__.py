"""Estimates, for games too large to solve: a value network, the search over it, and its training."""
