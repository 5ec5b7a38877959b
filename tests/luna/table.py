from functools import cache

import moondeck
from moondeck.engine.jit.intrinsics import clear
from moondeck.engine.records import view
from moondeck.games.deckbuilder.common.rules import enemies as enemy_area
from moondeck.games.deckbuilder.common.rules import piles
from moondeck.games.deckbuilder.common.rules.actions import ARM, LEG
from tests.play import ByName

LEVELS = {"Heretics": 1, "Legionnaires": 2, "Stalkers": 3, "Behemoth": 4}


def levels(cards):
    """The levels of the Dark Legion's cards among these, lowest first."""
    return sorted(LEVELS[card] for card in cards if card in LEVELS)


@cache
def _shared_game(jit):
    return moondeck.load("luna", jit=jit)


class Table(ByName):
    """A game that is arranged and played by card names. Each key of `state.to_dict()` is an attribute."""

    def __init__(self, jit):
        self.jit = jit

    def start(self, mission="1-1", character="Trooper", seed=0, **options):
        """A game as its own set-up deals it."""
        self.game = moondeck.load("luna", jit=self.jit, **options) if options else _shared_game(self.jit)
        self.state = self.game.new_state(seed, mission=mission, character=character)

    def arrange(self, mission="1-1", options=None, *, enemies=(), ammo=None, wounds=(), deck=None, area=None, **rest):
        """A position between actions.

        `hand`, `prepared`, `unprepared`, `explored`, `discard` and `destroyed` list cards; `deck` and `area` list them
        from the top; `ammo` maps a weapon to its cards; other keys set numbers such as `wave` and `saved`.
        Enemies that are not named are in the Dark Legion pile (unless `legion` is given). Other cards that are not
        named make up the draw deck (the last five, unless `deck` is given) and the area deck (unless `area` is given).
        Whatever is left is out of the game.
        """
        self.start(mission, **options or {})
        engine = self.game.engine
        s = view(self.state.record)[0]
        p, names = s.seats[0], engine.options.catalog.names
        clear(s.tasks)
        clear(p.enemies)
        s.depth = p.enemy_count = 0
        free = [
            slot for slot in range(engine.t.slot_count) if not piles.has(engine.t.missions[s.mission].without, slot)
        ]

        def take(name):
            slot = next((slot for slot in free if names[p.faces[slot]] == name), None)
            assert slot is not None, f"no copy of {name!r} is left"
            free.remove(slot)
            return slot

        for zone in ("hand", "prepared", "unprepared", "explored", "discard", "destroyed"):
            setattr(p, zone, sum(1 << take(name) for name in rest.pop(zone, ())))
        for weapon, cards in (ammo or {}).items():
            for slot in map(take, cards):
                p.ammo |= 1 << slot
                p.holders[slot] = engine.options.catalog.slots.index(weapon)
        for name in enemies:
            enemy_area.engage(engine.t, p, take(name))
        deck, area = (None if cards is None else list(map(take, cards)) for cards in (deck, area))
        p.enemy_pile = sum(1 << slot for slot in free if engine.t.cards[p.faces[slot]].level)
        others = [slot for slot in free if not piles.has(p.enemy_pile, slot)]
        if "legion" in rest:
            p.enemy_pile = sum(1 << take(name) for name in rest.pop("legion"))
        if deck is None:
            deck, others = others[-5:], others[:-5]
        for pile, slots in ((p.deck, deck), (p.area, others if area is None else area)):
            piles.stack(pile, sum(1 << slot for slot in slots))
            for at, slot in enumerate(reversed(slots)):
                pile.order[at] = slot
        p.wounds = sum(1 << {"arm": ARM, "leg": LEG}[part] for part in wounds)
        for key, number in rest.items():
            setattr(p, key, number)
        engine.drivers.relist.run(self.state.record, engine.tables, self.state.moves)

    @property
    def enemy_names(self):
        return [enemy["name"] for enemy in self.enemies]

    @property
    def damage(self):
        """(lethal, bashing) on each enemy, by name. For enemies that all have different names."""
        return {enemy["name"]: (enemy["lethal"], enemy["bashing"]) for enemy in self.enemies}

    @property
    def whole_deck(self):
        """The draw deck and the cards just drawn from it, sorted."""
        return sorted(self.deck + self.hand + self.enemy_names)

    def __getattr__(self, key):
        if key == "state":
            raise AttributeError("call start() or arrange() first")
        return self.state.to_dict()[key]
