"""What a game gives the engine."""

import inspect
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from pathlib import Path
from typing import Any, NamedTuple

from moondeck.engine.chance import Generator
from moondeck.engine.checks import whole_number
from moondeck.engine.core import MAX_ACTIONS, MAX_ENDINGS, Core, Event, Limits, Moves
from moondeck.engine.guide import Guide
from moondeck.engine.jit.compiler import rule
from moondeck.engine.jit.hooks import require_rule
from moondeck.engine.layout import entries
from moondeck.engine.options import DETAILED, GameOptions, Start
from moondeck.engine.records import Record, plain_values
from moondeck.pictures.scene import Scene

_RECORDS = ("state", "tables", "observation", "move_features", "global_state")
_RULES = {
    "setup": "s, t[, dealing]",
    "legal": "s, t, moves",
    "apply": "s, t, action",
    "observe": "s, t, seat, observation[, wanted]",
    "features": "s, t, moves, rows",
    "resample": "s, t, seat",
    "reveal": "s, t, global_state[, wanted]",
    "progress": "s, t, seat",
    "role": "s, t, seat",
    "score": "s, t, seat",
    "heuristic": "s, t, moves, rng",
    "count_stats": "s, t, seat, stats",
}
_OPTIONAL_RULES = ("score", "heuristic", "count_stats")
_SNAKE_CASE = re.compile(r"[a-z][a-z0-9_]*")
_OWN_ENDINGS = ("running", "step_cap", "forfeit")


class Scenario(NamedTuple):
    """What a seat was given to play, for results to be broken down by.

    Args:
        mission, character: Each as its number and its name.
        campaign: In a campaign, which `mission` then names: the missions won, and of how many.

    Example:
        >>> Scenario(mission=(0, "1-1"), character=(2, "Engineer")).names()
        {'mission': '1-1', 'character': 'Engineer'}
    """

    mission: tuple[int, str]
    character: tuple[int, str]
    campaign: tuple[int, int] | None = None

    def names(self) -> dict[str, str]:
        """The mission and the character, by name alone."""
        return {"mission": self.mission[1], "character": self.character[1]}


class Details(NamedTuple):
    """A longer observation and longer move features, which a game's option `detailed` turns on.

    Args:
        observation, move_features: Records that extend the spec's own with more fields.
        observe, features: As in the spec, for those records.

    Example:
        >>> from moondeck.games.deckbuilder.luna import SPEC
        >>> issubclass(SPEC.details.observation, SPEC.observation)
        True
    """

    observation: type[Record]
    move_features: type[Record]
    observe: Callable[..., None]
    features: Callable[[Any, Any, Moves, Any], None]


class Verdict(NamedTuple):
    """One occasion of one of a game's `measures`, such as a report that was or was not a lie.

    Args:
        measure: Its name.
        seat: Whom it is about.
        move: Its place in the game's history, from 0.
        holds: A measure is the share of its occasions on which this is true.

    Example:
        >>> Verdict("lies", seat=2, move=14, holds=True).holds
        True
    """

    measure: str
    seat: int
    move: int
    holds: bool


@rule
def _zero(s: Any, t: Any, seat: int) -> int:
    return 0


@dataclass(frozen=True, eq=False, kw_only=True)
class GameSpec:
    """The parts of a game. In the arguments of its functions, `s` is the state and `t` the tables, and `n` is what
    `narrator` returns. Each record that a rule fills comes zeroed.

    Args:
        num_actions: Actions are numbered from 0, which is `PASS`.
        endings: Each ending's name and sentence, in the order of their numbers from `FIRST_ENDING`.
        options: A subclass of `GameOptions`.
        state: The record of all that changes, with the fields `core: Core` and `events: Annotated[Array[Event], n]`.
        tables: The record of options and data, with the field `limits: Limits`.
        observation, move_features, global_state: Records of floats from 0 to 1, each with its meaning.
        setup: The rule `(s, t)` that deals. With `variants` it is `(s, t, dealing)`, and `dealing` is the tables that
            `fill_tables` and `reweigh` wrote.
        legal: The rule `(s, t, moves)` that calls `offer` for each legal action.
        apply: The rule `(s, t, action)` that plays a legal action.
        observe: The rule `(s, t, seat, observation)`. It reads only what the seat has seen. It may take
            `wanted` too, a bit set as from `fields_of`, and skip the other fields. So may `reveal`.
        features: The rule `(s, t, moves, rows)` that fills a row for each legal move, as the seat to move sees it.
        resample: The rule `(s, t, seat)` that deals again all that the seat has not seen, from `s.core.rng`.
        reveal: The rule `(s, t, global_state)` that shows hidden parts too, for a privileged critic.
        action_name: `(s, n, action)` gives the name of any action. Those of the legal ones differ.
        text: `(s, n, seat)` gives that seat's view in words.
        sentence: `(n, event)` gives an event in words.
        rules_text: `(options)` gives the rules, fit for a person or a prompt.
        explain_ending: `(s, n)` says in a sentence or two why the rules have ended the game. Every seat is told.
        role_names, role: The names of the sides, and the rule `(s, t, seat)` that gives a seat's index among them.
        final_side: `(s, n, seat)` names a seat's side once the game is over, if that may differ from its role.
        side: `(s, t, seat)` gives the set of seats that lose if it forfeits. Default: its role's, or else it alone.
        score, score_range: The rule `(s, t, seat)` that gives a seat's return, and the least and most that it can be.
        progress, reward_per_point: The rule `(s, t, seat)` that counts points which the seat can see, and what
            `reward="shaped"` pays for each. `least_progress` is the fewest points that a seat can end with.
        stats, count_stats: A record of floats, each with its meaning, and the rule `(s, t, seat, stats)` that fills it
            from what the seat has seen.
        event_arguments: For each member of the enum of event kinds, its arguments: each name with a function
            `(n, event)` that gives a plain value, which the event's sentence must tell too.
        event_kind: `(event)` gives its key in `event_arguments`. Default: its field `kind`.
        heuristic: The rule `(s, t, moves, rng)` that returns one of `moves.actions`, from what the seat has seen.
        configs: A folder of training configs: `NAME.toml`, and any `NAME-VARIANT.toml`.
        search: Defaults for the options of the agent `search`, such as `{"rollouts": 50}`.
        fill_tables: `(t, options)` writes options and data into the tables.
        start, prepare: A subclass of `Start`, and `(s, n, start)`, which leaves its choices for `setup` to find.
        reweigh: `(t, options, start)` writes a Start's choices into a copy of the tables, for `setup` to draw from.
            With it, a batch's `set_weights` takes those choices too.
        variants: `(t, options)` gives the bytes of many tables, each with the `limits` of `t`, or None for just `t`.
            A game is played from the one whose number is its seed modulo their count. All have the same missions and
            characters by name.
        generate_pack: `(seed, split)` gives what `moondeck.generate_pack` returns.
        details: What the game's option `detailed` adds to its numbers, as `Details`.
        narrator: `(t, options)` gives what words and pictures are made from. Default: the tables.
        labels: `(n)` gives the names of the items along each `Axis`.
        to_dict: `(s, n)` gives the whole state in plain values. Default: its fields.
        scene: `(s, n, seat, events)` draws a seat's view, or with None everything. Default: a picture of `text`.
        clicks: `(s, n, action)` gives the keys of a legal move's pieces in the scene.
        guide: A `Guide`: what `moondeck play` tells a person, beyond the picture.
        scenario: `(s, n, seat)` gives a `Scenario`.
        stage: The state's field that counts the missions won in a campaign, so that training can start at later ones.
        discloses: `(event, seat)` is true of an event that shows the seat a secret which its view does not keep.
        listeners: `(s, t, action)` gives the set of seats that would hear a free message with a legal action, or 0.
        measures, judge: Each measure's name and meaning, and `(t, moves)`, which yields a `Verdict` for each occasion
            in a finished game. `moves` yields `(s, action)` before each move. It may read secrets: no agent sees it.
        seats_several: True for a solo game that some options make a game of several players.
        rules_revision: How many of its rules have been corrected. Rules read it as `t.limits.revision`.

    Example:
        examples/new_game/salvage/game.py is a whole one.
    """

    name: str = ""  # these two are filled in from the game's registration
    entry_point: str = ""

    num_actions: int
    endings: Mapping[str, str]
    options: type[GameOptions]
    state: type[Record]
    tables: type[Record]
    observation: type[Record]
    move_features: type[Record]
    global_state: type[Record]
    setup: Callable[[Any, Any], None] | Callable[[Any, Any, Any], None]
    legal: Callable[[Any, Any, Moves], None]
    apply: Callable[[Any, Any, int], None]
    observe: Callable[[Any, Any, int, Any], None] | Callable[[Any, Any, int, Any, int], None]
    features: Callable[[Any, Any, Moves, Any], None]
    resample: Callable[[Any, Any, int], None]
    reveal: Callable[[Any, Any, Any], None] | Callable[[Any, Any, Any, int], None]
    action_name: Callable[[Any, Any, int], str]
    text: Callable[[Any, Any, int], str]
    sentence: Callable[[Any, Event], str]
    rules_text: Callable[[Any], str]

    explain_ending: Callable[[Any, Any], str] = lambda s, n: ""
    role_names: tuple[str, ...] = ("player",)
    role: Callable[[Any, Any, int], int] = _zero
    final_side: Callable[[Any, Any, int], str] | None = None
    side: Callable[[Any, Any, int], int] | None = None
    score: Callable[[Any, Any, int], float] | None = None
    score_range: tuple[float, float] | None = None
    progress: Callable[[Any, Any, int], int] = _zero
    reward_per_point: float = 0.0
    least_progress: int = 0
    stats: type[Record] | None = None
    count_stats: Callable[[Any, Any, int, Any], None] | None = None
    event_arguments: Mapping[Any, Mapping[str, Callable[[Any, Event], Any]]] = field(default_factory=dict)
    event_kind: Callable[[Event], int] = lambda event: event.kind
    heuristic: Callable[[Any, Any, Moves, Generator], int] | None = None
    configs: Path | None = None
    search: Mapping[str, Any] = field(default_factory=dict)
    fill_tables: Callable[[Any, Any], None] = lambda t, options: None
    start: type[Start] = Start
    prepare: Callable[[Any, Any, Any], None] = lambda s, n, start: None
    reweigh: Callable[[Any, Any, Any], None] | None = None
    variants: Callable[[Any, Any], Any] | None = None
    generate_pack: Callable[[int, str], dict[str, Any]] | None = None
    details: Details | None = None
    narrator: Callable[[Any, Any], Any] = lambda t, options: t
    labels: Callable[[Any], Mapping[str, Sequence[str]]] = lambda n: {}
    to_dict: Callable[[Any, Any], dict[str, Any]] = lambda s, n: plain_values(s, without=("core", "events"))
    scene: Callable[[Any, Any, int | None, Sequence[Event]], Scene] | None = None
    clicks: Callable[[Any, Any, int], tuple[str, ...]] = lambda s, n, action: ()
    guide: Guide = field(default_factory=Guide)
    scenario: Callable[[Any, Any, int], Scenario] | None = None
    stage: str | None = None
    discloses: Callable[[Event, int], bool] = lambda event, seat: False
    listeners: Callable[[Any, Any, int], int] | None = None
    measures: Mapping[str, str] = field(default_factory=dict)
    judge: Callable[[Any, Iterator[tuple[Any, int]]], Iterable[Verdict]] | None = None
    seats_several: bool = False
    rules_revision: int = 0


def require_complete(spec: GameSpec) -> None:
    """Refuse what would otherwise fail inside the compiler, or not at all."""
    for name, base in {"options": GameOptions, "start": Start, **dict.fromkeys(_RECORDS, Record)}.items():
        if not (inspect.isclass(given := getattr(spec, name)) and issubclass(given, base)):
            raise ValueError(f"{name} must be a subclass of {base.__name__}, not {given!r}")
    for record, name, kind in (
        (spec.state, "core", Core),
        (spec.state, "events", Event),
        (spec.tables, "limits", Limits),
    ):
        dtype = record.dtype[name] if name in record.hints else None
        if dtype is None or dtype.base != kind.dtype or dtype.ndim != (kind is Event):
            wanted = "Annotated[Array[Event], n]" if kind is Event else kind.__name__
            raise ValueError(f"the record {record.__name__} needs the field `{name}: {wanted}`")
    if spec.options.sizes is GameOptions.sizes:
        raise ValueError(f"{spec.options.__name__} needs the method `sizes`")
    for name, arguments in _RULES.items():
        if (function := getattr(spec, name)) or name not in _OPTIONAL_RULES:
            require_rule(name, function)
            most = len(arguments.split())
            if not most - ("[" in arguments) <= len(inspect.signature(function).parameters) <= most:
                raise ValueError(f"{name} must take ({arguments})")
    if (len(inspect.signature(spec.setup).parameters) == 3) != (spec.variants is not None):
        raise ValueError("setup must take (s, t), or with variants (s, t, dealing)")
    if not isinstance(spec.guide, Guide):
        raise ValueError(f"guide must be a Guide, not {spec.guide!r}")
    if spec.details:
        _require_extension(spec, spec.details)
    whole_number("num_actions", spec.num_actions, 1, MAX_ACTIONS)
    whole_number("the number of endings", len(spec.endings), 1, MAX_ENDINGS)
    if taken := [name for name in _OWN_ENDINGS if name in spec.endings]:
        raise ValueError(f"the ending {taken[0]!r} is the engine's own: give yours another name")
    if len(spec.role_names) > 1 and spec.role is _zero:
        raise ValueError("role_names needs the rule `role`, which says whose each is")
    if bool(spec.score) != bool(spec.score_range):
        raise ValueError("score and score_range go together")
    if bool(spec.measures) != bool(spec.judge):
        raise ValueError("measures and judge go together")
    if (spec.progress is _zero) != (spec.reward_per_point == 0):
        raise ValueError("progress and reward_per_point go together")
    if spec.stage and not (spec.stage in spec.state.hints and spec.state.dtype[spec.stage].kind == "i"):
        raise ValueError(f"stage must name a field of {spec.state.__name__} that holds one int, not {spec.stage!r}")
    if spec.configs and not Path(spec.configs).is_dir():
        raise ValueError(f"configs must be a folder, and {spec.configs} is none: is it installed with the package?")
    _require_plain_stats(spec)
    _require_named_events(spec)


def _require_extension(spec: GameSpec, details: Details) -> None:
    if DETAILED not in spec.options.model_fields:
        raise ValueError(f"details needs the option `{DETAILED}: bool = False` in {spec.options.__name__}")
    for name in ("observation", "move_features"):
        if not (inspect.isclass(given := getattr(details, name)) and issubclass(given, getattr(spec, name))):
            raise ValueError(f"the {name} of details must extend {getattr(spec, name).__name__}, unlike {given!r}")
    for name in ("observe", "features"):
        require_rule(name, getattr(details, name))


def _require_plain_stats(spec: GameSpec) -> None:
    if (spec.stats is None) != (spec.count_stats is None):
        raise ValueError("stats and count_stats go together")
    if spec.stats is None:
        return
    if not (inspect.isclass(spec.stats) and issubclass(spec.stats, Record) and spec.stats.hints):
        raise ValueError(f"stats must be a subclass of Record with a field for each, not {spec.stats!r}")
    for entry in entries(spec.stats):
        if entry.axes or entry.record or not _SNAKE_CASE.fullmatch(entry.name):
            raise ValueError(f"the stat {spec.stats.__name__}.{entry.name} must be one F32, with a name in snake_case")


def _require_named_events(spec: GameSpec) -> None:
    for kind, arguments in spec.event_arguments.items():
        if not isinstance(kind, IntEnum):
            raise ValueError(f"the keys of event_arguments must be members of an IntEnum, to name them, not {kind!r}")
        if not isinstance(arguments, Mapping) or not all(
            isinstance(name, str) and callable(read) for name, read in arguments.items()
        ):
            raise ValueError(f"event_arguments must give {kind.name} a dict of functions (n, event), by name")
