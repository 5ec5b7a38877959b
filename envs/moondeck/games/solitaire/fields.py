"""The named parts of an observation, and of a move's features. docs/solitaire.md defines their terms."""

from typing import Annotated

from moondeck.authoring import F32, Array, Record
from moondeck.games.solitaire.cards import CARDS
from moondeck.games.solitaire.state import COLUMNS

ByCard = Annotated[Array[F32], CARDS]


class Observation(Record):
    runs: Annotated[Array[ByCard], COLUMNS, "per column and card: 1 if it is face up and movable there"]
    regions: Annotated[ByCard, "per card: if it is a locked region, its column (1 to 4) / 4"]
    fleet: Annotated[ByCard, "per card seen in the fleet or discards: 1, or with `draw` its place when recycled / 32"]
    buried: Annotated[Array[F32], COLUMNS, "per column: face-down terrain and locked region / 4"]
    colonies: Annotated[Array[F32], 4, "per suit: cards built / 13"]
    piles: Annotated[Array[F32], 3, "cards / 32: in the fleet or discards; in the discards; never drawn"]
    idle: Annotated[F32, "moves since the last progress / 10, or / 50 with `draw`; at most 1"]
    depths: Annotated[Array[F32], 6, "the share of columns that are empty, or have 0, 1, 2, 3 or 4 cards buried"]
    built: Annotated[Array[F32], 2, "the lowest colony / 13; all colonies / 52"]
    blocker_ranks: Annotated[Array[F32], 13, "per rank: blockers / 4"]
    buried_ranks: Annotated[Array[F32], 13, "per rank: cards unseen or locked / 4"]
    end_ranks: Annotated[Array[F32], 13, "per rank: uncovered cards of columns / 4"]
    fleet_ranks: Annotated[Array[F32], 13, "per rank: cards seen in the fleet or discards / 4"]
    reach: Annotated[
        Array[F32], 9, "blockers / 4, share of unseen cards, regions / 4: each in reach of a column, a colony, either"
    ]
    spread: Annotated[Array[F32], 4, "cards / 52: in reach of a column; of a colony; in runs. Unseen or locked / 16"]
    kings: Annotated[Array[F32], 2, "kings / 4: in the fleet; at the base of a column"]


class GlobalState(Record):
    seen: Annotated[Observation, "the observation"]
    unseen: Annotated[ByCard, "per card not yet seen: its place in the deal (1 to 52) / 52"]


class MoveFeatures(Record):
    control: Annotated[Array[F32], 4, "one of pass, draw, recycle, back"]
    finds: Annotated[
        Array[F32], 3, "in a control's direction: undrawn cards; nearness of a playable card; of a chain to a blocker"
    ]
    source: Annotated[Array[F32], 4, "one of fleet, colony, a whole run, part of a run"]
    target: Annotated[Array[F32], 3, "one of colony, an empty column, a run"]
    rank: Annotated[Array[F32], 13, "the card's rank, one-hot"]
    effect: Annotated[Array[F32], 4, "turns terrain; clears a region; empties a column; uncovers a colony's next card"]
    source_column: Annotated[Array[F32], 2, "its buried cards / 4; the cards moved / 13"]
    source_region: Annotated[Array[F32], 3, "its locked region's rank / 12; is a king; is in reach afterwards"]
    target_column: Annotated[
        Array[F32], 5, "its buried cards / 4; it has some; its run's length / 13; its head is in reach before; after"
    ]
    target_region: Annotated[Array[F32], 3, "as for the source"]
    covers: Annotated[Array[F32], 3, "a locked region lower in the card's suit; one of lower rank; a king's run"]
    twin: Annotated[
        Array[F32],
        6,
        "the card of the same rank and colour is unseen; in the fleet; built; locked; a blocker; in a run",
    ]
    children: Annotated[Array[F32], 6, "likewise for the two cards that fit on it, / 2"]
    grandchildren: Annotated[Array[F32], 6, "for the two that fit on those, / 2"]
    parents: Annotated[Array[F32], 6, "for the two that it fits on, / 2"]
    successor: Annotated[Array[F32], 6, "for the next card of its suit"]
    second_successor: Annotated[Array[F32], 6, "for the one after that"]
    obstacle: Annotated[Array[F32], 6, "for the first higher card of its suit that is not in the fleet"]
    obstacle_nearness: Annotated[F32, "1 / the ranks up to that card, or to just past the king"]
    colony_gap: Annotated[
        Array[F32], 3, "lower cards of its suit not yet built / 12; those unseen or locked / 4; its children are built"
    ]
    hanging: Annotated[
        Array[F32],
        6,
        "blockers, unseen cards, regions that a chain leads down to from it, / 3; if it has no spare twin",
    ]
    climbs: Annotated[Array[F32], 2, "a blocker's whole run is in reach of the colonies, and holds its suit; holds it"]
    column_chain: Annotated[
        Array[F32], 4, "a chain leads from the new end to a blocker; nearness; cards buried there / 4; to a base"
    ]
    colony_chain: Annotated[Array[F32], 3, "a chain leads up its suit to a blocker; nearness; cards buried there / 4"]
    new_end: Annotated[
        Array[F32],
        4,
        "its rank / 12; cards in its reach / 24; the fleet can lead it home; the covered end's reach / 24",
    ]
    after: Annotated[Array[F32], 3, "cards in reach of a column / 26; of a colony / 26; ends that are 4 or lower / 4"]
    reach_after: Annotated[Array[F32], 9, "the observation's `reach` after the move, before any terrain is seen"]
    reach_gained: Annotated[Array[F32], 3, "blockers, unseen cards and regions that come into reach, / 2"]
    reach_lost: Annotated[Array[F32], 3, "those that fall out of reach, / 2"]
    kings_waiting: Annotated[Array[F32], 2, "if it empties or fills a column: a king is in the fleet; is a blocker"]
