"""The game's options, and its data packed into Tables."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from pydantic import Field

from moondeck.authoring import NOBODY, GameOptions, Sizes
from moondeck.games.alien.actions import ACTIONS, FIRST_ACTION, MAX_LEGAL_ACTIONS
from moondeck.games.alien.content import Content, CountedEntry, EffectEntry, content
from moondeck.games.alien.sizes import COLUMNS, MAX_SEATS, ROOMS
from moondeck.games.alien.tables import PERKS, Aim, Condition, Does, Side, Tables, Who


class Seating(NamedTuple):
    bad_humans: int
    insertion_team: int
    crew: int
    alien_health: int  # on revealing, besides the round's number
    infects_from: int  # a round


SEATINGS = {
    4: Seating(1, 1, 2, 0, infects_from=5),
    5: Seating(1, 2, 2, 0, infects_from=1),
    6: Seating(1, 2, 3, 1, infects_from=1),
    7: Seating(2, 2, 3, 3, infects_from=1),
    8: Seating(2, 3, 4, 4, infects_from=1),
}


class Options(GameOptions):
    players: int = Field(5, ge=min(SEATINGS), le=MAX_SEATS)

    def sizes(self) -> Sizes:
        # Rounds and actions are limited, so no game stalls: the cap is only a guard.
        cap = 400 * self.players
        return Sizes(players=self.players, max_legal_actions=MAX_LEGAL_ACTIONS, max_steps=cap, patience=cap)


def fill_tables(t: Tables, options: Options) -> None:
    t.bad_humans, t.insertion_team, t.crew, t.alien_health, t.infects_from = SEATINGS[options.players]
    for move, first in enumerate(FIRST_ACTION):
        t.first_action[move] = first
    for action, (move, _) in enumerate(ACTIONS):
        t.move_of[action] = move
    for a in range(ROOMS):
        for b in range(ROOMS):
            t.distance[a][b] = abs(a // COLUMNS - b // COLUMNS) + abs(a % COLUMNS - b % COLUMNS)
            t.neighbours[a] |= (t.distance[a][b] == 1) << b
    _Packer(t, content()).pack()


def _number(table: Mapping[str, object], name: str | None) -> int:
    return NOBODY if name is None else list(table).index(name)


def _perks(names: Iterable[str]) -> int:
    return sum(1 << PERKS.index(name) for name in names)


def _kinds(deck: Mapping[str, CountedEntry]) -> list[int]:
    """Each physical card's kind."""
    return [kind for kind, entry in enumerate(deck.values()) for _ in range(entry.copies)]


class _Packer:
    def __init__(self, t: Tables, data: Content) -> None:
        self.t, self.data = t, data
        self.effects: dict[EffectEntry, int] = {}
        for does, aim in (("nothing", "self"), ("attack", "other_here"), ("give", "other_here")):
            self.effect(EffectEntry(does=does, aim=aim))
        self.effect(EffectEntry(does="impeach", aim="other_anywhere"))

    def effect(self, entry: EffectEntry | None) -> int:
        if entry is None:
            return 0
        effect = self.t.effects[self.effects.setdefault(entry, len(self.effects))]
        effect.does, effect.aim = Does[entry.does.upper()], Aim[entry.aim.upper()]
        effect.amount = _number(self.data.items, entry.card) if entry.card else entry.amount
        return self.effects[entry]

    def pack(self) -> None:
        t, data = self.t, self.data
        self.pack_characters()
        self.pack_cards()
        self.pack_station()
        t.briefing = self.effect(data.teams["Bad Human"].on_reveal)
        t.rifle, t.explosive, t.evidence = (_number(data.items, name) for name in ("Rifle", "Explosive", "Evidence"))
        t.reactor, t.lab, t.nest = (_number(data.rooms, name) for name in ("Reactor", "Medical Lab", "Nest"))

    def pack_characters(self) -> None:
        t = self.t
        for k, entry in enumerate(self.data.characters.values()):
            c = t.characters[k]
            c.health, c.inventory, c.plot, c.threshold = entry.health, entry.inventory, entry.plot, entry.threshold
            c.perks, c.action = _perks(entry.perks), self.effect(entry.action)
        for k, power in enumerate(self.data.powers.values()):
            t.powers[k].perks, t.powers[k].action = _perks(power.perks), self.effect(power.action)
            t.face_up_powers |= power.starts_revealed << k
            t.acid_power |= ("acid" in power.perks) << k

    def pack_cards(self) -> None:
        t, data, items = self.t, self.data, list(self.data.items.values())
        for card, kind in enumerate(_kinds(data.items)):
            t.item_kind[card] = kind
            t.items[kind].cards |= 1 << card
            t.inventory_cards |= (not items[kind].objective) << card
        for kind, entry in enumerate(items):
            item = t.items[kind]
            item.perks, item.kept = _perks(entry.perks), entry.kept
            item.use, item.on_reveal = self.effect(entry.use), self.effect(entry.on_reveal)
        for card, kind in enumerate(_kinds(data.plots)):
            t.plot_kind[card] = kind
            t.plots[kind].cards |= 1 << card
            t.plot_cards |= 1 << card
        for kind, plot in enumerate(data.plots.values()):
            t.plots[kind].side, t.plots[kind].effect = Side[plot.side.upper()], self.effect(plot.effect)
        for card, kind in enumerate(_kinds(data.exposure)):
            t.exposure_deck[card] = kind
        for k, penalty in enumerate(data.penalties.values()):
            t.penalties[k].effect, t.penalties[k].bad_may_cancel = self.effect(penalty.effect), penalty.bad_may_cancel

    def pack_station(self) -> None:
        t, data = self.t, self.data
        for k, room in enumerate(data.rooms.values()):
            tile = t.tiles[k]
            tile.searches, tile.finds, tile.hazard = room.searches, room.finds, room.hazard
            for number, use in enumerate(room.uses):
                tile.uses[number] = self.effect(use)
        for k, task in enumerate(data.tasks.values()):
            objective = t.objectives[k]
            objective.sites, objective.item = len(task.rooms), _number(data.items, task.item)
            objective.rounds, objective.from_round = task.rounds, task.from_round
            objective.reward = self.effect(task.reward)
            for site, name in enumerate(task.rooms):
                objective.tiles[site] = _number(data.rooms, name)
        for k, event in enumerate(data.events.values()):
            card = t.event_cards[k]
            card.effect, card.who = self.effect(event.effect), Who[event.who.upper()]
            card.tile, card.unless = _number(data.rooms, event.room), _number(data.items, event.unless)
            card.condition = Condition[event.condition.upper()]
