"""What a game gives the engine. Below, `s` is its State record and `t` its Tables record."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from moondeck.engine.core import Event, Moves
from moondeck.engine.jit.compiler import rule
from moondeck.engine.jit.hooks import require_rule
from moondeck.engine.jit.intrinsics import fetch
from moondeck.engine.options import GameOptions, Start
from moondeck.engine.records import Record
from moondeck.pictures.scene import Scene

SPECS: dict[str, "GameSpec"] = {}  # every game that has been imported, so that pickles can name theirs
_RULES = ("setup", "legal", "apply", "observe", "features", "resample", "progress", "role", "reveal", "fetch_state")


class Scenario(NamedTuple):
    """What a seat was given to play, for results to be broken down by. Each is its number and its name."""

    mission: tuple[int, str]
    character: tuple[int, str]
    campaign: tuple[int, int] | None = None  # in a campaign, which `mission` then names: the missions won, of how many

    def names(self) -> dict[str, str]:
        return {"mission": self.mission[1], "character": self.character[1]}


@rule
def _only_role(s: Any, t: Any, seat: int) -> int:
    return 0


@rule
def _fetch_all(s: Any, t: Any) -> None:
    fetch(s, 0, 1)


@dataclass(frozen=True, eq=False, kw_only=True)
class GameSpec:
    name: str
    num_actions: int
    role_names: tuple[str, ...] = ("player",)
    endings: Mapping[str, str]  # each name with its sentence, in the order of their numbers from FIRST_ENDING
    seats_several: bool = False  # under some options, though others make it a solo game
    reward_per_point: float  # what reward="shaped" pays for one point of `progress`
    least_progress: int = 0  # the fewest points that a seat can end with
    rules_revision: int = 0  # how many of its rules have been corrected

    options: type[GameOptions]
    start: type[Start] = Start
    state: type[Record]
    tables: type[Record]
    observation: type[Record]
    move_features: type[Record]
    global_state: type[Record]

    # Rules, which are compiled. Each record that they fill comes zeroed.
    setup: Callable[[Any, Any], None]  # (s, t)
    legal: Callable[[Any, Any, Moves], None]  # (s, t, moves)
    apply: Callable[[Any, Any, int], None]  # (s, t, a legal action)
    observe: Callable[[Any, Any, int, Any], None]  # (s, t, seat, observation)
    features: Callable[[Any, Any, Moves, Any], None]  # (s, t, moves, one row per move)
    resample: Callable[[Any, Any, int], None]  # (s, t, seat), with the generator seeded anew
    progress: Callable[[Any, Any, int], int]  # (s, t, seat): points that this seat can see
    role: Callable[[Any, Any, int], int] = _only_role  # (s, t, seat)
    reveal: Callable[[Any, Any, Any], None]  # (s, t, global state)
    fetch_state: Callable[[Any, Any], None] = _fetch_all  # (s, t): for speed alone, what a move is likely to read

    # Plain Python. `n` is what `narrator` returns: the tables, unless the game has names that do not fit in them.
    fill_tables: Callable[[Any, Any], None] = lambda t, options: None  # (t, options)
    narrator: Callable[[Any, Any], Any] = lambda t, options: t
    prepare: Callable[[Any, Any, Any], None] = lambda s, n, start: None  # leaves a user's choices for `setup` to find
    action_name: Callable[[Any, Any, int], str]  # (s, n, any action)
    text: Callable[[Any, Any, int], str]  # (s, n, seat)
    sentence: Callable[[Any, Event], str]  # (n, event)
    to_dict: Callable[[Any, Any], dict[str, Any]]  # (s, n)
    # (s, t, seat): the set of seats that lose if it forfeits. By default those of its role, or with one role it alone.
    side: Callable[[Any, Any, int], int] | None = None
    scenario: Callable[[Any, Any, int], Scenario] | None = None  # (s, n, seat)
    rules_text: Callable[[Any], str]  # (options)
    labels: Callable[[Any], Mapping[str, Sequence[str]]] = lambda n: {}  # the names along each Axis
    # (s, n, seat or None for everything, what it witnessed of the last move). Without one, pictures show `text`.
    scene: Callable[[Any, Any, int | None, Sequence[Event]], Scene] | None = None
    clicks: Callable[[Any, Any, int], tuple[str, ...]] = lambda s, n, action: ()  # the keys of a legal move's pieces

    def __post_init__(self) -> None:
        SPECS[self.name] = self

    def require_complete(self) -> None:
        for record, field in ((self.state, "core"), (self.state, "events"), (self.tables, "limits")):
            if field not in record.hints:
                raise ValueError(f"{self.name}: the record {record.__name__} needs the field {field!r}")
        for name in _RULES:
            require_rule(f"{self.name}: {name}", getattr(self, name))
