import re

from moondeck.engine.records import view
from moondeck.games.solitaire.content import NAMES

VARIANTS = [
    {"fleet": "draw", "max_steps": 300},
    {"empty_column": "any", "colony_return": True, "max_steps": 120},
]
DECK = [rank + suit for suit in "SHDC" for rank in ["A", *map(str, range(2, 11)), "J", "Q", "K"]]


def assert_conserved(state):
    whole = state.to_dict()
    cards = whole["fleet"] + whole["discards"] + [card for colony in whole["colonies"].values() for card in colony]
    for column in whole["columns"]:
        cards += column["terrain"] + column["run"] + ([column["region"]] if column["region"] else [])
    assert sorted(cards) == sorted(DECK)


def scramble(state, seat, rng):
    """What is hidden is told by the table and the events, not by the state's own record of what was seen."""
    whole = state.to_dict()
    hidden = [card for column in whole["columns"] for card in column["terrain"]]
    if state.engine.options.fleet == "draw":
        drawn = re.findall(r"(\w+) is drawn", " ".join(state.events(seat)))
        hidden += [card for card in whole["fleet"] if card not in drawn]
    swaps = dict(zip(hidden, rng.sample(hidden, len(hidden)), strict=True))
    deal = view(state.record)[0].deal
    for place, card in enumerate(list(deal)):
        deal[place] = NAMES.index(swaps.get(NAMES[card], NAMES[card]))
