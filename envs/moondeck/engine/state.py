"""One game in progress."""

from collections import namedtuple
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from numbers import Integral
from typing import Any

import numpy as np
from numpy.typing import NDArray

from moondeck.engine.chance import checked_seed
from moondeck.engine.checks import IllegalActionError, advice, brief, folded, whole_number
from moondeck.engine.core import DRAW, EVERYONE, RUNNING, STEP_CAP, Event, Moves
from moondeck.engine.drivers import ILLEGAL
from moondeck.engine.engine import Engine
from moondeck.engine.event_records import GAME_OVER, EventRecord, record_of
from moondeck.engine.messages import Message, Spoken, checked_message
from moondeck.engine.options import Start
from moondeck.engine.records import raw_bytes, view
from moondeck.engine.scenes import ending_words, scene_of
from moondeck.pictures.raster import as_array
from moondeck.pictures.scene import Scene
from moondeck.pictures.svg import as_svg

_NO_EVENT = bytes(Event.dtype.itemsize)
Witnessed = namedtuple("Witnessed", ["kind", "witnesses", "subject", "source", "target"])  # quicker than a view
Said = namedtuple("Said", ["logged", "speaker", "hearers", "text"])  # after so many bytes of the log, to a set of seats


class State:
    """One game in progress, from `game.new_state`. Its attributes `engine`, `record` and `moves` are private.

    Example:
        >>> state = game.new_state(seed=1)
        >>> while not state.is_terminal:
        ...     seat, legal = state.player, state.legal_actions()
        ...     numbers = state.observation(seat), state.action_features(), state.global_state()
        ...     state.apply(state.action_name(legal[-1]))
        >>> words, pictures = (state.text(0), state.events(0)), (state.svg(0), state.image(None))
        >>> ending = game.end_reasons[state.end_reason], state.is_truncated, state.is_draw, state.winners()
        >>> state.returns(), state.roles(), state.seed, len(state.history) == state.clone().to_dict()["steps"]
        ([0.0], [0], 1, True)
    """

    def __init__(
        self, engine: Engine, record: bytes, seed: int | None = None, history: Sequence[int] = (), log: bytes = b""
    ) -> None:
        self.engine = engine
        dtype: Any = engine.spec.state.dtype
        memory = bytearray(record)
        self.record = np.frombuffer(memory, dtype)
        self.moves = np.zeros(1, Moves.dtype)
        self._s, self._moves = view(self.record)[0], view(self.moves)[0]
        self._core = self._s.core
        events, at = dtype.fields["events"]
        self._memory, self._events_span = memory, (at, at + events.itemsize)
        self._reward = np.zeros(engine.sizes.players, np.float32)
        self._seed, self._history, self._log = seed, list(history), bytearray(log)
        self._deal = b""  # the record before the game's first move, if its history leads from there
        self._said: tuple[Said, ...] = ()

    @property
    def player(self) -> int:
        """The seat to move."""
        return int(self._core.player)

    @property
    def end_reason(self) -> int:
        """An index into `game.end_reasons`: 0 while the game runs."""
        return int(self._core.end_reason)

    @property
    def is_terminal(self) -> bool:
        """Over for any reason."""
        return self.end_reason != RUNNING

    @property
    def is_truncated(self) -> bool:
        """Over by the step cap."""
        return self.end_reason == STEP_CAP

    @property
    def is_draw(self) -> bool:
        """Over by an ending in which nobody wins or loses."""
        return bool(self._core.winners == DRAW)

    @property
    def seed(self) -> int | None:
        """None where no seed gives this game: a chosen deal, a resampled state, a batch's in mid-game or reweighted."""
        return self._seed

    @property
    def history(self) -> list[int]:
        """The actions applied since the state was made."""
        return list(self._history)

    def legal_actions(self) -> list[int]:
        """Ascending, and empty only at the end."""
        return list(self._moves.actions[: self._moves.count])

    def action_name(self, action: int) -> str:
        """The name of `action` in this position, whether or not it is legal."""
        action = whole_number("an action", action, 0, self.engine.spec.num_actions - 1)
        return self.engine.spec.action_name(self._s, self._narrator, action)

    def apply(self, action: int | str | np.integer[Any], message: str = "") -> None:
        """Play `action`, given by number or name. An illegal one raises IllegalActionError and changes nothing.

        A `message` goes to the action's `listeners`, and is illegal if it has none.
        """
        if message == "" and isinstance(action, Spoken):
            message = action.message
        if message != "" and (message := checked_message(message)):
            self._speak(action, message)
        elif self._play(self._number(action)) == ILLEGAL:
            raise self._refusal(action)

    def listeners(self, action: int | str) -> list[int]:
        """The other seats that would hear a message with the legal `action`. Empty if it can carry none.

        Example:
            >>> state = moondeck.load("alien").new_state(1)
            >>> len(state.listeners("pass")), state.apply("pass", message="Stay together.")
            (4, None)
        """
        if (number := self._number(action)) not in self.legal_actions():
            raise self._refusal(action)
        seats = self.engine.spec.listeners(self._s, self._t, number) if self.engine.spec.listeners else 0
        return [seat for seat in range(self.engine.sizes.players) if seats >> seat & 1 and seat != self.player]

    def messages(self, player: int) -> list[Message]:
        """What the seat `player` has heard and said in free talk. `events` and `text` hold only the game's own words.

        Example:
            >>> state.messages(0)
            []
        """
        seat = self._seat(player)
        return [
            Message(speaker, text, hearers != EVERYONE, len(self._witnessed(seat, logged)))
            for logged, speaker, hearers, text in self._said
            if hearers >> seat & 1
        ]

    def observation(self, player: int, fields: Sequence[str] | None = None) -> NDArray[np.float32]:
        """What the seat `player` has seen, as numbers from 0 to 1: the whole observation, or these `fields` of it."""
        chosen = self.engine.observation.select(fields)
        vector: NDArray[np.float32] = self.engine.observe(self.record, [0], [self._seat(player)], chosen)[0]
        return vector

    def action_features(self) -> NDArray[np.float32]:
        """One row per legal action, from the view of the seat to move."""
        return self.engine.features(self.record, self.moves)

    def text(self, player: int) -> str:
        """The view of the seat `player` in words, with its legal moves if it is to move."""
        seat = self._seat(player)
        lines = [self.engine.spec.text(self._s, self._narrator, seat), *self._ending()]
        if seat == self.player and not self.is_terminal:
            lines.append(f"Legal moves: {', '.join(self._legal_names())}")
        return "\n".join(lines)

    def events(self, player: int) -> list[str]:
        """What the seat `player` has witnessed so far, a sentence each."""
        witnessed: Any = map(Witnessed._make, self._witnessed(self._seat(player)).tolist())
        return [self.engine.spec.sentence(self._narrator, event) for event in witnessed] + self._ending()

    def event_records(self, player: int) -> list[EventRecord]:
        """What `events` tells the seat `player`, as a record for each sentence.

        Example:
            >>> [record.sentence for record in state.event_records(0)] == state.events(0)
            True
        """
        witnessed: Any = map(Witnessed._make, self._witnessed(self._seat(player)).tolist())
        reason = list(self.engine.endings)[self.end_reason]
        ending = [EventRecord(GAME_OVER, {"reason": reason}, sentence) for sentence in self._ending()]
        return [record_of(self.engine, self._narrator, event) for event in witnessed] + ending

    def stats(self, player: int) -> dict[str, float]:
        """Each of `game.stat_names` for the seat `player`, so far. They hold only what that seat may know.

        Example:
            >>> state.apply(state.legal_actions()[0])
            >>> state.stats(0)["moves"]
            1.0
        """
        counted = self.engine.stats(self.record)[0, self._seat(player)]
        return dict(zip(self.engine.stat_meanings, counted.tolist(), strict=True))

    def svg(self, player: int | None) -> str:
        """A picture of what the seat `player` sees. With None it shows everything, hidden parts too."""
        return as_svg(self._scene(player))

    def image(self, player: int | None) -> NDArray[np.uint8]:
        """The picture that `svg` gives for `player`, as pixels: [800, 1280, 3]."""
        return as_array(self._scene(player))

    def returns(self) -> list[float]:
        """Per seat: 1 for a win, 0 for a draw, -1 for a loss (0 alone), or a score. Zeros until the rules end it."""
        engine = self.engine
        return [engine.drivers.payoff(self._s, self._t, seat) for seat in range(engine.sizes.players)]

    def winners(self) -> list[int]:
        """The seats that have won."""
        return [seat for seat in range(self.engine.sizes.players) if self._core.winners >> seat & 1]

    def clone(self) -> "State":
        """A copy with the same future, its chance included."""
        return self._copy(self.engine)

    def resample(self, player: int, seed: int | None = None) -> "State":
        """A determinization: a state that one seat cannot tell from this one. It has no seed or history.

        Args:
            player: The seat. All that it has not seen is dealt again, future chance too.
            seed: Of that deal. Default: a fresh one.

        Example:
            >>> state.resample(0, seed=1).text(0) == state.text(0)
            True
        """
        seat, seed = self._seat(player), checked_seed(seed)
        events, news = self._witnessed(seat), self._news(seat)
        for seen in (events, news):
            seen["witnesses"][seen["witnesses"] != EVERYONE] = 1 << seat  # who else saw it may be a secret
        other = State(self.engine, self.record.tobytes(), log=events.tobytes())
        self.engine.drivers.resample.run(other.record, self.engine.tables, other.moves, *np.array([[seat], [seed]]))
        other.record["events"][0, : len(news)] = news  # pictures mark the last move
        other._said = tuple(
            Said(position * len(_NO_EVENT), speaker, 1 << seat if private else EVERYONE, text)
            for speaker, text, private, position in self.messages(seat)
        )
        return other

    def roles(self) -> list[int]:
        """Each seat's index into `game.role_names`, hidden or not."""
        return [int(self.engine.spec.role(self._s, self._t, seat)) for seat in range(self.engine.sizes.players)]

    def global_state(self) -> NDArray[np.float32]:
        """The whole state as numbers from 0 to 1, hidden parts too."""
        vector: NDArray[np.float32] = self.engine.reveal(self.record, [0], self.engine.global_state.whole)[0]
        return vector

    def to_dict(self) -> dict[str, Any]:
        """The whole state in plain values, hidden parts too."""
        common = {"player": self.player, "steps": self._core.steps, "end_reason": self.end_reason}
        return common | self.engine.spec.to_dict(self._s, self._narrator)

    def __repr__(self) -> str:
        status = list(self.engine.endings)[self.end_reason]
        return f"<State of {self.engine.spec.name}: {status}, {self._core.steps} steps>"

    def _repr_svg_(self) -> str:
        """In a notebook: the view of the seat to move."""
        return self.svg(self.player)

    def __copy__(self) -> "State":
        return self.clone()

    def __deepcopy__(self, memo: object) -> "State":
        return self.clone()

    def __reduce__(self) -> tuple[Any, ...]:
        record, log = self.record.tobytes(), bytes(self._log)
        seal = self.engine.seal(record, log, self._deal)
        return _unpickled, (self.engine, seal, record, self._seed, self._history, log, self._deal, self._said)

    @property
    def _t(self) -> Any:
        return self.engine.t_of(self._s)

    @property
    def _narrator(self) -> Any:
        return self.engine.narrator_of(self._s)

    def _copy(self, engine: Engine) -> "State":
        other = State(engine, self.record.tobytes(), self._seed, self._history, bytes(self._log))
        raw_bytes(other.moves)[:], other._deal, other._said = raw_bytes(self.moves), self._deal, self._said
        return other

    def _play(self, action: int) -> int:
        engine = self.engine
        outcome: int = engine.drivers.play.run(self.record, engine.tables, self.moves, action, self._reward)
        if outcome != ILLEGAL:
            self._history.append(action)
            self._log_events()
        return outcome

    def _speak(self, action: Any, message: str) -> None:
        if not (listeners := self.listeners(action)):
            raise IllegalActionError(f"the move {self.action_name(self._number(action))!r} can carry no message")
        seats = [self.player, *listeners]
        hearers = EVERYONE if len(seats) == self.engine.sizes.players else sum(1 << seat for seat in seats)
        self._said += (Said(len(self._log), self.player, hearers, message),)
        self._play(number := self._number(action))
        self._history[-1] = Spoken(number, message)

    def _relist(self) -> None:
        self.engine.drivers.relist.run(self.record, self.engine.tables, self.moves)

    def _log_events(self) -> None:
        """Only the entries in use. Those have witnesses, so no run of zeros among them is as long as an entry."""
        start, stop = self._events_span
        if (zeros := self._memory.find(_NO_EVENT, start, stop)) >= 0:
            stop = zeros + (start - zeros) % len(_NO_EVENT)
        self._log += self._memory[start:stop]

    def _number(self, action: object) -> int:
        if isinstance(action, str):
            return next((a for name, a in self._legal_names().items() if folded(name) == folded(action)), ILLEGAL)
        if isinstance(action, np.ndarray) and action.ndim == 0:
            action = action.item()
        if isinstance(action, bool) or not isinstance(action, int | Integral):
            raise IllegalActionError(f"an action is a whole number or a name, not {brief(action)}")
        return int(action) if 0 <= int(action) < self.engine.spec.num_actions else ILLEGAL

    def _refusal(self, action: object) -> IllegalActionError:
        number, shown = self._number(action), brief(action)
        if number != ILLEGAL:
            shown = f"{number} ({self.action_name(number)})"
        if self.is_terminal:
            return IllegalActionError(f"action {shown} is not legal: the game is over")
        hint = advice(action if isinstance(action, str) else "", self._legal_names())
        return IllegalActionError(f"action {shown} is not legal now. {hint}")

    def _legal_names(self) -> dict[str, int]:
        return {self.action_name(action): action for action in self.legal_actions()}

    def _seat(self, player: object) -> int:
        return whole_number("player", player, 0, self.engine.sizes.players - 1)

    def _witnessed(self, seat: int, logged: int | None = None) -> NDArray[Any]:
        events = np.frombuffer(self._log[:logged], Event.dtype)
        return events.compress(events["witnesses"] >> seat & 1)

    def _news(self, seat: int | None) -> NDArray[Any]:
        """What this seat, or with None any seat, witnessed of the last move."""
        events: NDArray[Any] = self.record["events"][0]
        return events.compress(events["witnesses"] & (EVERYONE if seat is None else 1 << seat))

    def _scene(self, player: object, earlier: Sequence[Witnessed] = ()) -> Scene:
        """It marks what the last move touched, and these `earlier` events too."""
        seat = None if player is None else self._seat(player)
        news: Any = [*earlier, *map(Witnessed._make, self._news(seat).tolist())]
        return scene_of(self.engine, self._s, seat, news)

    def _ending(self) -> list[str]:
        return [" ".join(ending_words(self.engine, self._s)).strip()] if self.is_terminal else []


@contextmanager
def edit(state: State) -> Iterator[Any]:
    """The State record of a game in progress, to arrange a position in a test. No seed gives the state afterwards.

    Args:
        state: Its legal moves are listed again when the block ends. Nothing checks that the position could arise.

    Example:
        >>> state = moondeck.load("solitaire", jit=False).new_state(1)
        >>> with edit(state) as s:
        ...     s.core.steps = 10
    """
    try:
        yield state._s
    finally:
        state._seed = None
        state._relist()


def dealt(engine: Engine, seed: int, start: Start | None) -> State:
    seeded = start is None or start.leaves_chance()
    state = State(engine, bytes(engine.spec.state.dtype.itemsize), seed if seeded else None)
    dealing = engine.dealing
    if start is not None:
        engine.spec.prepare(state._s, engine.narrator, start)
        dealing = engine.dealing_for(start)
    engine.drivers.start.run(state.record, engine.tables, dealing, state.moves, seed if seeded else 0)
    state._log_events()
    state._deal = state.record.tobytes()
    return state


def restored(engine: Engine, record: bytes, *rest: Any) -> State:
    state = State(engine, record, *rest)
    state._relist()
    state._deal = b"" if state._core.steps else record
    return state


def adopted(engine: Engine, state: object) -> State:
    """A copy of a user's state, to be played on under this engine's reward and step cap."""
    if not isinstance(state, State):
        raise ValueError(f"expected a state from game.new_state, not {brief(state)}")
    engine.require_same_rules(state.engine, "the state")
    if state.is_terminal:
        raise ValueError("the state's game is over, so play cannot start from it")
    return state._copy(engine)


def _unpickled(
    engine: Engine,
    seal: int,
    record: bytes,
    seed: int | None,
    history: list[int],
    log: bytes,
    deal: bytes = b"",
    said: tuple[Said, ...] = (),
) -> State:
    engine.require_seal(seal, "state", record, log, deal)
    state = restored(engine, record, seed, history, log)
    state._deal, state._said = deal, said
    return state
