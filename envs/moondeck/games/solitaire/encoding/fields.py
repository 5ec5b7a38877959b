"""The named parts of an observation, and of a move's features. docs/solitaire.md defines their terms."""

from enum import IntEnum
from typing import Annotated

from moondeck.authoring import F32, Array, Axis, Record
from ..content import CARDS, COLUMNS, SUITS, TERRAIN
from ..rules.actions import CONTROLS

# An array of like things takes names as its length: a tuple of them, or an enum if rules pick out single items.
Pile = IntEnum("Pile", "FLEET_OR_DISCARDS DISCARDS NEVER_DRAWN", start=0)
King = IntEnum("King", "IN_FLEET BASE", start=0)
Waiting = IntEnum("Waiting", "IN_FLEET BLOCKER", start=0)
Way = IntEnum("Way", "COLUMN COLONY EITHER", start=0)
Source = IntEnum("Source", "FLEET COLONY WHOLE_RUN PART_OF_RUN", start=0)
Target = IntEnum("Target", "COLONY EMPTY_COLUMN RUN", start=0)
Effect = IntEnum("Effect", "TURNS_TERRAIN CLEARS_REGION EMPTIES_COLUMN UNCOVERS_NEXT_FOR_COLONY", start=0)
Where = IntEnum("Where", "UNSEEN IN_FLEET BUILT LOCKED BLOCKER REST_OF_RUN", start=0)

ByWay = Annotated[Array[F32], Way]
Whereabouts = Annotated[Array[F32], Where]
ByCard = Annotated[Array[F32], Axis("card", CARDS)]
ByRank = Annotated[Array[F32], Axis("rank", 13)]
ByGoal = Annotated[Array[F32], ("blockers", "unseen", "regions")]  # the cards that a player is trying to place


class Depths(Record):
    empty: Annotated[F32, "empty columns / 4"]
    buried: Annotated[Array[F32], TERRAIN + 2, "columns with a run on this many buried cards / 4"]


class Built(Record):
    lowest: Annotated[F32, "cards in the lowest colony / 13"]
    total: Annotated[F32, "cards in all colonies / 52"]


class Reach(Record):
    blockers: Annotated[ByWay, "blockers in reach / 4"]
    unseen: Annotated[ByWay, "the share of unseen cards in reach"]
    regions: Annotated[ByWay, "locked regions in reach / 4"]


class Spread(Record):
    by_column: Annotated[F32, "cards in reach of a column / 52"]
    by_colony: Annotated[F32, "cards in reach of a colony / 52"]
    in_runs: Annotated[F32, "cards in runs / 52"]
    buried: Annotated[F32, "cards unseen or locked / 16"]


class Observation(Record):
    runs: Annotated[Array[ByCard], COLUMNS, "per column: 1 if the card is face up and movable there"]
    regions: Annotated[ByCard, "if it is a locked region, its column (1 to 4) / 4"]
    fleet: Annotated[ByCard, "if seen in the fleet or discards: 1, or with `draw` its place when recycled / 32"]
    buried: Annotated[Array[F32], COLUMNS, "per column: face-down terrain and locked region / 4"]
    colonies: Annotated[Array[F32], SUITS, "cards built in the suit / 13"]
    piles: Annotated[Array[F32], Pile, "cards / 32"]
    idle: Annotated[F32, "moves since the last progress / 10, or / 50 with `draw`; at most 1"]
    depths: Depths
    built: Built
    blocker_ranks: Annotated[ByRank, "blockers / 4"]
    buried_ranks: Annotated[ByRank, "cards unseen or locked / 4"]
    end_ranks: Annotated[ByRank, "uncovered cards of columns / 4"]
    fleet_ranks: Annotated[ByRank, "cards seen in the fleet or discards / 4"]
    reach: Reach
    spread: Spread
    kings: Annotated[Array[F32], King, "kings / 4"]


class GlobalState(Record):
    seen: Annotated[Observation, "the observation"]
    unseen: Annotated[ByCard, "if not yet seen, its place in the deal (1 to 52) / 52"]


class Finds(Record):
    undrawn: Annotated[F32, "1 for `draw` while some cards have never been drawn"]
    playable: Annotated[F32, "the first card that could be played: 1 - the turns to it / 32"]
    useful: Annotated[F32, "likewise for the first that starts a chain to a blocker"]


class SourceColumn(Record):
    buried: Annotated[F32, "its buried cards / 4"]
    moved: Annotated[F32, "the cards moved / 13"]


class Region(Record):
    rank: Annotated[F32, "its rank / 12"]
    is_king: Annotated[F32, "1 if it is a king"]
    in_reach: Annotated[F32, "1 if it is in reach after the move"]


class TargetColumn(Record):
    buried: Annotated[F32, "its buried cards / 4"]
    has_buried: Annotated[F32, "1 if it has any"]
    length: Annotated[F32, "its run's length / 13"]
    head_in_reach_before: Annotated[F32, "1 if its head is in reach before the move"]
    head_in_reach_after: Annotated[F32, "1 if its head is in reach after the move"]


class Covers(Record):
    lower_in_suit: Annotated[F32, "1 if the card goes over a locked region that is lower in its own suit"]
    lower_rank: Annotated[F32, "1 if it goes over a locked region of lower rank"]
    king: Annotated[F32, "1 if it goes on a king's run"]


class ColonyGap(Record):
    unbuilt: Annotated[F32, "lower cards of the card's suit that are not yet built / 12"]
    buried: Annotated[F32, "those that are unseen or locked / 4"]
    children_built: Annotated[F32, "1 if the cards that fit on it are built"]


class Hanging(Record):
    below: Annotated[ByGoal, "those that a chain leads down to from the card / 3"]
    without_twin: Annotated[ByGoal, "the same, but 0 if its twin is in the fleet"]


class Climbs(Record):
    suit: Annotated[F32, "1 if a blocker's whole run is in reach of the colonies, and holds the card's suit"]
    card: Annotated[F32, "1 if such a run holds the card itself"]


class Chain(Record):
    to_blocker: Annotated[F32, "1 if it leads to a blocker"]
    nearness: Annotated[F32, "1 / the ranks to that blocker"]
    buried: Annotated[F32, "cards buried under that blocker / 4"]


class ColumnChain(Chain):
    to_base: Annotated[F32, "1 if it leads to a base"]


class NewEnd(Record):
    rank: Annotated[F32, "its rank / 12"]
    reach: Annotated[F32, "cards in its reach / 24"]
    can_go_home: Annotated[F32, "1 if the fleet can build its colony up to it"]
    covered_reach: Annotated[F32, "cards in reach of the end that the move covers / 24"]


class After(Record):
    by_column: Annotated[F32, "cards in reach of a column / 26"]
    by_colony: Annotated[F32, "cards in reach of a colony / 26"]
    low_ends: Annotated[F32, "ends that are 4 or lower / 4"]


class MoveFeatures(Record):
    control: Annotated[Array[F32], CONTROLS, "1 for the control, if the action is one"]
    finds: Annotated[Finds, "what lies in a control's direction through the fleet"]
    source: Annotated[Array[F32], Source, "1 for where the card comes from"]
    target: Annotated[Array[F32], Target, "1 for where it goes"]
    rank: Annotated[ByRank, "1 for the card's rank"]
    effect: Annotated[Array[F32], Effect, "1 for what the move does to the column that the card leaves"]
    source_column: Annotated[SourceColumn, "the column that the card leaves"]
    source_region: Annotated[Region, "that column's locked region"]
    target_column: Annotated[TargetColumn, "the column that the card goes to"]
    target_region: Annotated[Region, "that column's locked region"]
    covers: Covers
    twin: Annotated[Whereabouts, "1 for where the other card of the same rank and colour is"]
    children: Annotated[Whereabouts, "likewise for the two cards that fit on the card, / 2"]
    grandchildren: Annotated[Whereabouts, "for the two that fit on those, / 2"]
    parents: Annotated[Whereabouts, "for the two that it fits on, / 2"]
    successor: Annotated[Whereabouts, "for the next card of its suit"]
    second_successor: Annotated[Whereabouts, "for the one after that"]
    obstacle: Annotated[Whereabouts, "for the first higher card of its suit that is not in the fleet"]
    obstacle_nearness: Annotated[F32, "1 / the ranks up to that card, or to just past the king"]
    colony_gap: ColonyGap
    hanging: Hanging
    climbs: Climbs
    column_chain: Annotated[ColumnChain, "a chain down from the target column's new end"]
    colony_chain: Annotated[Chain, "a chain up the suit from a card that goes to its colony"]
    new_end: Annotated[NewEnd, "the target column's end after the move"]
    after: Annotated[After, "the table after the move"]
    reach_after: Annotated[Reach, "the observation's `reach` after the move, before any terrain is seen"]
    reach_gained: Annotated[ByGoal, "those that come into reach / 2"]
    reach_lost: Annotated[ByGoal, "those that fall out of reach / 2"]
    kings_waiting: Annotated[Array[F32], Waiting, "if a column is emptied or filled: 1 if there is such a king"]
