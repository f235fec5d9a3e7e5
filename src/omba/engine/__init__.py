"""Computer players."""

from omba.engine.bots import BASELINES, LEVELS, Bot, bot

__all__ = ["BASELINES", "LEVELS", "Bot", "bot"]
