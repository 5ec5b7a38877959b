"""Parts of the first release's checkpoints: its pool, and its games in progress.

Its State record for Assault on Luna had other fields. Solitaire's is as it was. The other games' rules have been
corrected since, so theirs are dealt anew.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from moondeck import Game
from moondeck.authoring import Core, Event
from moondeck_agents.engine import raw_bytes
from moondeck_agents.networks.tensor_file import Arrays


def _record(*fields: Any) -> np.dtype[Any]:
    """A field is a tuple for NumPy, or names followed by their type."""
    parts = [each.split() if isinstance(each, str) else each for each in fields]
    listed = [[each] if isinstance(each, tuple) else [(name, each[-1]) for name in each[:-1]] for each in parts]
    return np.dtype([field for group in listed for field in group], align=True)


# In the release's order, under today's names. `keeps_prepared` and `keywords` were always 0 in this game.
_PILE = _record("members doubtful placed int64", ("order", "int8", 63), "size int8")
_ENEMY = _record("slot size lethal bashing int8", "attacked bool", "keywords int8")
_TASK = _record("cards int64", "left least int16", "kind card seat on int8", "keeps_prepared reacting bool")
_SEAT = _record(
    "hand discard destroyed explored unprepared prepared ammo enemy_pile int64",
    *(("deck", _PILE), ("area", _PILE), ("enemies", _ENEMY, 24), "enemy_count int8"),
    *(("faces", "int8", 63), ("sorts", "int64", 28), ("holders", "int8", 63), "used rescued int64"),
    *("number character wave first_wave first_area int8", "wounds int16", "shield int8"),
    "suppression saved killed medical_uses cured int16",
)
_RELEASED_LUNA = _record(
    *(("core", Core.dtype), "missions_asked characters_asked int64", "turn int16", "mission depth int8"),
    *(("tasks", _TASK, 8), ("seats", _SEAT, (1,)), ("events", Event.dtype, 48)),
)
_COUNTERS = ("tally", "suppressed")  # for the stats. The release kept none, so they count from here on.


def migrated_states(game: Game, stored: NDArray[np.uint8], games: int) -> NDArray[np.uint8] | None:
    """Today's records for the stored ones, or None if those are not the release's Luna."""
    if game.name != "luna" or game.rules_revision or stored.size != games * _RELEASED_LUNA.itemsize:
        return None
    states = np.zeros(games, game.engine.spec.state.dtype)
    _copy_by_name(np.frombuffer(stored.tobytes(), _RELEASED_LUNA), states)
    return raw_bytes(states)


def _copy_by_name(old: NDArray[Any], new: NDArray[Any]) -> None:
    if not new.dtype.names:
        new[...] = old
    for name in new.dtype.names or ():
        if name not in (*_COUNTERS, "variant"):
            _copy_by_name(old[name], new[name])


def migrated_league(stored: Arrays, empty: Arrays) -> Arrays:
    """A pool filled its places in turn. As a league it has the same members in those, and no results yet."""
    if "added" not in stored or "joined" in stored:
        return stored
    added, joined = int(stored["added"]), empty["joined"].copy()
    size = max(len(joined) - 1, 1)
    for number in range(max(added - size, 0), added):
        joined[number % size] = number + 1
    spare = {name: array for name, array in empty.items() if name.startswith(f"places.{size}.")}
    return stored | spare | {"joined": joined, "results": empty["results"]}
