"""What both sides' heuristics count."""

from moondeck.authoring import NOBODY, rule
from moondeck.games.airstrike import odds
from moondeck.games.airstrike.actions import Move
from moondeck.games.airstrike.sizes import HORDE
from moondeck.games.airstrike.state import State, Step
from moondeck.games.airstrike.tables import Does, Tables

NEVER = -100.0


@rule
def zombies_at(s: State, t: Tables, space: int, steps: int) -> int:
    """How many are just so many steps away."""
    found = 0
    for zombie in range(HORDE):
        found += int(s.zombies[zombie].space != NOBODY and t.apart[space][s.zombies[zombie].space] == steps)
    return found


@rule
def zombies_around(s: State, t: Tables, space: int) -> tuple[int, int, int]:
    """In the space, 1 away and 2 away."""
    here = adjacent = near = 0
    for zombie in range(HORDE):
        steps = 3 if s.zombies[zombie].space == NOBODY else t.apart[space][s.zombies[zombie].space]
        here, adjacent, near = here + int(steps == 0), adjacent + int(steps == 1), near + int(steps == 2)
    return here, adjacent, near


@rule
def odds_shift(s: State, t: Tables, move: int, index: int) -> odds.Odds:
    """How a use, or the pick of a die, changes the fight's odds."""
    now = odds.odds_now(s, t)
    if move == Move.USE:
        then = odds.odds_with_use(s, t, t.uses[index])
    else:
        does = t.uses[s.task.what].does + 0 if s.task.step == Step.AIM else Does.REROLL_ONE.value
        then = odds.odds_with_die(s, t, does, index)
    return odds.Odds(then.loses - now.loses, then.wounds - now.wounds)
