"""The test for a lost game. It reads only cards that have been seen, and errs only by letting a lost game go on."""

from moondeck.authoring import rule
from ..content import CARDS, Tables
from .cards import children, parents, twins, wanted_by
from .columns import fits_empty_column, tableau_of
from .state import State


@rule
def only_back_and_forth(s: State, t: Tables) -> bool:
    """True if no move that cannot be taken back will ever be legal.

    Such a move plays a fleet card or the head of a run, or sends a card to a colony that never returns it. Until one
    is made, cards only shuttle about. So grow the set of cards that shuttling might uncover, generously, and see
    whether any such move could come of it.
    """
    if s.undrawn < CARDS:
        return False
    tableau = tableau_of(s)
    if tableau.empty and not t.kings_only:
        return False
    lasting = s.fleet | tableau.blockers | tableau.bases
    uncovered, built = tableau.ends, s.colonies
    while True:
        placeable = children(uncovered) | (fits_empty_column(t) & ~tableau.bases if tableau.empty else 0)
        homeward = wanted_by(built) & (uncovered | s.fleet)
        if (placeable | homeward) & lasting or (homeward and not t.colony_return):
            return False
        more = twins(uncovered) & tableau.runs  # what lies on a card can shift to its twin
        if t.colony_return:
            more |= parents(homeward) & tableau.runs
            more |= placeable & built & ~((s.colonies & ~uncovered) >> 4)  # unless the card on it cannot leave
        if more & ~uncovered == 0 and homeward == 0:
            return True
        uncovered, built = uncovered | more, built | homeward
