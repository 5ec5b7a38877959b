"""The options and the catalog, packed into Tables."""

from collections.abc import Iterable, Mapping

from moondeck.authoring import NOBODY
from ..rules.actions import ACTIONS, FIRST_ACTION
from .catalog import Catalog, CountedEntry, EffectEntry, catalog
from .options import SEATINGS, Options
from .sizes import COLUMNS, ROOMS
from .tables import ATTACKING, GIVING, IMPEACHING, NO_EFFECT, PERKS, Aim, Does, Tables

_BASIC_EFFECTS = {
    None: NO_EFFECT,
    EffectEntry(does=Does.ATTACK, aim=Aim.OTHER_HERE): ATTACKING,
    EffectEntry(does=Does.GIVE, aim=Aim.OTHER_HERE): GIVING,
    EffectEntry(does=Does.IMPEACH, aim=Aim.OTHER_ANYWHERE): IMPEACHING,
}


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
    data, effects = catalog(), _Effects(_BASIC_EFFECTS)
    _pack_characters(t, data, effects)
    _pack_cards(t, data, effects)
    _pack_station(t, data, effects)
    t.bad_reveal = effects[data.teams["Bad Human"].on_reveal]
    t.rifle, t.explosive, t.evidence = (_number(data.items, name) for name in ("Rifle", "Explosive", "Evidence"))
    t.lab, t.nest = _number(data.rooms, "Medical Lab"), _number(data.rooms, "Nest")
    for entry, index in effects.items():
        if entry:
            t.effects[index].does, t.effects[index].aim = entry.does, entry.aim
            t.effects[index].amount = _number(data.items, entry.card) if entry.card else entry.amount


def _number(table: Mapping[str, object], name: str | None) -> int:
    return NOBODY if name is None else list(table).index(name)


def _perks(names: Iterable[str]) -> int:
    return sum(1 << PERKS.index(name) for name in names)


def _kinds(deck: Mapping[str, CountedEntry]) -> list[int]:
    """Each physical card's kind."""
    return [kind for kind, entry in enumerate(deck.values()) for _ in range(entry.copies)]


class _Effects(dict[EffectEntry | None, int]):
    """Each distinct effect's index in `Tables.effects`. Looking up a new one gives it the next."""

    def __missing__(self, entry: EffectEntry) -> int:
        return self.setdefault(entry, len(self))


def _pack_characters(t: Tables, data: Catalog, effects: _Effects) -> None:
    for k, entry in enumerate(data.characters.values()):
        c = t.characters[k]
        c.health, c.inventory, c.plot, c.threshold = entry.health, entry.inventory, entry.plot, entry.threshold
        c.perks, c.action = _perks(entry.perks), effects[entry.action]
    for k, power in enumerate(data.powers.values()):
        t.powers[k].perks, t.powers[k].action = _perks(power.perks), effects[power.action]
        t.face_up_powers |= power.starts_revealed << k
        t.acid_power |= ("acid" in power.perks) << k


def _pack_cards(t: Tables, data: Catalog, effects: _Effects) -> None:
    items = list(data.items.values())
    for card, kind in enumerate(_kinds(data.items)):
        t.item_kind[card] = kind
        t.items[kind].cards |= 1 << card
        t.inventory_cards |= (not items[kind].objective) << card
    for kind, entry in enumerate(items):
        item = t.items[kind]
        item.perks, item.kept = _perks(entry.perks), entry.kept
        item.use, item.on_reveal = effects[entry.use], effects[entry.on_reveal]
    for card, kind in enumerate(_kinds(data.plots)):
        t.plot_kind[card] = kind
        t.plots[kind].cards |= 1 << card
        t.plot_cards |= 1 << card
    for kind, plot in enumerate(data.plots.values()):
        t.plots[kind].side, t.plots[kind].effect = plot.side, effects[plot.effect]
    for card, kind in enumerate(_kinds(data.exposure)):
        t.exposure_deck[card] = kind
    for k, penalty in enumerate(data.penalties.values()):
        t.penalties[k].effect, t.penalties[k].bad_may_cancel = effects[penalty.effect], penalty.bad_may_cancel


def _pack_station(t: Tables, data: Catalog, effects: _Effects) -> None:
    for k, room in enumerate(data.rooms.values()):
        tile = t.tiles[k]
        tile.searches, tile.finds, tile.hazard = room.searches, room.finds, room.hazard
        for number, use in enumerate(room.uses):
            tile.uses[number] = effects[use]
    for k, terms in enumerate(data.all_objectives.values()):
        objective = t.objectives[k]
        objective.sites, objective.item = len(terms.rooms), _number(data.items, terms.item)
        objective.rounds, objective.from_round = terms.rounds, terms.from_round
        objective.reward = effects[terms.reward]
        for site, name in enumerate(terms.rooms):
            objective.tiles[site] = _number(data.rooms, name)
    for k, event in enumerate(data.events.values()):
        card = t.event_cards[k]
        card.effect, card.who, card.condition = effects[event.effect], event.who, event.condition
        card.tile, card.unless = _number(data.rooms, event.room), _number(data.items, event.unless)
