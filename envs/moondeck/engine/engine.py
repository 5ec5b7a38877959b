"""One game with its options fixed: what states, batches, adapters and compiled agents share. Not public."""

import hashlib
import importlib
import zlib
from collections.abc import Mapping
from functools import cached_property, reduce
from typing import Any

import numpy as np
from numpy.typing import NDArray

from moondeck.engine.checks import brief, validated
from moondeck.engine.drivers import drivers_for
from moondeck.engine.layout import Layout
from moondeck.engine.records import view
from moondeck.engine.spec import SPECS, GameSpec

_COMMON_ENDINGS = {"running": "The game goes on.", "step_cap": "The game was stopped at the step cap."}


class Engine:
    def __init__(self, spec: GameSpec, options: Mapping[str, Any], jit: bool) -> None:
        self.spec, self.jit = spec, jit
        given = validated(spec.options, options, "option")
        self.sizes = given.sizes()
        self.max_steps = given.max_steps or self.sizes.max_steps
        self.options = given.model_copy(update={"max_steps": self.max_steps})
        self.endings = {**_COMMON_ENDINGS, **spec.endings}
        self.observation = Layout(spec.observation)
        self.move_features = Layout(spec.move_features)
        self.global_state = Layout(spec.global_state)
        self.drivers = drivers_for(spec, jit)

        self.tables = np.zeros(1, spec.tables.dtype)
        self.t = view(self.tables)[0]
        limits = self.t.limits
        limits.players, limits.patience = self.sizes.players, self.sizes.patience
        limits.max_steps, limits.shaped = self.max_steps, self.options.reward == "shaped"
        spec.fill_tables(self.t, self.options)
        self.narrator = spec.narrator(self.t, self.options)

    def __reduce__(self) -> tuple[Any, ...]:
        return _rebuilt, (self.spec.options.__module__, self.spec.name, self.options.model_dump(), self.jit)

    def __deepcopy__(self, memo: object) -> "Engine":
        return self

    @cached_property
    def fingerprint(self) -> str:
        """Differs between games, options and versions whose stored states may not fit each other."""
        layout = f"{self.spec.name} {self.spec.state.dtype.descr}"
        return hashlib.sha256(layout.encode() + self.tables.tobytes()).hexdigest()

    def seal(self, *stored: Any) -> int:
        """For a pickle to carry with these buffers."""
        return reduce(lambda value, buffer: zlib.crc32(buffer, value), (self.fingerprint.encode(), *stored), 0)

    def require_seal(self, seal: object, what: str, *stored: Any) -> None:
        """Compiled code trusts what it is given, so only what this very game stored may reach it."""
        if seal != self.seal(*stored):
            raise ValueError(
                f"this pickled {what} is damaged, or is not of {self.spec.name} with these options in this version of "
                "Moondeck. To keep a game, store its seed and history, and rebuild it with game.replay"
            )

    def require_same_rules(self, other: "Engine", what: str) -> None:
        if other is self:
            return
        if other.spec is not self.spec:
            raise ValueError(f"{what} is of the game {other.spec.name!r}, not {self.spec.name!r}")
        free = ("reward", "max_steps", *self.options.SET_UP_ONLY)
        for name, value in self.options:
            if name not in free and (theirs := getattr(other.options, name)) != value:
                raise ValueError(f"{what} has the option {name}={brief(theirs)}, where this game has {brief(value)}")

    def observe(self, states: NDArray[Any], seat: int) -> NDArray[np.float32]:
        vectors = np.zeros((len(states), self.observation.size), np.float32)
        self.drivers.observe.run(states, self.tables, seat, self.observation.records(vectors))
        return vectors

    def features(self, states: NDArray[Any], moves: NDArray[Any]) -> NDArray[np.float32]:
        """One row per legal move, game after game."""
        rows = np.empty((int(moves["count"].sum()), self.move_features.size), np.float32)
        self.drivers.features.run(states, self.tables, moves, self.move_features.records(rows))
        return rows


def _rebuilt(module: str, name: str, options: Mapping[str, Any], jit: bool) -> Engine:
    importlib.import_module(module)
    return Engine(SPECS[name], options, jit)
