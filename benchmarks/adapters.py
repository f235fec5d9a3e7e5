"""Steps a second of random play, beside each framework's own games. Run: python -m benchmarks.adapters

Omba and its peers take turns in one run, after a warm-up, and are timed by CPU time. In OpenSpiel a step is an action
or a chance outcome. In PettingZoo it is an observation and an action.
"""

import argparse
import time
from functools import partial
from random import Random

import open_spiel.python.games.tic_tac_toe  # noqa: F401
import pyspiel
from pettingzoo.classic.connect_four import connect_four

import omba.research.openspiel  # noqa: F401
from omba.research.pettingzoo import env

ROUNDS = 10


def openspiel_game(game, random):
    """A step is an action or a chance outcome. Outcomes are drawn uniformly, to time the game and not the sampler."""
    state, steps = game.new_initial_state(), 0
    while not state.is_terminal():
        if state.is_chance_node():
            state.apply_action(random.choice(state.chance_outcomes())[0])
        else:
            state.apply_action(random.choice(state.legal_actions()))
        steps += 1
    return steps


def pettingzoo_game(environment, random):
    """A step is an observation and a move. The steps of agents that are done take time, but don't count."""
    environment.reset(seed=random.getrandbits(32))
    steps = 0
    for _ in environment.agent_iter():
        observation, _, terminated, truncated, _ = environment.last()
        if terminated or truncated:
            environment.step(None)
        else:
            environment.step(random.choice(observation["action_mask"].nonzero()[0]))
            steps += 1
    return steps


def rates(games, seconds):
    """The games take turns, so that all meet the same machine. The first round only fills the caches."""
    steps, spent, random = dict.fromkeys(games, 0), dict.fromkeys(games, 0.0), Random(1)
    for round_number in range(1 + ROUNDS):
        for name, play in games.items():
            began, played = time.process_time(), 0
            while (elapsed := time.process_time() - began) < seconds / (ROUNDS if round_number else 2):
                played += play(random)
            if round_number:
                steps[name] += played
                spent[name] += elapsed
    return {name: steps[name] / spent[name] for name in games}


def compare(title, play, ours, peers, seconds):
    measured = rates({name: partial(play, game) for name, game in {title: ours, **peers}.items()}, seconds)
    ratios = (f"{measured[title] / measured[peer]:.2f} times {peer} ({measured[peer]:,.0f})" for peer in peers)
    print(f"{title:22} {measured[title]:8,.0f} steps/s", *ratios, sep="   ", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=2, help="of CPU time for each game")
    seconds = parser.parse_args().seconds
    spiel_peers = {name: pyspiel.load_game(name) for name in ("python_tic_tac_toe", "backgammon")}
    zoo_peers = {"connect_four": connect_four.env(), "connect_four unwrapped": connect_four.raw_env()}
    for players in (2, 3, 4):
        game = pyspiel.load_game("python_omba", {"players": players})
        compare(f"OpenSpiel, {players} players", openspiel_game, game, spiel_peers, seconds)
        compare(f"PettingZoo, {players} players", pettingzoo_game, env(players), zoo_peers, seconds)
