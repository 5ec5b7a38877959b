from functools import cache

import moondeck
from moondeck.engine.jit.intrinsics import clear
from moondeck.engine.records import view
from moondeck.games.deckbuilder.common.content.tables import ENEMY, OF_LEVEL
from moondeck.games.deckbuilder.common.rules import enemies, piles
from moondeck.games.deckbuilder.common.rules.zones import give_face
from moondeck.games.deckbuilder.long_cold.content.tables import FIRST_JOINT, UNREVEALED
from moondeck.games.deckbuilder.long_cold.rules import joint_deck as joint
from moondeck.games.deckbuilder.long_cold.rules import setup
from moondeck.games.deckbuilder.long_cold.text.action_names import WOUNDS
from tests.play import ByName

CHARACTERS = ["Adam", "Jennie", "Robert"]
ZONES = {"scouted": "explored"} | {zone: zone for zone in ("hand", "prepared", "unprepared", "discard", "destroyed")}


@cache
def _shared_game(jit, **options):
    return moondeck.load("long-cold", jit=jit, **options)


class Seat:
    """Each key of a seat in `state.to_dict()` is an attribute."""

    def __init__(self, values):
        self.__dict__.update(values)
        self.zombie_names = [zombie["name"] for zombie in self.zombies]
        self.whole_deck = sorted(self.deck + self.hand + self.zombie_names)
        zones = ("unprepared", "prepared", "scouted", "discard", "destroyed", "area", "stash", "zombie_pile")
        self.all_cards = sorted([*self.whole_deck, *(card for zone in zones for card in values[zone])])
        self.all_cards = sorted(self.all_cards + [card for cards in self.ammo.values() for card in cards])


class Table(ByName):
    """A game that is arranged and played by card names.

    Each key of `state.to_dict()` is an attribute, and so is each of the first seat's. `table[1]` is the second seat.
    """

    def __init__(self, jit):
        self.jit = jit

    def start(self, mission="1a", character=None, seed=0, **options):
        """A game as its own set-up deals it. With the option `campaign`, that chooses the missions."""
        hashable = not any(isinstance(value, dict | list) for value in options.values())
        load = _shared_game if hashable else _shared_game.__wrapped__
        self.game = load(self.jit, **options)
        character = character or CHARACTERS[: self.game.num_players]
        self.state = self.game.new_state(
            seed, character=character, **{} if "campaign" in options else {"mission": mission}
        )

    def arrange(self, mission="1a", options=None, *, others=(), character=None, **first):
        """Start a game, and `rearrange` it. `others` has a dict for each further player."""
        self.start(mission, character, **{"players": 1 + len(others)} | (options or {}))
        self.rearrange(others=others, **first)

    def rearrange(self, *, others=(), joint_row=(), joint_deck=(), **first):
        """A position between actions of the present mission, with the first seat to move.

        `joint_row` lists the joint deck's scouted cards, and `joint_deck` those that lie face down.
        """
        engine, s = self.game.engine, view(self.state.record)[0]
        clear(s.tasks)
        s.depth = s.passes = s.active = s.core.player = 0
        s.turn = max(s.turn, 1)
        joint.return_joint_deck(s, engine.t)
        for slot, name in enumerate([*joint_row, *joint_deck], FIRST_JOINT):
            s.joint_faces[slot - FIRST_JOINT], s.joint_seen = (
                engine.options.catalog.faces[name],
                s.joint_seen | 1 << slot,
            )
            s.joint_down |= 1 << slot
            if slot - FIRST_JOINT < len(joint_row):
                joint.scout_joint(s, engine.t, s.seats[0])
        for seat, position in enumerate([first, *others]):
            self._arrange_seat(s, s.seats[seat], **position)
        engine.drivers.relist.run(self.state.record, engine.tables, self.state.moves)

    def _arrange_seat(self, s, p, *, zombies=(), ammo=None, wounds=(), deck=None, area=None, zombie_pile=None, **rest):
        """`hand`, `prepared`, `unprepared`, `scouted`, `discard`, `destroyed` and `stash` list cards; `deck` and `area`
        list them from the top; `ammo` maps a weapon to its cards; other keys set numbers such as `wave` and `saved`.

        The seat goes back to its character's own cards. An expansion card that is named replaces one that is not, and
        zombies that are in play count as revealed already. Zombie cards that are not named are in their pile (unless
        `zombie_pile` is given). Other cards that are not named make up the draw deck (the last five, unless `deck` is
        given) and the area deck (unless `area` is given). Whatever is left is out of the game.
        """
        t, catalog, chilled, wave = self.game.engine.t, self.game.engine.options.catalog, p.chilled, p.wave
        setup.take_character(s, t, p, p.character)
        setup.gather(s, t, p)
        clear(s.events)
        p.chilled, p.wave = chilled, wave
        lists = {zone: rest.pop(zone, ()) for zone in (*ZONES, "stash")}
        lists |= {"zombies": zombies, "deck": deck or (), "area": area or (), "zombie_pile": zombie_pile or ()}
        lists |= {("ammo", weapon): cards for weapon, cards in (ammo or {}).items()}
        slots, free = self._slots_for(s, p, lists)
        for zone, field in (ZONES | {"stash": "stash"}).items():
            setattr(p, field, sum(1 << slot for slot in slots[zone]))
        for weapon in ammo or {}:
            for slot in slots["ammo", weapon]:
                p.ammo |= 1 << slot
                p.holders[slot] = next(at for at in slots["prepared"] if catalog.names[p.faces[at]] == weapon)
        for slot in slots["zombies"]:
            enemies.engage(t, p, slot)
            p.enemies[p.enemy_count - 1].keywords &= ~UNREVEALED
        lurking = [slot for slot in free if piles.has(p.sorts[ENEMY], slot)]
        p.enemy_pile = sum(1 << slot for slot in (lurking if zombie_pile is None else slots["zombie_pile"]))
        spare = [slot for slot in free if slot not in lurking]
        drawn, spare = (spare[-5:], spare[:-5]) if deck is None else (slots["deck"], spare)
        for pile, order in ((p.deck, drawn), (p.area, spare if area is None else slots["area"])):
            piles.stack(pile, sum(1 << slot for slot in order))
            for at, slot in enumerate(reversed(order)):
                pile.order[at] = slot
        p.wounds = sum(1 << part for part, name in WOUNDS.items() if name in wounds)
        for key, number in rest.items():
            setattr(p, key, number)

    def _slots_for(self, s, p, lists):
        t, catalog = self.game.engine.t, self.game.engine.options.catalog
        free, slots = list(range(t.slot_count)), {zone: [None] * len(names) for zone, names in lists.items()}
        named = [(zone, at, name) for zone, names in lists.items() for at, name in enumerate(names)]
        for zone, at, name in sorted(named, key=lambda each: catalog.entries[each[2]].expansion):
            slot = next((slot for slot in free if catalog.names[p.faces[slot]] == name), None)
            if slot is None:
                assert catalog.entries[name].expansion, f"no copy of {name!r} is left"
                level = t.cards[catalog.faces[name]].level
                fitting = (
                    p.sorts[OF_LEVEL + level - 1] if level else ~p.sorts[ENEMY] & ~p.starting_deck & ~p.starting_play
                )
                slot = next(slot for slot in free if piles.has(fitting & ~p.special, slot))
                give_face(t.missions[s.mission], p, slot, catalog.faces[name])
                p.special |= 1 << slot
            free.remove(slot)
            slots[zone][at] = slot
        return slots, free

    def __getitem__(self, seat):
        return Seat(self.state.to_dict()["seats"][seat])

    def __getattr__(self, key):
        if key == "state":
            raise AttributeError("call start() or arrange() first")
        whole = self.state.to_dict()
        return whole[key] if key in whole else getattr(self[0], key)
