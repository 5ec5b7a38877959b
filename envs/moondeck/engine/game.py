"""A game with its options chosen: the source of states and batches."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from moondeck.engine.batch import Batch
from moondeck.engine.chance import checked_seed
from moondeck.engine.checks import IllegalActionError, validated
from moondeck.engine.engine import Engine
from moondeck.engine.options import AdapterOptions
from moondeck.engine.state import State, dealt
from moondeck.engine.vector import GameVector


class Game:
    """A game with its options chosen, from `moondeck.load`. Its `engine`, `adapter_options` and `shown` are private.

    Attributes:
        name, id, rules_revision: What it is, and how many of its rules have been corrected.
        num_players, num_actions, max_legal_actions, observation_size, feature_size: Its sizes.
        observation_fields: The names that `fields` takes, in the order in which they make up a whole observation.
        role_names, end_reasons: The names that `state.roles()` and `state.end_reason` index.
        stat_names, stat_meanings: What `state.stats` and `batch.stats` count, in order; and a line on each, by name.
        missions, characters, cards: The names to choose tasks by, as the options `mission`, `character` and `without`
            take them. They are empty where a game has no such choice.

    Example:
        >>> game = moondeck.load("solitaire", empty_column="any")
        >>> game.options["empty_column"], "king" in game.rules_text()
        ('any', True)
        >>> game.observation_names[0], game.feature_names[0], game.global_state_names[0]  # doctest: +ELLIPSIS
        ('runs[0][...]', ..., 'seen.runs[0][...]')
        >>> game.stat_names[0], game.stat_meanings["moves"]
        ('moves', 'moves made')
        >>> luna = moondeck.load("luna")
        >>> luna.missions[0], luna.characters[0], luna.cards[0]
        ('1-1', 'Trooper', 'Fallback')
    """

    def __init__(self, engine: Engine, env_id: str, adapter_options: AdapterOptions) -> None:
        self.engine, self.shown = engine, engine.observation.select(adapter_options.fields)
        fields = None if adapter_options.fields is None else self.shown.names  # the caller's list may change
        self.adapter_options = adapter_options.model_copy(update={"fields": fields})
        self.name, self.id = engine.spec.name, env_id
        self.num_players = engine.sizes.players
        self.num_actions = engine.spec.num_actions
        self.max_legal_actions = engine.sizes.max_legal_actions
        self.observation_size = engine.observation.size
        self.observation_fields = engine.observation.whole.names
        self.feature_size = engine.move_features.size
        self.role_names = engine.spec.role_names
        self.end_reasons = tuple(engine.endings)
        self.rules_revision = engine.revision
        self.stat_names, self.stat_meanings = tuple(engine.stat_meanings), dict(engine.stat_meanings)
        self.missions = tuple(engine.options.names_of("missions"))
        self.characters = tuple(engine.options.names_of("characters"))
        self.cards = tuple(engine.options.names_of("cards"))

    @property
    def options(self) -> dict[str, Any]:
        """Every option of the game, defaults included."""
        return self.engine.options.model_dump()

    @cached_property
    def observation_names(self) -> tuple[str, ...]:
        """A name for each number of an observation, such as `fight.health` or `hand[Civilian]`."""
        return self.engine.observation.names(self.engine.spec.labels(self.engine.narrator))

    @cached_property
    def feature_names(self) -> tuple[str, ...]:
        """A name for each number of a move's features."""
        return self.engine.move_features.names(self.engine.spec.labels(self.engine.narrator))

    @cached_property
    def global_state_names(self) -> tuple[str, ...]:
        """A name for each number of the global state."""
        return self.engine.global_state.names(self.engine.spec.labels(self.engine.narrator))

    def rules_text(self) -> str:
        """The rules under these options, fit for a person or a prompt."""
        return self.engine.spec.rules_text(self.engine.options)

    def new_state(self, seed: int | None = None, **start: Any) -> State:
        """Deal the same game as `reset(seed=seed, options=start)` does.

        Args:
            seed: From 0 to 2**63 - 1. Default: a fresh one.
            start: Choices for this game alone, such as `mission="1-3"`. Each game's page lists them.

        Example:
            >>> game.new_state(seed=1).seed
            1
        """
        choices = validated(self.engine.spec.start, start, "start option") if start else None
        return dealt(self.engine, checked_seed(seed), choices)

    def replay(self, seed: int | None, history: Iterable[int | str], **start: Any) -> State:
        """The state that some actions lead to.

        Args:
            seed, start: As `new_state` got them.
            history: The actions, by number or name.

        Example:
            >>> game.replay(state.seed, state.history).to_dict() == state.to_dict()
            True
        """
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
        self,
        size: int,
        seed: int | None = None,
        threads: int = 1,
        features: bool | str = False,
        all_seats: bool = False,
        fields: Sequence[str] | None = None,
    ) -> Batch:
        """Many games that are stepped by one compiled call.

        Args:
            size: How many.
            seed: From which all their deals follow. Batches with different seeds share none.
            threads: How many step them. Results never depend on it.
            features: Also write `action_ids` and `action_features`. With "ragged", write `move_ids`, `move_features`
                and `move_offsets` instead, which have no padding.
            all_seats: Also write `roles` and `global_state`, which show hidden parts.
            fields: Write only these of `observation_fields`, in this order. Default: any that `load` got, or else all.

        Example:
            >>> len(game.batch(8, seed=1))
            8
        """
        seed, chosen = checked_seed(seed), self.shown if fields is None else self.engine.observation.select(fields)
        return Batch(GameVector(self.engine, size, threads, features, all_seats, chosen), seed)

    def columns(self, fields: Sequence[str]) -> NDArray[np.intp]:
        """Where the numbers of these `fields` lie in a whole observation, and so in `observation_names`.

        Example:
            >>> [game.observation_names[k] for k in game.columns(["idle", "built"])]
            ['idle', 'built.lowest', 'built.total']
        """
        return self.engine.observation.select(fields).columns.copy()

    def decode(self, observation: ArrayLike, fields: Sequence[str] | None = None) -> dict[str, NDArray[Any]]:
        """The fields of an observation, by name.

        Args:
            observation: One vector, or an array of them.
            fields: Those that it holds, in order. Default: all, or by its length any that `load` got.

        Example:
            >>> game.decode(state.observation(0))["colonies"].shape
            (4,)
        """
        if fields is None and not self.shown.is_whole and np.shape(observation)[-1:] == (self.shown.size,):
            if self.shown.size == self.observation_size:
                raise ValueError("this game was loaded with its fields in another order, so give decode the `fields`")
            fields = self.shown.names
        return self.engine.observation.decode(observation, fields)

    def __repr__(self) -> str:
        options = "".join(f", {name}={value!r}" for name, value in self.options.items())
        return f"moondeck.load({self.name!r}{options})"
