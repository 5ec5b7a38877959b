"""The rules in words, and what else a person who plays is told."""

from moondeck.authoring import Guide, Sections, sections_text
from moondeck.pictures import Pile, PlayingCard, Slot
from ..content import Options
from ..rules.events import EventKind

_FLEETS = {
    "open": "You see them all, and may play any of them.",
    "draw": "They lie face down. `draw` turns the top one onto the discard pile, of which only the top card can be "
    "played. `back` returns that card to the top of the fleet. Once the fleet is empty, `recycle` turns the pile over "
    "to form it again, in the same order. All three are free and unlimited.",
}
_NOTATION = (
    "Cards are named by rank and suit, as in AS or 10H. S and C are black, H and D are red. A region card is shown as "
    "[7H], and a face-down card as ??. Moves are named as in `AS to colony` and `7H to column 2`. A deal that starts "
    "with no move offers only `pass`."
)


def _rules(options: Options) -> Sections:
    founders = "a king, or a run that a king heads" if options.empty_column == "king" else "any card or run"
    returning = "The top card of a colony may go back on a column." if options.colony_return else "It stays there."
    return {
        "How to win": "Lunar Colonization is a solitaire for one 52-card deck. You win by building four colonies, one "
        "per suit, from the ace up to the king. You lose when no move is legal, or when only moves back and forth "
        f"remain. The game is stopped after {options.max_steps:,} moves.",
        "The table": "Each of four columns starts with a face-up region card, under three face-down terrain cards, "
        f"under one face-up scout. The other 32 cards are the fleet. {_FLEETS[options.fleet]}",
        "Building a colony": "A fleet card or the uncovered card of a column may go to its colony if it is the next of "
        f"its suit. {returning}",
        "Building a column": "A fleet card, or a face-up card of a column with all that lie on it, may go on an "
        f"uncovered card that is one rank higher and of the other colour. An empty column takes {founders}, but never "
        "a whole other column.",
        "Terrain and regions": "Terrain turns up as soon as nothing covers it. A region is locked until the last "
        "terrain card has moved off it. Then it is a Beacon: an ordinary card, to move or build on.",
    }


def rules_text(options: Options) -> str:
    return sections_text({**_rules(options), "Notation": _NOTATION})


GUIDE = Guide(
    summary="A solitaire: dig out the buried cards, and build each suit from the ace up to the king.",
    rules=_rules,
    legend=[
        (PlayingCard("7", "heart", "region"), "A grey card cannot be moved yet: a region, or a card out of reach."),
        (Pile("blue", "moon"), "A face-down card."),
        (Slot("spade"), "An empty colony, which takes the ace of its suit."),
    ],
    pass_name=lambda s, t: "Concede",
    stands_out=lambda t, event: event.kind == EventKind.CLEARED,
)
