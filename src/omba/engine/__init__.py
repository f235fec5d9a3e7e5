"""Computer players."""

from omba.engine.bots import BASELINES, LEVELS, Bot, bot
from omba.engine.random_games import Playouts, playouts

__all__ = ["BASELINES", "LEVELS", "Bot", "Playouts", "bot", "playouts"]
