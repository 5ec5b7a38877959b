"""A game with its options chosen: the source of states and batches."""

from collections.abc import Iterable
from functools import cached_property
from typing import Any

from numpy.typing import ArrayLike, NDArray

from moondeck.engine.arena import Arena
from moondeck.engine.batch import Batch
from moondeck.engine.chance import checked_seed
from moondeck.engine.checks import IllegalActionError, validated
from moondeck.engine.engine import Engine
from moondeck.engine.options import AdapterOptions
from moondeck.engine.state import State, dealt


class Game:
    """Get one from `moondeck.load`. The attributes `engine` and `adapter_options` are not public."""

    def __init__(self, engine: Engine, env_id: str, adapter_options: AdapterOptions) -> None:
        self.engine, self.adapter_options = engine, adapter_options
        self.name, self.id = engine.spec.name, env_id
        self.num_players = engine.sizes.players
        self.num_actions = engine.spec.num_actions
        self.max_legal_actions = engine.sizes.max_legal_actions
        self.observation_size = engine.observation.size
        self.feature_size = engine.move_features.size
        self.role_names = engine.spec.role_names
        self.end_reasons = tuple(engine.endings)
        self.rules_revision = engine.revision

    @property
    def options(self) -> dict[str, Any]:
        """Every option of the game, defaults included."""
        return self.engine.options.model_dump()

    @cached_property
    def observation_names(self) -> tuple[str, ...]:
        return self.engine.observation.names(self.engine.spec.labels(self.engine.narrator))

    @cached_property
    def feature_names(self) -> tuple[str, ...]:
        return self.engine.move_features.names(self.engine.spec.labels(self.engine.narrator))

    @cached_property
    def global_state_names(self) -> tuple[str, ...]:
        return self.engine.global_state.names(self.engine.spec.labels(self.engine.narrator))

    def rules_text(self) -> str:
        """The rules under these options, fit for a person or a prompt."""
        return self.engine.spec.rules_text(self.engine.options)

    def new_state(self, seed: int | None = None, **start: Any) -> State:
        """The same game as `reset(seed=seed, options=start)`."""
        choices = validated(self.engine.spec.start, start, "start option") if start else None
        return dealt(self.engine, checked_seed(seed), choices)

    def replay(self, seed: int | None, history: Iterable[int | str], **start: Any) -> State:
        """The state that these actions lead to from `new_state(seed, **start)`."""
        state = self.new_state(seed, **start)
        if seed is None and state.seed is not None:
            raise ValueError("a replay needs the game's seed, or the start options that fixed the game")
        for number, action in enumerate(history, start=1):
            try:
                state.apply(action)
            except IllegalActionError as error:
                raise IllegalActionError(f"move {number} of the replay: {error}") from None
        return state

    def batch(
        self, size: int, seed: int | None = None, threads: int = 1, features: bool = False, all_seats: bool = False
    ) -> Batch:
        """Many games at once. Results never depend on `threads`."""
        seed = checked_seed(seed)
        return Batch(Arena(self.engine, size, threads, features, all_seats), seed)

    def decode(self, observation: ArrayLike) -> dict[str, NDArray[Any]]:
        """The parts of an observation vector, or of an array of them, by name."""
        return self.engine.observation.decode(observation)

    def __repr__(self) -> str:
        options = "".join(f", {name}={value!r}" for name, value in self.options.items())
        return f"moondeck.load({self.name!r}{options})"
