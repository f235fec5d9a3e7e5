"""OpenSpiel's MCTS against each of Omba's levels. Run: python examples/mcts.py

By default it plays 100 standard duels against each level, taking the seats in turn, in about five minutes. MCTS has
100 simulations a move, one random rollout for each, and a UCT constant of 2.
"""

import argparse

import numpy as np
import pyspiel
from open_spiel.python.algorithms import mcts
from open_spiel.python.algorithms.evaluate_bots import evaluate_bots
from scipy.stats import binomtest

from omba import engine
from omba.research.openspiel import OmbaBot


def wins_against(level, players, games, simulations, seed):
    """MCTS takes each seat in turn, and the level has all the others."""
    game = pyspiel.load_game("python_omba", {"players": players})
    random = np.random.RandomState(seed)
    rollouts = mcts.RandomRolloutEvaluator(n_rollouts=1, random_state=random)
    searcher = mcts.MCTSBot(game, uct_c=2, max_simulations=simulations, evaluator=rollouts, random_state=random)
    rival = OmbaBot(level, seed)
    wins = 0
    for number in range(games):
        bots = [searcher if player == number % players else rival for player in range(players)]
        returns = evaluate_bots(game.new_initial_state(), bots, random)
        wins += returns[number % players] == 1
    return wins


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--levels", nargs="+", choices=engine.LEVELS + engine.BASELINES, default=engine.LEVELS)
    parser.add_argument("--players", type=int, choices=(2, 3, 4), default=2)
    parser.add_argument("--games", type=int, default=100, help="against each level")
    parser.add_argument("--simulations", type=int, default=100, help="for each move")
    parser.add_argument("--seed", type=int, default=1)
    chosen = parser.parse_args()
    if chosen.games < 1 or chosen.simulations < 2:
        parser.error("it takes at least 1 game and 2 simulations")
    for level in chosen.levels:
        wins = wins_against(level, chosen.players, chosen.games, chosen.simulations, chosen.seed)
        low, high = binomtest(wins, chosen.games).proportion_ci(method="wilson")
        share = f"{wins / chosen.games:.0%} (95% interval {low:.0%} to {high:.0%})"
        print(f"MCTS won {wins} of {chosen.games} against {level}: {share}", flush=True)
