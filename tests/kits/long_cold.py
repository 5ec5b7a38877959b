import re
from collections import Counter

from moondeck.engine.records import view

VARIANTS = [
    {"mission": "all", "players": 2},
    {"campaign": "journey", "players": 3, "retries": 1, "hardcore": True, "wave_offset": -1},
]
ZONES = ("hand", "unprepared", "prepared", "scouted", "discard", "destroyed", "zombie_pile", "deck", "area", "stash")
UNUSED_ZOMBIES = {"airstrike-c": 2, "long-cold-c": 3}


def assert_conserved(state):
    """Each seat has the base game's 54 cards, but that an expansion card stands in for each in its Trash Pile."""
    whole, catalog, held = state.to_dict(), state.engine.options.catalog, Counter()
    for seat in whole["seats"]:
        found = Counter(name for zone in ZONES for name in seat[zone])
        found.update(name for cards in seat["ammo"].values() for name in cards)
        found.update(zombie["name"] for zombie in seat["zombies"])
        found["Survivor"] += found.pop("Turned Survivor", 0)
        cured, special = (
            found.pop("Cured Survivor", 0),
            Counter({n: k for n, k in found.items() if catalog.entries[n].expansion}),
        )
        base = found - special + Counter(seat["trash"])
        lacking, unused = Counter(catalog.slots) - base, UNUSED_ZOMBIES.get(whole["mission"], 0)
        assert not base - Counter(catalog.slots) and all(
            name in catalog.enemies or name == "Survivor" for name in lacking
        )
        assert found.total() + cured in (54, 54 - unused)
        held += special
    held.update(whole["joint_scouted"])
    assert all(copies <= catalog.entries[name].copies for name, copies in held.items())


def scramble(state, seat, rng):
    """What is known of a place is told by the mission and the events, not by the state's own record of it."""
    whole, events = state.to_dict(), " ".join(state.events(seat))
    since_set_up = events.rpartition(f"Mission {whole['mission']} begins")[2]
    known = {"Lab", "VIP"} if whole["mission"] == "5a" else set()
    known |= set(re.findall(r"(\w+) goes (?:on top of|under) ", since_set_up))
    catalog = state.engine.options.catalog
    for number, own in enumerate(whole["seats"]):
        p = view(state.record)[0].seats[number]
        deck, area = ([(pile, at) for at in range(pile.size)] for pile in (p.deck, p.area))

        def name(place, p=p):
            return catalog.names[p.faces[place[0].order[place[1]]]]

        area = [place for place in area if name(place) not in known]
        groups = [deck, area]
        if whole["mission"] == "airstrike-a" and whole["turn"]:
            # The lower half has 13 player cards and 9 zombie cards. Until the area deck has been looked through, its
            # cards and those dealt from it to the draw deck could be anywhere.
            starting = [*catalog.characters[own["character"]].deck, *known]
            looked = re.search(rf"(You|Player {number}) search", since_set_up) or not p.area.size
            mixed = [place for place in deck + area if name(place) not in starting and name(place) in catalog.cards]
            groups = [deck[:22], deck[22:], area, [] if looked else mixed]
        for places in reversed(groups):
            cards = [pile.order[at] for pile, at in places]
            for (pile, at), card in zip(places, rng.sample(cards, len(cards)), strict=True):
                pile.order[at] = card
