"""`BatchEnv` against Pgx's tic-tac-toe on one core, and its memory. Run: python -m benchmarks.batch

Pgx is no dependency, and its wheel has a `tests` package that would hide ours. So install it in another environment.

Each plays 1,024 random games at once, with sampling, resets and observations. A figure is the median of nine rounds,
by CPU time. Pgx runs its `act_randomly` and `auto_reset` in one compiled call. Tuned, it draws one number a game and
resets to a ready state.
"""

import os
import time
import tracemalloc
from statistics import median

import numpy as np

from omba.research.batch import BatchEnv

GAMES = 1024
STEPS = 300
ROUNDS = 9
RANDOM = np.random.default_rng(1)


def omba(sample=lambda env, batch: env.random_actions(), **options):
    env = BatchEnv(GAMES, seed=1, **options)
    batch = env.reset()

    def run():
        nonlocal batch
        for _ in range(STEPS):
            batch = env.step(sample(env, batch))

    return run


def from_masks(_env, batch):
    """What a user might write, knowing only the masks."""
    games, actions = np.divmod(np.flatnonzero(batch.masks), batch.masks.shape[1])
    counts = np.bincount(games)
    return actions[counts.cumsum() - counts + (RANDOM.random(len(counts)) * counts).astype(int)]


def tic_tac_toe(tuned):
    """One compiled call a step, which samples, steps, resets and observes.

    Pgx's own helpers draw a number for every action and split a key for every game. Tuned, it draws one number a game,
    as we do, and resets to a state that is made once.
    """
    import jax
    import jax.numpy as jnp
    import pgx
    from pgx.experimental import act_randomly, auto_reset

    env, key = pgx.make("tic_tac_toe"), jax.random.key(1)
    state = fresh = jax.vmap(env.init)(jax.random.split(key, GAMES))

    def with_helpers(state, key):
        key, for_actions, for_resets = jax.random.split(key, 3)
        actions = act_randomly(for_actions, state.legal_action_mask)
        return jax.vmap(auto_reset(env.step, env.init))(state, actions, jax.random.split(for_resets, GAMES)), key

    def begun_again(after, fresh):
        kept = {"rewards": after.rewards, "terminated": after.terminated}
        return jax.lax.cond(after.terminated, lambda: fresh.replace(**kept), lambda: after)

    def by_hand(state, key):
        key, for_actions = jax.random.split(key)
        totals = state.legal_action_mask.cumsum(axis=1)
        actions = (totals > jax.random.uniform(for_actions, (GAMES, 1)) * totals[:, -1:]).argmax(axis=1)
        after = jax.vmap(env.step)(state.replace(terminated=jnp.zeros(GAMES, bool)), actions)
        return jax.vmap(begun_again)(after, fresh), key

    step = jax.jit(by_hand if tuned else with_helpers)

    def run():
        nonlocal state, key
        for _ in range(STEPS):
            state, key = step(state, key)
        jax.block_until_ready(state)

    return run


def steps_a_second(run):
    began = time.process_time()
    run()
    return GAMES * STEPS / (time.process_time() - began)


def speeds():
    runs = {
        "Pgx, with its own helpers": tic_tac_toe(tuned=False),
        "Pgx, tuned": tic_tac_toe(tuned=True),
        "BatchEnv": omba(),
        "BatchEnv, sampling from the masks in NumPy": omba(from_masks),
        "BatchEnv, four players": omba(players=4),
    }
    # They take turns, so that a change in the machine's speed falls on all. The first round compiles.
    rates = np.array([[steps_a_second(run) for run in runs.values()] for _ in range(1 + ROUNDS)])[1:]
    print(f"{'Steps a second of CPU time':44}{'median':>12}{'to Pgx':>8}{'to tuned':>10}")
    for name, own in zip(runs, rates.T, strict=True):
        print(f"{name:44}{median(own):12,.0f}{median(own / rates[:, 0]):8.1f}{median(own / rates[:, 1]):10.1f}")


def memory():
    for games in (1 << 10, 1 << 15, 1 << 20):
        tracemalloc.start()
        env = BatchEnv(games, seed=1)
        env.reset()
        for _ in range(10):
            env.step(env.random_actions())
        print(f"{games:9,} games: a peak of {tracemalloc.get_traced_memory()[1] / games:.0f} bytes a game")
        tracemalloc.stop()


if __name__ == "__main__":
    os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
    speeds()
    memory()
    print(f"Load average: {os.getloadavg()[0]:.1f}")
