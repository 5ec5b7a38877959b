"""Checking that a catalog's entries fit each other, and that no mission is won or lost before any move."""

from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from moondeck.authoring import choice, folded
from .catalog import Catalog, Condition, conditions, names_persons
from .entries import GROUPS, MissionEntry
from .tables import HAND, Measure


@contextmanager
def within(place: str) -> Iterator[None]:
    try:
        yield
    except ValueError as error:
        raise ValueError(f"{place}: {error}") from None


def check_mission(catalog: Catalog, name: str) -> None:
    mission = catalog.missions[name]
    with within(f"mission {name!r}"):
        _check_set_up(catalog, mission)
        with within("key 'goal'"):
            check_goal(catalog, mission, usable(catalog, mission, catalog.slots))
        catalog.check_mission(name)


def check_cards(catalog: Catalog) -> None:
    if len(catalog.slots) > catalog.MAX_SLOTS:
        raise ValueError(
            f"with the game's own that makes {len(catalog.slots)} cards, enemies and copies included, and the limit "
            f"is {catalog.MAX_SLOTS}: take some out with copies = 0"
        )
    if (enemies := sum(name in catalog.enemies for name in catalog.slots)) > catalog.MAX_ENEMIES:
        raise ValueError(
            f"with the game's own that makes {enemies} enemy cards, and the limit is {catalog.MAX_ENEMIES}"
        )
    for name in catalog.enemies:
        if folded(name) in map(folded, catalog.cards):
            raise ValueError(f"{name!r} names both a card and an enemy")
    if (cured := catalog.cards[catalog.CURED]).copies or cured.type != "person" or cured.abilities:
        raise ValueError(
            f"card {catalog.CURED!r} is what a cured enemy becomes: it stays a person with no copies or abilities"
        )
    for name, card in catalog.cards.items():
        if card.prepare_with:
            with within(f"card {name!r}: key 'prepare_with'"):
                catalog.card(card.prepare_with)


def check_character(catalog: Catalog, name: str) -> None:
    character, taken = catalog.characters[name], Counter[str]()
    for key, names in (("in_play", [character.in_play]), ("deck", character.deck)):
        with within(f"key {key!r}"):
            for card in map(catalog.card, names):
                taken[card] += 1
                if taken[card] > (copies := catalog.cards[card].copies):
                    raise ValueError(f"it takes {taken[card]} of {card!r}, and that card has copies = {copies}")
    if (first := catalog.cards[catalog.card(character.in_play)]).is_instant:
        raise ValueError(f"key 'in_play' names {character.in_play!r}, and {first.a_type} is never in play")
    if len(character.deck) < HAND:
        raise ValueError(f"key 'deck' needs at least {HAND} cards, not {len(character.deck)}")


def _check_set_up(catalog: Catalog, mission: MissionEntry) -> None:
    chosen = {}
    for key in ("without", "explored", "prepared", "banned", "placed", "turned"):
        with within(f"key {key!r}"):
            given = list(getattr(mission, key))
            chosen[key] = catalog.selected(map(catalog.card, given) if key in ("placed", "turned") else given)
    with within("key 'turned'"):
        for enemy in mission.turned.values():
            choice("enemy", enemy, catalog.enemies)
    for name, times in Counter(name for key in chosen if key != "banned" for name in chosen[key]).items():
        if times > 1:
            keys = " and ".join(repr(key) for key in chosen if name in chosen[key] and key != "banned")
            raise ValueError(f"keys {keys} both say where {name!r} starts")
    places = [place for name, place in mission.placed.items() for _ in range(catalog.cards[catalog.card(name)].copies)]
    if len(set(places)) < len(places):
        raise ValueError("key 'placed' puts two cards, or copies of one, in the same place")
    prepared = [name for name in catalog.slots if name in chosen["prepared"]]
    if most_prepared(catalog, prepared) < len(prepared):
        raise ValueError("key 'prepared' may name at most two weapons and one vehicle, and no maneuver")
    _check_numbers(catalog, mission, chosen)


def most_prepared(catalog: Catalog, cards: list[str]) -> int:
    """How many of these physical cards can be prepared at once."""
    types = Counter(each for name in cards for each in catalog.cards[name].types)
    weapons = sum(types[each] for each in GROUPS["weapon"])
    return len(cards) - types["instant"] - max(types["vehicle"] - 1, 0) - max(weapons - 2, 0)


def _check_numbers(catalog: Catalog, mission: MissionEntry, chosen: dict[str, list[str]]) -> None:
    levels = Counter(catalog.enemies[name].level for name in catalog.slots if name in catalog.enemies)
    for level, wanted in Counter(mission.enemies_in_area).items():
        if wanted > levels[level]:
            raise ValueError(f"key 'enemies_in_area' takes {wanted} of level {level}, and there are {levels[level]}")
    if mission.enemies_in_deck > (left := levels.total() - len(mission.enemies_in_area)):
        raise ValueError(f"key 'enemies_in_deck' takes {mission.enemies_in_deck}, and there are {left} to take")
    if (enemies := levels.total() + catalog.slots_of(chosen["turned"]).bit_count()) > catalog.MAX_ENEMIES:
        raise ValueError(f"key 'turned' makes {enemies} enemy cards, and the limit is {catalog.MAX_ENEMIES}")
    gone = {*chosen["without"], *chosen["prepared"]}
    for name, character in catalog.characters.items():
        if sum(catalog.card(card) not in gone for card in character.deck) < HAND:
            raise ValueError(f"keys 'without' and 'prepared' leave {name!r} a deck of fewer than {HAND} cards")


def usable(catalog: Catalog, mission: MissionEntry, cards: Iterable[str]) -> list[str]:
    """The player cards among these that can come into play in this mission."""
    out = catalog.selected([*mission.without, *mission.turned])
    out += [name for name in catalog.selected(mission.banned) if name not in catalog.selected(mission.prepared)]
    return [name for name in cards if name in catalog.cards and name not in out]


def check_goal(catalog: Catalog, mission: MissionEntry, at_hand: list[str]) -> None:
    """A goal that names cards which can never be in play is refused."""
    for term in mission.goal.prepared:
        wanted = catalog.selected(term.of) if term.of else at_hand
        most = most_prepared(catalog, [name for name in at_hand if name in wanted]) + names_persons(term.of)
        if term.count > most:
            of = ", ".join(term.of) or "any card"
            raise ValueError(f"it wants {term.count} prepared of {of}, and this mission has {most} at most")
    if mission.goal.rescued:
        savable = [name for name in at_hand if catalog.cards[name].saves]
        choice("card to be rescued", mission.goal.rescued, savable)


def require_undecided(catalog: Catalog, missions: Iterable[str], characters: Iterable[str], wave_offset: int) -> None:
    for name in missions:
        mission = catalog.missions[name]
        wave, cause = max(mission.wave + wave_offset, 0), f" with wave_offset={wave_offset}" * bool(wave_offset)
        if wave > mission.last_wave:
            raise ValueError(
                f"mission {name!r}{cause} is lost at set-up: it starts on wave {wave}, past its last wave, "
                f"{mission.last_wave}. Lower wave_offset, or choose other missions"
            )
        terms = conditions(catalog, mission.goal)
        if any(all(_is_met(catalog, mission, each, term, wave) for term in terms) for each in characters):
            by_wave = f": it starts on wave {wave}, and its goal is wave {mission.goal.wave}" * bool(mission.goal.wave)
            raise ValueError(
                f"mission {name!r}{cause} is won at set-up{by_wave}. "
                f"{'Lower wave_offset' if wave_offset > 0 else 'Change its goal'}, or choose other missions"
            )


def _is_met(catalog: Catalog, mission: MissionEntry, character: str, term: Condition, wave: int) -> bool:
    if term.measure == Measure.WAVE:
        return wave >= term.amount
    if term.measure == Measure.PREPARED:
        prepared = set(catalog.selected(mission.prepared)) & set(term.cards)
        return catalog.slots_of(prepared).bit_count() + names_persons(term.of) >= term.amount
    entry = catalog.characters[character]
    if term.measure == Measure.EXPLORED:
        elsewhere = catalog.selected([*mission.without, *mission.explored, *mission.prepared, *mission.turned])
        area = Counter(name for name in catalog.kit(character) if name in catalog.cards and name not in elsewhere)
        area -= Counter(map(catalog.card, [entry.in_play, *entry.deck]))
        return not mission.enemies_in_area and area.total() <= mission.pick_explored
    return False
