"""What an agent that plays in batches is shown."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any, NamedTuple, TypeVar
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import ArrayLike, NDArray

from moondeck import Batch, State
from moondeck.authoring import Moves, brief
from moondeck_agents.engine import Layout, Positions, Selection
from moondeck_agents.match.kernels import noise_at
from moondeck_agents.match.memory import Numbering, require_intact
from moondeck_agents.match.sampling import sampled

T = TypeVar("T")
Rows = NDArray[np.intp]
# Kept apart, so that no Views holds a state, or a numbering with the other seats' memories.
_HIDDEN: "WeakKeyDictionary[Views, tuple[Positions, Slots]]" = WeakKeyDictionary()


class Slots(NamedTuple):
    slot: Rows
    total: int
    is_first: NDArray[np.bool_]
    numbering: Numbering


class _lazy(cached_property[T]):
    """Before Python 3.12, `cached_property` has one lock for all instances, at which threads would queue."""

    def __get__(self, views: Any, owner: Any = None) -> T:  # type: ignore[override]
        return self if views is None else vars(views).setdefault(self.attrname, self.func(views))  # type: ignore[return-value]


class Views:
    """Some decisions, a row for each, with only what the deciding seat may know. The arrays are yours to keep.

    Attributes:
        player: As in a batch.
        num_slots: `slot` is below this.
        is_first: This is the seat's first decision of its game.
        noise: A number from [0, 1) to sample with, which does not depend on the batch that the decision is in.

    Example:
        >>> views = moondeck_agents.Views.of([state, game.new_state(2)])
        >>> memory = [0] * views.num_slots
        >>> len(views), views.slot.tolist(), views.action_mask.shape == (2, game.num_actions)
        (2, [0, 1], True)
        >>> views.observation.shape == (2, game.observation_size), len(views.move_offsets)
        (True, 3)
        >>> views.action_features[views.action_ids >= 0].shape == views.move_features.shape
        True
        >>> first = views.choose(-views.move_ids, greedy=True)  # of each `move_row`, the lowest action
        >>> int(first[0]) == int(state.legal_actions()[0]), int(views.move_row[-1])
        (True, 1)
    """

    def __init__(
        self, positions: Positions, noise: NDArray[np.float64], slots: Slots, fields: Selection | None = None
    ) -> None:
        self.player = positions.states["core"]["player"].astype(np.int32)
        self._fields = fields or positions.engine.observation.whole
        self.noise, self.num_slots, self.is_first = noise, slots.total, slots.is_first.copy()
        self._slot, self._counts = slots.slot, positions.counts()
        self._actions, self._width = positions.engine.spec.num_actions, positions.engine.sizes.max_legal_actions
        self._scores: NDArray[np.float64] | None = None  # those last sampled from, for hints
        _HIDDEN[self] = positions, slots

    @staticmethod
    def of(states: State | Sequence[State] | Batch) -> "Views":
        """The views of the seats to move in `states`: a running state, a list of them, or a batch.

        Each counts as its seat's first decision. A state that has a seed gets the noise that a match would give it.
        The views of a batch have its `fields`.
        """
        fields = states.vector.fields if isinstance(states, Batch) else None
        views = lone_views(positions_of(states), np.random.default_rng(), fields)
        listed: Any = states if isinstance(states, list | tuple) else [states] * isinstance(states, State)
        for row, state in enumerate(listed):
            if state.seed is not None:
                views.noise[row] = noise_at(state.seed, state._core.steps)
        return views

    def __len__(self) -> int:
        return len(self._counts)

    @property
    def slot(self) -> Rows:
        """[n]: a number for each seat of each table, so that an agent's memory is `array[views.slot]`."""
        if self in _HIDDEN:
            slot, _, is_first, numbering = slots_of(self)
            require_intact(numbering, slot, is_first)
        return self._slot.copy()

    @_lazy
    def observation(self) -> NDArray[np.float32]:
        """[n, observation_size], as in a batch. For the caller of a `Match` it has only that match's `fields`."""
        return behind(self).observe(self._fields)

    def observe(self, fields: Sequence[str]) -> NDArray[np.float32]:
        """[n, size]: just these `fields` of the observation. The work for the others is skipped.

        Example:
            >>> moondeck_agents.Views.of(state).observe(["colonies", "piles"]).shape
            (1, 7)
        """
        if self in _HIDDEN:
            return behind(self).observe(behind(self).engine.observation.select(fields))
        # A copy has only the numbers that it was given.
        chosen, held = Layout(vars(self)["_record"]).select(fields), self._fields
        if missing := [name for name in chosen.names if name not in held.names]:
            raise ValueError(f"this copy of views has only the fields {', '.join(held.names)}, and not {missing[0]}")
        order = held.columns.argsort()
        return self.observation.take(order[held.columns.searchsorted(chosen.columns, sorter=order)], axis=1)

    @_lazy
    def move_offsets(self) -> NDArray[np.int64]:
        """[n + 1]: row i has the moves from the i-th of these up to the next."""
        return np.concatenate([[0], self._counts.cumsum()])

    @_lazy
    def move_row(self) -> Rows:
        """[moves]: the row that each legal move belongs to. The moves come row after row, without padding."""
        return np.repeat(np.arange(len(self)), self._counts)

    @_lazy
    def move_ids(self) -> NDArray[np.int64]:
        """[moves]: each legal move's action."""
        return self._ids.copy()

    @_lazy
    def move_features(self) -> NDArray[np.float32]:
        """[moves, feature_size]: what each legal move does."""
        return behind(self).features()

    @_lazy
    def action_mask(self) -> NDArray[np.int8]:
        """[n, num_actions]: 1 for each legal action."""
        mask = np.zeros((len(self), self._actions), np.int8)
        mask[np.repeat(np.arange(len(self)), self._counts), self._ids] = 1
        return mask

    @_lazy
    def action_ids(self) -> NDArray[np.int32]:
        """[n, max_legal_actions]: the legal actions, padded with -1."""
        return padded(self, self._ids.astype(np.int32), -1)

    @_lazy
    def action_features(self) -> NDArray[np.float32]:
        """[n, max_legal_actions, feature_size], padded with zeros. `move_features` is far smaller, and faster."""
        return padded(self, behind(self).features() if self in _HIDDEN else self.move_features)

    @_lazy
    def _ids(self) -> NDArray[np.int64]:
        """Nothing is derived from a public array, which its reader may have changed."""
        return behind(self).actions()

    def choose(self, scores: ArrayLike, greedy: bool = False) -> NDArray[np.int64]:
        """An action for each row, drawn by `noise` from the softmax of its moves' `scores`, or if `greedy` the best.

        The scores are [moves], or padded like `action_ids`.
        """
        given, shapes = np.asarray(scores, np.float64), (self._ids.shape, (len(self), self._width))
        if given.shape not in shapes:
            raise ValueError(
                f"expected a score for each legal move, as shape {shapes[0]} or padded as {shapes[1]}, not "
                f"{given.shape}. From a logit for each action, take logits[views.move_row, views.move_ids]"
            )
        given = given if given.ndim == 1 else given[np.arange(self._width) < self._counts[:, None]]
        self._scores = None if greedy else given
        return chosen(self, given, None if greedy else np.array(self.noise, np.float64).reshape(len(self)))

    def __getstate__(self) -> dict[str, Any]:
        computed = {name: getattr(self, name) for name in ("_ids", "observation", "move_features")}
        return vars(self) | computed | ({"_record": behind(self).engine.observation.record} if self in _HIDDEN else {})


def behind(views: Views) -> Positions:
    """The true games, for those of our agents that are tested to read nothing hidden."""
    return _hidden(views)[0]


def slots_of(views: Views) -> Slots:
    """For our own memories, which need no watching."""
    return _hidden(views)[1]


def _hidden(views: Views) -> tuple[Positions, Slots]:
    if not isinstance(views, Views) or views not in _HIDDEN:
        raise ValueError(f"expected views from a match or from Views.of, and no copy of them, not {brief(views)}")
    return _HIDDEN[views]


def observed(views: Views, fields: Selection) -> NDArray[np.float32]:
    """A fresh array for a network of ours. A whole observation that someone has read, or even changed, is cut."""
    if views._fields.is_whole and "observation" in vars(views):
        return views.observation.take(fields.columns, axis=1)
    return behind(views).observe(fields)


def with_details(views: Views, detailed: bool) -> Views:
    """The same decisions for a policy that was trained with the option `detailed` set so, whatever theirs is."""
    positions, slots = _hidden(views)
    engine = positions.engine.with_details(detailed)
    return views if engine is positions.engine else Views(positions._replace(engine=engine), views.noise, slots)


def rows_of(views: Views, rows: slice | Rows) -> Views:
    slot, total, is_first, numbering = slots_of(views)
    slots = Slots(slot[rows], total, is_first[rows], numbering)
    some = Views(behind(views).take(rows), views.noise[rows], slots, views._fields)
    if "observation" in vars(views):
        some.observation = views.observation[rows]
    return some


def by_row(views: Views, by_move: NDArray[Any]) -> list[NDArray[Any]]:
    return np.split(by_move, views._counts.cumsum()[:-1])


def padded(views: Views, by_move: NDArray[Any], filler: float = 0) -> NDArray[Any]:
    shape = len(views), views._width, *by_move.shape[1:]
    result = np.full(shape, filler, by_move.dtype) if filler else np.zeros(shape, by_move.dtype)  # zeros cost nothing
    result[np.arange(views._width) < views._counts[:, None]] = by_move
    return result


def chosen(views: Views, scores: NDArray[Any], noise: NDArray[np.float64] | None) -> NDArray[np.int64]:
    """Each row's action: sampled by its noise, or with None the first of the best."""
    moves, log_probabilities = sampled(views._counts, scores, noise)
    if (failed := np.isnan(log_probabilities)).any():
        raise ValueError(f"row {failed.argmax()} has a score that is not a number, or no finite best one")
    return views._ids[moves].astype(np.int64)


def lone_views(positions: Positions, rng: np.random.Generator, fields: Selection | None = None) -> Views:
    """Of games that are in no match."""
    count, players = len(positions.states), positions.engine.sizes.players
    slot = np.arange(count) * players + positions.states["core"]["player"]
    slots = Slots(slot, count * players, np.ones(count, np.bool_), Numbering())
    return Views(positions, rng.random(count), slots, fields)


def positions_of(given: State | Sequence[State] | Batch) -> Positions:
    """Copies, which later moves leave alone."""
    if isinstance(given, Batch):
        return given.vector.positions.take(np.arange(len(given)))
    states: list[Any] = list(given) if isinstance(given, list | tuple) else [given]
    if not states or not all(isinstance(state, State) for state in states):
        raise ValueError(f"expected a state, a list of states or a batch, not {brief(given)}")
    for number, state in enumerate(states):
        states[0].engine.require_same_rules(state.engine, f"state {number}")
        if state.is_terminal:
            raise ValueError("the game" + f" of state {number}" * (len(states) > 1) + " is over, so it has no move")
    records, moves = (
        bytearray().join(getattr(each, name).tobytes() for each in states) for name in ("record", "moves")
    )
    return Positions(
        states[0].engine, np.frombuffer(records, states[0].record.dtype), np.frombuffer(moves, Moves.dtype)
    )
