"""The options, the grid and the catalog, packed into Tables."""

from collections.abc import Iterable
from itertools import zip_longest

import numpy as np

from moondeck.authoring import NOBODY
from ..rules.actions import ACTIONS, FIRST_ACTION
from .areas import area_of, store
from .catalog import CardEntry, Catalog, catalog
from .grid import SPACE_AT, SQUARES, apart, turned
from .options import Options
from .sizes import HEROES, QUARTERS, TEAM, ZOMBIES
from .tables import Moment, Tables, Trait, is_free

# A use that is allowed at one of these moments is allowed at those others too.
_COVERS = {Moment.FREE: [moment for moment in Moment if is_free(moment)], Moment.CARD: [Moment.FIGHT_CARD]}


def _number(names: Iterable[str], name: str | None) -> int:
    return NOBODY if name is None else list(names).index(name)


def _traits(traits: Iterable[Trait]) -> int:
    return sum(1 << trait for trait in traits)


def fill_tables(t: Tables, options: Options) -> None:
    data = catalog()
    t.hero_players, t.airstrikes = options.hero_players, options.airstrikes
    for hero, name in zip_longest(range(TEAM), options.heroes):
        t.chosen_heroes[hero] = _number(data.heroes, name)
    for quarter, name in zip_longest(range(QUARTERS), options.boards):
        t.chosen_boards[quarter] = _number(data.boards, name)
    for move, first in enumerate(FIRST_ACTION):
        t.first_action[move] = first
    for action, (move, _) in enumerate(ACTIONS):
        t.move_of[action] = move
    _pack_grid(t)
    _pack_boards(t, data)
    _pack_heroes(t, data)
    _pack_cards(t, data)
    _pack_uses(t, data)


def _adjacent(spaces: list[int]) -> list[int]:
    return np.flatnonzero(apart()[spaces].min(0) == 1).tolist()


def _pack_grid(t: Tables) -> None:
    for (row, column), space in SPACE_AT.items():
        t.space_at[row][column] = space
    for space, squares in enumerate(SQUARES):
        t.row[space], t.column[space] = squares[0]
        store(t.adjacent[space], area_of(*_adjacent([space])))
        np.asarray(t.apart[space])[:] = np.pad(
            apart()[space], (0, NOBODY + 1 - len(SQUARES)), constant_values=apart().max()
        )


def _pack_boards(t: Tables, data: Catalog) -> None:
    for b, entry in enumerate(data.boards.values()):
        board, (letters, pit, doors) = t.boards[b], entry.drawing
        board.door_count = len(doors)
        for quarter in range(QUARTERS):
            board.pit[quarter] = SPACE_AT[turned(pit, quarter)]
            for k, ends in enumerate(doors):
                door = board.doors[k]
                door.inside[quarter], door.outside[quarter] = (SPACE_AT[turned(end, quarter)] for end in ends)
        for letter, about in entry.places.items():
            p = _number(data.places, about.name)
            place = t.places[p]
            place.board, place.numbers, place.pick_up = b, len(about.numbers), _number(data.cards, about.pick_up)
            for roll in about.numbers:
                board.building_by_roll[roll - 1] = p
            for quarter in range(QUARTERS):
                spaces = [SPACE_AT[turned(square, quarter)] for square in letters if letters[square] == letter]
                store(place.spaces[quarter], area_of(*spaces))
                store(place.around[quarter], area_of(*_adjacent(spaces)))


def _pack_heroes(t: Tables, data: Catalog) -> None:
    for k, entry in enumerate(data.heroes.values()):
        c = t.characters[k]
        c.health, c.start, c.traits = entry.health, _number(data.places, entry.start), _traits(entry.traits)
        c.starts_with, c.picks_up = _number(data.cards, entry.starts_with), _number(data.cards, entry.picks_up)
        c.at_home = sum(1 << _number(data.places, place) for place in entry.at_home)


def _pack_cards(t: Tables, data: Catalog) -> None:
    for kind, (name, entry) in enumerate(data.cards.items()):
        side = HEROES if name in data.hero_cards else ZOMBIES
        first = t.deck[side].bit_length()
        for card in range(first, first + entry.copies):
            t.kind_of[side][card] = kind
        t.copies[kind], t.first_use[kind] = (1 << entry.copies) - 1 << first, NOBODY
        _sort_cards(t, side, t.copies[kind], entry)


def _sort_cards(t: Tables, side: int, cards: int, entry: CardEntry) -> None:
    t.deck[side] |= cards
    t.hand_cards[side] |= cards * (entry.type in ("event", "townsfolk", "fight"))
    t.on_draw[side] |= cards * (entry.type == "on_draw")
    t.fight_cards |= cards * (entry.type == "fight")
    t.carried |= cards * (entry.type in ("gun", "hand_weapon", "item"))
    t.weapons |= cards * (entry.type in ("gun", "hand_weapon"))
    t.guns |= cards * (entry.type == "gun")
    t.flares |= cards * (entry.type == "flare")
    for perk in entry.perks:
        setattr(t, perk, getattr(t, perk) | cards)


def _pack_uses(t: Tables, data: Catalog) -> None:
    for k, (owner, option, entry) in enumerate(data.uses):
        use, card = t.uses[k], data.cards.get(owner)
        use.does, use.aim, use.option = entry.does, entry.aim, option
        use.side = ZOMBIES if owner in data.zombie_cards else HEROES
        use.kind = _number(data.cards, owner) if card else NOBODY
        use.character = NOBODY if card else _number(data.heroes, owner)
        use.amount, use.reach, use.breaks, use.jams = entry.amount, entry.reach, entry.breaks, entry.jams
        use.sturdier_with, use.traits = _number(data.cards, entry.sturdier_with), _traits(entry.traits)
        use.once, use.spent, use.from_hand = entry.once, entry.spent, card is not None and not card.is_item
        t.hand_uses |= use.from_hand << k
        if card and option == 0:
            t.first_use[use.kind] = k
        for moment in (entry.when, *_COVERS.get(entry.when, ())):
            t.uses_at[use.side][moment] |= 1 << k
