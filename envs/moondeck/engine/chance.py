"""Random numbers and seeds. The generator is sfc32, in masked int64 arithmetic so that both modes agree."""

import secrets
from typing import Any

import numpy as np
from numpy.typing import NDArray

from moondeck.engine.checks import whole_number
from moondeck.engine.jit.compiler import rule
from moondeck.engine.records import I8, I64, Array, Record, view

WORD = 0xFFFFFFFF
MAX_SEED = 2**63 - 1
HELD_OUT = 2**62  # seeds from here up are for evaluation; nothing is ever drawn from that range
MAX_EPISODES = 10_000_000
MAX_EVALUATION_SEED = 2**32 - 1

# One seed gives unrelated numbers for each purpose.
FOR_DEAL, FOR_RESAMPLE, FOR_EPISODES, FOR_BATCH, FOR_ACTIONS, FOR_AGENT, FOR_RANK = range(7)


class Generator(Record):
    """A random generator. Rules draw from `s.core.rng` alone, and a heuristic from the one that it is given.

    Example:
        >>> roll = 1 + below(s.core.rng, 6)
    """

    a: I64
    b: I64
    c: I64
    counter: I64


@rule
def _round(a: int, b: int, c: int, counter: int) -> tuple[int, int, int, int]:
    """The next a, b and c, and the output."""
    output = (a + b + counter) & WORD
    return b ^ (b >> 9), (c + (c << 3)) & WORD, (((c << 21) | (c >> 11)) + output) & WORD, output


@rule
def _mixed(seed: int, index: int, purpose: int) -> tuple[int, int, int]:
    a, b, c = index & WORD, seed & WORD, seed >> 32
    for counter in range(16):
        a, b, c, _ = _round(a, b, c, (purpose << 8) + counter)
    return a, b, c


@rule
def seed_generator(rng: Generator, seed: int, purpose: int) -> None:
    rng.a, rng.b, rng.c = _mixed(seed, 0, purpose)
    rng.counter = 1


@rule
def below(rng: Generator, n: int) -> int:
    """A number from 0 to `n` - 1, drawn from the generator `rng`. It is uniform to within n / 2**32.

    Example:
        >>> 0 <= below(s.core.rng, 6) < 6
        True
    """
    rng.a, rng.b, rng.c, output = _round(rng.a, rng.b, rng.c, rng.counter)
    rng.counter = (rng.counter + 1) & WORD
    return (output * n) >> 32


@rule
def shuffle(rng: Generator, items: Array[I8]) -> None:
    """Put `items`, an array of numbers or a slice of one, in an order that is drawn from the generator `rng`.

    Example:
        >>> shuffle(s.core.rng, s.deck[2:])
    """
    for i in range(len(items) - 1, 0, -1):
        j = below(rng, i + 1)
        items[i], items[j] = items[j], items[i]


@rule
def derived_seed(seed: int, index: int, purpose: int) -> int:
    """A 62-bit hash, so never a held-out seed."""
    _, low, high = _mixed(seed, index, purpose)
    return ((high >> 2) << 32) | low


@rule
def episode_seed(first_seed: int, index: int) -> int:
    """The seed of an environment's game number `index`, counted from its last seeded reset."""
    return derived_seed(first_seed, index, FOR_EPISODES) if index else first_seed


def new_generator(seed: int, purpose: int) -> NDArray[Any]:
    """An array of one Generator, for a kernel to draw from."""
    generator = np.zeros(1, Generator.dtype)
    seed_generator(view(generator)[0], seed, purpose)
    return generator


def checked_seed(seed: object) -> int:
    """The seed that was given, or a fresh one for None."""
    return secrets.randbelow(HELD_OUT) if seed is None else whole_number("seed", seed, 0, MAX_SEED)


def held_out_seeds(episodes: int, seed: int) -> range:
    first = HELD_OUT + (whole_number("seed", seed, 0, MAX_EVALUATION_SEED) << 24)
    return range(first, first + whole_number("episodes", episodes, 0, MAX_EPISODES))


def validation_seeds(episodes: int) -> range:
    """For choosing among policies during training. They lie past every set of evaluation seeds."""
    first = HELD_OUT + (MAX_EVALUATION_SEED + 1 << 24)
    return range(first, first + episodes)


def evaluation_seeds(episodes: int, seed: int = 0) -> list[int]:
    """Seeds that no batch or environment ever draws.

    Args:
        episodes: How many.
        seed: Which set. Different sets share none.

    Example:
        >>> len(moondeck.evaluation_seeds(1000, seed=0))
        1000
    """
    return list(held_out_seeds(episodes, seed))
