import re
from collections import Counter

from moondeck.engine.records import view

VARIANTS = [
    {"mission": "all"},
    {"mission": "4-2,4-4,5-1,5-3,5-4", "wave_offset": -1, "extra_heretics": 1, "removed_heretics": 1},
]
ZONES = ("hand", "unprepared", "prepared", "explored", "discard", "destroyed", "legion", "deck", "area")


def assert_conserved(state):
    whole, options = state.to_dict(), state.engine.options
    found = Counter(name for zone in ZONES for name in whole[zone])
    found.update(name for cards in whole["ammo"].values() for name in cards)
    found.update(enemy["name"] for enemy in whole["enemies"])
    printed = Counter(options.catalog.slots)
    if whole["mission"] == "2-1":
        del printed["Advisor"]
    if whole["mission"] == "5-4":
        printed["Turned Civilian"] = printed.pop("Civilian")
    cured = found.pop("Cured Civilian", 0)
    gone = printed - found
    assert not found - printed and set(gone) <= {"Heretics", "Turned Civilian"}
    assert cured <= gone.total() <= cured + options.removed_heretics


def scramble(state, seat, rng):
    """What has a known place is told by the mission and the events, not by the state's own record of it."""
    known = {"Field Lab", "Advisor"} if state.to_dict()["mission"] == "5-1" else set()
    known |= set(re.findall(r"(\w+) goes (?:on top of|under) the area deck", " ".join(state.events(seat))))
    p, names = view(state.record)[0].seats[0], state.engine.options.catalog.names
    for pile, fixed in ((p.deck, set()), (p.area, known)):
        places = [at for at in range(pile.size) if names[p.faces[pile.order[at]]] not in fixed]
        cards = [pile.order[at] for at in places]
        for at, card in zip(places, rng.sample(cards, len(cards)), strict=True):
            pile.order[at] = card
