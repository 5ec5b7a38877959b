"""The names of seats, figures, cards and uses."""

from functools import cache

from moondeck.authoring import NOBODY
from ..content.catalog import catalog
from ..content.grid import SPACE_NAMES
from ..content.sizes import CHARACTERS, SIDES, ZOMBIES
from ..content.tables import Does, Tables
from ..rules import figures, sides
from ..rules.state import Lasting, State

FIGHTERS = ("hero", "zombie")


@cache
def names(table: str) -> list[str]:
    """The names in a table of the catalog, by number."""
    return list(getattr(catalog(), table))


def labels(t: Tables) -> dict[str, list[str]]:
    """The names along each Axis of encoding/fields.py."""
    return {"card": names("cards"), "character": names("heroes"), "board": names("boards"), "place": names("places")}


def seat_name(t: Tables, seat: int) -> str:
    split = t.hero_players > 1 and seat < t.hero_players
    return f"hero player {seat}" if split else f"the {SIDES[sides.side_of(t, seat)]}"


def counted(amount: int, noun: str) -> str:
    return f"{amount} {noun}{'s' * (amount != 1)}"


def listed(items: list[str], joint: str) -> str:
    return f" {joint} ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))


def hero_name(s: State, hero: int) -> str:
    return names("heroes")[s.heroes[hero].character]


def figure_name(label: int) -> str:
    """The name of the figure that this number stands for in an event."""
    if label < figures.AS_HERO:
        return f"a zombie at {SPACE_NAMES[label]}"
    return "Zombie " * (label >= figures.AS_ZOMBIE_HERO) + names("heroes")[(label - figures.AS_HERO) % CHARACTERS]


def zombie_name(s: State, zombie: int) -> str:
    return figure_name(figures.zombie_label(s, zombie))


def use_name(use: int) -> str:
    owner, _, entry = catalog().uses[use]
    name = f"{owner}'s ability" if owner in catalog().heroes else owner
    return f"{name} to {entry.label}" if entry.label else name


def site_name(lasting: Lasting) -> str:
    return (SPACE_NAMES if lasting.does == Does.NEW_PIT else names("places"))[lasting.site]


def lasting_name(s: State, t: Tables, slot: int) -> str:
    lasting = s.lasting[slot]
    if lasting.card == NOBODY:
        return f"lasting card {slot + 1}"
    name = names("cards")[t.kind_of[ZOMBIES][lasting.card]]
    return name if lasting.site == NOBODY else f"{name} ({site_name(lasting)})"
