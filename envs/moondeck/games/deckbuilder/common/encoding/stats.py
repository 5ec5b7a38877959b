"""The stats that both games have. Nothing in these games is known to one seat alone."""

from typing import Annotated

from moondeck.authoring import F32, Record, rule
from ..rules.state import Seat


class Stats(Record):
    turns: Annotated[F32, "turns begun"]
    waves: Annotated[F32, "times that its wave went up"]
    goal_share: Annotated[F32, "how near it now is to the mission's goal, from 0 to 1"]
    cards_explored: Annotated[F32, "player cards turned up to be retrieved, with those picked at set-up"]
    cards_retrieved: Annotated[F32, "cards retrieved, paid for or free"]
    cards_prepared: Annotated[F32, "cards prepared, paid for or free"]
    cards_used: Annotated[F32, "uses of prepared cards, apart from loading them"]
    cards_paid: Annotated[F32, "cards discarded from the hand as payment, or for no effect"]
    cards_unspent: Annotated[F32, "cards left in the hand at the ends of turns"]
    cards_destroyed: Annotated[F32, "player cards destroyed"]
    people_saved: Annotated[F32, "people counted as saved"]
    enemies_met: Annotated[F32, "enemy cards that entered play against it"]
    enemies_driven_off: Annotated[F32, "enemy cards that left play for its discard pile"]
    enemies_cured: Annotated[F32, "enemies that it cured"]
    attacks_suffered: Annotated[F32, "attacks that it let through"]
    wounds_taken: Annotated[F32, "wounds that landed, fatal ones included"]
    wounds_prevented: Annotated[F32, "wounds that a card prevented"]
    wounds_healed: Annotated[F32, "its wounds that were healed"]


@rule
def count_common(p: Seat, stats: Stats) -> None:
    """All but `turns` and `goal_share`."""
    tally = p.tally
    stats.waves, stats.people_saved = tally.waves, tally.saved
    stats.cards_explored, stats.cards_retrieved, stats.cards_prepared = tally.explored, tally.retrieved, tally.prepared
    stats.cards_used, stats.cards_paid = tally.uses, tally.paid
    stats.cards_unspent, stats.cards_destroyed = tally.unspent, tally.destroyed
    stats.enemies_met, stats.enemies_driven_off, stats.enemies_cured = tally.met, tally.driven_off, tally.cured
    stats.attacks_suffered, stats.wounds_taken = tally.attacks, tally.wounds
    stats.wounds_prevented, stats.wounds_healed = tally.prevented, tally.healed
