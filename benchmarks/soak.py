"""Random play over all of each game's options, with bounds checks on: python -m benchmarks.soak [STEPS [GAME...]]

Each draw of options gets a batch, and one in five has features and hidden parts. Another has some fields, ragged
features and two threads. Every step checks the masks and the endings. Every fortieth checks that all numbers lie from
0 to 1, and holds some games to their single states, whose cards it counts, also resampled.
"""

import ctypes
import gc
import os
import random
import sys
import time
from collections import Counter
from typing import Any

os.environ["NUMBA_BOUNDSCHECK"] = "1"  # before Numba is imported

import numpy as np
import psutil

import moondeck
from tests.fixtures import fixtures_of
from tests.options import drawn_options

GAMES, STEPS_EACH, CLOSE_LOOK_EVERY, GAMES_COUNTED = 256, 1600, 40, 3


def check_step(game: moondeck.Game, batch: moondeck.Batch) -> None:
    ended = batch.terminated | batch.truncated
    assert batch.action_mask.view(np.bool_).any(1).all()
    assert np.array_equal(ended, batch.end_reason > 0) and not (batch.terminated & batch.truncated).any()
    assert {*batch.returns[batch.terminated].flat} <= {1, 0 if game.num_players == 1 else -1}
    assert not batch.returns[~batch.terminated].any() and batch.episode_length.max() <= game.options["max_steps"]


def look_closely(game: moondeck.Game, batch: moondeck.Batch, rng: random.Random, whole: bool, lean: bool) -> None:
    shown = [batch.observation, batch.final_observation[batch.terminated | batch.truncated]]
    if whole:
        shown += [batch.action_features[batch.action_ids >= 0], batch.global_state]
        assert np.array_equal((batch.action_ids >= 0).sum(1), np.count_nonzero(batch.action_mask, 1))
    if lean:
        shown += [batch.move_features]
        assert np.array_equal([batch.move_row, batch.move_ids], batch.action_mask.nonzero())
    for numbers in shown:
        assert numbers.min(initial=0) >= 0 and numbers.max(initial=0) <= 1
    for i in rng.sample(range(GAMES), GAMES_COUNTED):
        state, seat = batch.get_state(i), rng.randrange(game.num_players)
        assert np.array_equal(batch.observation[i], state.observation(state.player)[game.columns(batch.fields)])
        if lean:
            assert np.array_equal(batch.move_features[batch.move_row == i], state.action_features())
        other = state.resample(seat, rng.getrandbits(32))
        assert np.array_equal(state.observation(seat), other.observation(seat))
        for each in (state, other):
            fixtures_of(game.name).assert_conserved(each)


def megabytes_held() -> float:
    """Without the free memory that glibc keeps, which swings by several megabytes."""
    gc.collect()
    if sys.platform == "linux":
        getattr(ctypes.CDLL(None), "malloc_trim", lambda _: None)(0)
    return psutil.Process().memory_info().rss / 1e6


def soak(name: str, steps: int) -> None:
    rng, start, endings, sizes = random.Random(name), time.monotonic(), Counter[str](), []
    batches = -(-steps // (GAMES * STEPS_EACH))
    for seed in range(batches):
        game = moondeck.load(name, **drawn_options(name, rng))
        whole, lean, names = seed % 5 == 0, seed % 5 == 1, game.observation_fields
        arguments: dict[str, Any] = {"features": whole, "all_seats": whole}
        if lean:
            arguments = {"features": "ragged", "fields": rng.sample(names, rng.randrange(1, len(names))), "threads": 2}
        batch = game.batch(GAMES, seed, **arguments)
        try:
            for step in range(STEPS_EACH):
                batch.step(batch.random_actions())
                check_step(game, batch)
                endings.update(game.end_reasons[reason] for reason in batch.end_reason[batch.end_reason > 0])
                if step % CLOSE_LOOK_EVERY == 0:
                    look_closely(game, batch, rng, whole, lean)
        except Exception as error:
            error.add_note(f"at step {step} of {game!r}.batch({GAMES}, seed={seed}, **{arguments})")
            raise
        del batch
        sizes.append(megabytes_held())
    quarter = max(batches // 4, 1)
    early, late = max(sizes[: 2 * quarter]), max(sizes[-quarter:])
    print(
        f"{name}: {batches * GAMES * STEPS_EACH:,} steps, {batches} draws of options, {endings.total():,} games, "
        f"{time.monotonic() - start:.0f} s. At most {early:.1f} MB in the first half, and {late:.1f} in the last "
        f"quarter. Endings: {dict(endings)}",
        flush=True,
    )


if __name__ == "__main__":
    for game_name in sys.argv[2:] or moondeck.names():
        soak(game_name, int(float(sys.argv[1])) if sys.argv[1:] else 100_000_000)
