"""What both sides' heuristics count."""

from moondeck.authoring import NOBODY, rule
from moondeck.games.airstrike.content.sizes import HORDE
from moondeck.games.airstrike.content.tables import Tables
from moondeck.games.airstrike.encoding import odds
from moondeck.games.airstrike.rules.actions import Move
from moondeck.games.airstrike.rules.state import State

NEVER = -100.0


@rule
def zombies_at(s: State, t: Tables, space: int, steps: int) -> int:
    """How many are just so many steps away."""
    found = 0
    for zombie in range(HORDE):
        found += int(s.zombies[zombie].space != NOBODY and t.apart[space][s.zombies[zombie].space] == steps)
    return found


@rule
def odds_shift(s: State, t: Tables, move: int, index: int) -> odds.Odds:
    """How a use, or the pick of a die, changes the fight's odds."""
    now = odds.odds_now(s, t)
    then = odds.odds_with_use(s, t, t.uses[index]) if move == Move.USE else odds.odds_with_pick(s, t, index)
    return odds.Odds(then.loses - now.loses, then.wounds - now.wounds)
