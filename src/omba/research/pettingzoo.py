"""Omba as a PettingZoo AEC environment. The environment rolls the die, so an agent's step is a whole turn."""

from collections.abc import Mapping
from random import Random
from typing import Any, NoReturn

import numpy as np
from numpy.typing import NDArray

from omba import engine
from omba.engine.checks import as_seed
from omba.game import IllegalMoveError, OmbaError, Position, Seat
from omba.game.checks import shown, wrong_type
from omba.game.drawing import draw
from omba.game.limits import MAX_CUBES, STANDARD_CUBES
from omba.research.encoding import ACTIONS, OBSERVATION_SIZE, Bytes, action_of, decode
from omba.research.episode import Episode
from omba.research.extras import from_extra

with from_extra("pettingzoo"):
    from gymnasium import logger, spaces
    from pettingzoo import AECEnv

__all__ = ["OmbaBot", "OmbaEnv", "env"]

Observation = dict[str, Bytes]

_RENDER_MODES = ["ansi", "human", "rgb_array"]
_MADE_BY_RESET = {
    *("agents", "num_agents", "agent_selection", "rewards", "terminations", "truncations", "infos"),
    *("position", "roll", "_episode"),
}


class OmbaEnv(AECEnv[str, Observation, int | None]):
    """It checks actions and the order of calls itself, and so needs none of PettingZoo's wrappers."""

    def __init__(
        self,
        players: int = 2,
        cubes: int = STANDARD_CUBES,
        reroll: bool = False,
        any_entrance: bool = False,
        render_mode: str | None = None,
    ) -> None:
        if render_mode is not None and render_mode not in _RENDER_MODES:
            raise OmbaError(f"There is no render_mode {shown(render_mode)}. Choose from {', '.join(_RENDER_MODES)}.")
        self.render_mode = render_mode
        self.metadata = {"name": "omba_v0", "render_modes": _RENDER_MODES, "render_fps": 2, "is_parallelizable": False}
        self._start = Position.start(players, cubes, reroll, any_entrance)
        self._die = Random()
        self._agents = {seat: f"player_{index}" for index, seat in enumerate(self._start.seats)}
        self._seats = {agent: seat for seat, agent in self._agents.items()}
        self.possible_agents = list(self._seats)
        self.action_spaces = {agent: spaces.Discrete(ACTIONS) for agent in self._seats}
        self.observation_spaces = {agent: _observation_space() for agent in self._seats}
        self.state_space = _observation_space()["observation"]

    @property
    def position(self) -> Position:
        return self._episode.position

    @property
    def roll(self) -> int | None:
        """The mover's roll, or None once the game is over."""
        return self._episode.roll

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        self._seat(agent)
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        self._seat(agent)
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: Mapping[str, Any] | None = None) -> None:
        """Without a seed the die carries on. `options["position"]` starts somewhere other than the empty board."""
        if not isinstance(options, Mapping | None):
            raise wrong_type(options, "dict", "options")
        episode = Episode.begin(self._start, (options or {}).get("position"))
        if seed is not None:
            self._die.seed(as_seed(seed))
        self.agents = self.possible_agents.copy()
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = self.rewards.copy()
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = self.terminations.copy()
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._enter(episode)

    def observe(self, agent: str) -> Observation:
        """The mask is empty for all but the mover."""
        seat, episode, mask = self._seat(agent), self._episode, np.zeros(ACTIONS, np.int8)
        if seat is episode.turn:
            for action in episode.actions:
                mask[action] = 1
        return {"observation": episode.observe(seat), "action_mask": mask}

    def state(self) -> Bytes:
        """Nothing is hidden, so this is what player_0 observes."""
        return self._episode.observe(self._start.turn)

    def step(self, action: int | None) -> None:
        agent = self.agent_selection
        if not self.agents:
            raise IllegalMoveError(f"Action {shown(action)} is illegal: the game is over. Call reset().", "game_over")
        if self.terminations[agent] or self.truncations[agent]:
            if action is not None:
                raise IllegalMoveError(f"Action {shown(action)} is illegal: {agent} is done, and must step with None.")
            self._was_dead_step(None)
            return
        episode = self._episode.after(action)
        self._enter(episode)
        if episode.over or self._seats[agent] not in episode.seats:
            self._settle(episode)

    def render(self) -> str | NDArray[np.uint8] | None:
        if self.render_mode == "rgb_array":
            from omba.research.render import frame

            return frame(self._episode)
        text = f"{draw(self.position)}\n{self._episode.caption()}"
        if self.render_mode == "ansi":
            return text
        if self.render_mode == "human":
            print(text)
        else:
            logger.warn("There is nothing to render: pass render_mode to env().")
        return None

    def close(self) -> None:
        """Rendering opens no window, so there is nothing to release."""

    def __getattr__(self, name: str) -> NoReturn:
        if name in _MADE_BY_RESET:
            raise AttributeError("There is no game yet: call reset() first.")
        raise AttributeError(f"{type(self).__name__!r} object has no attribute {name!r}")

    def _seat(self, agent: str) -> Seat:
        try:
            return self._seats[agent]
        except (KeyError, TypeError):
            raise OmbaError(f"There is no agent {shown(agent)}. Choose from {', '.join(self._seats)}.") from None

    def _enter(self, episode: Episode) -> None:
        """Begin a turn, and roll for it."""
        self._episode = episode if episode.over else episode.rolled(self._die.choice(episode.rolls()))
        self.agent_selection = self._agents[episode.turn]
        if self.render_mode == "human":
            self.render()

    def _settle(self, episode: Episode) -> None:
        """Reward those whose game has just ended. They take their last step before anyone moves again."""
        for agent in self.agents:
            is_out = self._seats[agent] not in episode.seats
            if is_out or episode.over:
                self.rewards[agent] = episode.reward(self._seats[agent])
                endings = self.terminations if is_out or len(episode.seats) == 1 else self.truncations
                endings[agent] = True
        self._accumulate_rewards()
        self._deads_step_first()


env = OmbaEnv


class OmbaBot:
    """Any bot that `engine.bot` knows, as a function from an agent's observation to its action."""

    def __init__(self, name: str, seed: int | None = None) -> None:
        self._bot = engine.bot(name, seed)

    def __call__(self, observation: Observation) -> int | None:
        """None for an agent that is done, which is what `step` then wants."""
        if not isinstance(observation, Mapping) or not {"observation", "action_mask"} <= observation.keys():
            raise OmbaError("A bot needs an agent's whole observation: a dict with observation and action_mask.")
        position, roll, _ = decode(observation["observation"])
        if roll is None or not np.any(observation["action_mask"]):
            return None
        return action_of(self._bot.choose(position, roll))


def _observation_space() -> spaces.Dict:
    return spaces.Dict(
        observation=spaces.Box(0, MAX_CUBES, (OBSERVATION_SIZE,), np.int8),
        action_mask=spaces.Box(0, 1, (ACTIONS,), np.int8),
    )
