"""Many games stepped by one compiled call."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from moondeck.engine.chance import FOR_ACTIONS, new_generator
from moondeck.engine.core import DRAW
from moondeck.engine.state import State
from moondeck.engine.vector import RAGGED, GameVector

_PADDED, _RAGGED, _ALL_SEATS = ("features", True), ("features", RAGGED), ("all_seats", True)


class _Output:
    """One of the arrays that a step updates in place."""

    def __init__(self, needs: tuple[str, Any] | None = None, read_only: bool = False, by_move: bool = False) -> None:
        """An array is read-only if a step reads it, or rewrites only part of it."""
        self.needs, self.read_only, self.by_move = needs, read_only, by_move

    def __set_name__(self, owner: type, name: str) -> None:
        self.name = name

    def __get__(self, batch: "Batch | None", owner: type) -> NDArray[Any]:
        if batch is None:
            return self  # type: ignore[return-value]
        if self.needs and getattr(batch.vector, self.needs[0]) != self.needs[1]:
            raise AttributeError(f"batch.{self.name} needs game.batch(..., {self.needs[0]}={self.needs[1]!r})")
        array: NDArray[Any] = getattr(batch.vector.arrays, self.name)
        if self.by_move:
            array = array[: batch.vector.arrays.move_offsets[-1]]
        if self.read_only:
            array = array.view()
            array.flags.writeable = False
        return array


class Batch:
    """Many games at once, from `game.batch`. A finished game restarts at once. Its attribute `vector` is private.

    Its arrays, which docs/api.md lists, are updated in place: copy what you keep.

    Example:
        >>> batch = game.batch(8, seed=1)
        >>> batch.reset(range(8))
        >>> batch.set_state(0, batch.get_state(1))
        >>> batch.step(batch.random_actions())
        >>> batch.reward.shape, batch.won.shape, batch.drawn.shape
        ((8, 1), (8, 1), (8,))
        >>> lean = game.batch(8, seed=1, fields=["colonies", "piles"], features="ragged")
        >>> lean.fields, lean.observation.shape
        (('colonies', 'piles'), (8, 7))
        >>> len(lean.move_row) == len(lean.move_features) == int(lean.move_offsets[-1])
        True
    """

    # The games now in play.
    observation = _Output()  # [n, observation_size] or the size of `fields`, for the seat to move
    action_mask = _Output()  # [n, num_actions]
    player = _Output()
    episode_seed = _Output(read_only=True)  # -1 for a state without one
    action_ids = _Output(_PADDED)  # [n, max_legal_actions], padded with -1
    action_features = _Output(_PADDED, read_only=True)  # [n, max_legal_actions, feature_size]
    move_offsets = _Output(_RAGGED, read_only=True)  # [n + 1]: game i has the moves from the i-th up to the next
    move_ids = _Output(_RAGGED, by_move=True)  # [moves]
    move_features = _Output(_RAGGED, by_move=True)  # [moves, feature_size]
    roles = _Output(_ALL_SEATS)  # [n, players]
    global_state = _Output(_ALL_SEATS)

    # The last step.
    reward = _Output()  # [n, players]
    terminated = _Output()
    truncated = _Output()

    # The games that the last step ended, where `terminated` or `truncated`.
    final_observation = _Output()  # [n, players, the same size]
    returns = _Output()  # [n, players]
    end_reason = _Output()
    episode_length = _Output()
    stats = _Output()  # [n, players, len(game.stat_names)]
    final_roles = _Output(_ALL_SEATS)
    final_global_state = _Output(_ALL_SEATS)

    def __init__(self, vector: GameVector, seed: int) -> None:
        self.vector = vector
        self._generator = new_generator(seed, FOR_ACTIONS)
        vector.deal_from(seed)

    @property
    def fields(self) -> tuple[str, ...]:
        """The fields that `observation` and `final_observation` hold, in order."""
        return self.vector.fields.names

    @property
    def move_row(self) -> NDArray[np.intp]:
        """[moves]: the game that each of `move_ids` belongs to. It is a fresh array."""
        return np.repeat(np.arange(len(self)), np.diff(self.move_offsets))

    @property
    def won(self) -> NDArray[np.bool_]:
        """[n, players]: the winners of the games that the last step ended. Unlike the others, it is a fresh array."""
        return self.vector.won()

    @property
    def drawn(self) -> NDArray[np.bool_]:
        """[n]: the games that the last step ended in a draw. It is a fresh array too."""
        drawn: NDArray[np.bool_] = self.vector.arrays.winners == DRAW
        return drawn

    def __len__(self) -> int:
        return self.vector.size

    def step(self, actions: ArrayLike) -> None:
        """Play `actions`, one for each game. An illegal one raises IllegalActionError before any game moves."""
        self.vector.step(actions)

    def random_actions(self) -> NDArray[np.int64]:
        """A uniform legal action for each game."""
        return self.vector.positions.random_actions(self._generator)

    def get_state(self, i: int) -> State:
        """A copy of game `i`. A batch keeps no histories, so it has no past events, and no seed once it has moved."""
        return self.vector.get_state(i)

    def set_state(self, i: int, state: State) -> None:
        """Replace game `i` with a copy of `state`, which must be running."""
        self.vector.set_states({i: state})

    def set_weights(self, /, **weights: Any) -> None:
        """Change what later games are drawn from. Games in progress go on, and the game and its other batches stay.

        Args:
            weights: `mission` or `character`, each as the option of that name. One that is left out stays as it was,
                and None goes back to the game's option.

        Example:
            >>> batch = moondeck.load("luna").batch(2, seed=1)
            >>> batch.set_weights(mission={"1-1": 0, "1-2": 1})
            >>> batch.reset([1, 2])
            >>> batch.get_state(0).to_dict()["mission"], batch.get_deal(0)
            ('1-2', {'seed': 1, 'mission': {'1-1': 0, '1-2': 1}})
        """
        self.vector.set_weights(**weights)

    def get_deal(self, i: int) -> dict[str, Any]:
        """The arguments with which `game.new_state` and `game.replay` deal game `i`: its seed, and any weights.

        Example:
            >>> batch = game.batch(2, seed=1)
            >>> game.replay(history=[], **batch.get_deal(0)).to_dict() == batch.get_state(0).to_dict()
            True
        """
        return self.vector.get_deal(i)

    def reset(self, seeds: Sequence[int] | NDArray[np.integer[Any]]) -> None:
        """Restart each game on its own one of `seeds`, as `game.new_state` deals it with any weights that are set."""
        self.vector.deal(seeds)
