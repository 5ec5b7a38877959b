"""Drawing a set's missions: one for each kind of goal, each with a set-up and special rules of its own."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import NamedTuple

from .cards import Entry
from .draws import Draws
from .names import mission_title

SPARE_WAVES = 3  # a mission starts at least so many waves short of its goal's wave, and of its last
TURNED = "Turned Settler"
_GEAR = (["trap"], ["facility"], ["equipment"], ["person"])
_MIXED_GEAR = (["trap", "equipment", "facility"], ["training", "facility"])


class Stock(NamedTuple):
    """What a set's missions are made from."""

    cards: dict[str, Entry]
    roles: dict[str, str]  # the name of the card in each
    spare: list[str]  # the names of the other cards
    enemies: int  # how many enemy cards there are


def _rescue(draws: Draws, stock: Stock, mission: Entry) -> Entry:
    if draws.chance(70):
        return {"saved": draws.between(4, 12)}
    mission["saving_destroys_weapon"] = True
    mission |= {"saves_at_once": 1} if draws.chance(35) else {}
    mission |= {"saving_retrieves": False} if draws.chance(35) else {}
    return {"saved": draws.between(3, 5)}


def _build(draws: Draws, stock: Stock, mission: Entry) -> Entry:
    if draws.chance(30):
        return {"prepared": [{"count": draws.between(6, 11)}]}
    terms = _gear(draws, stock, _GEAR, 2)
    if draws.chance(50):
        terms.append({"count": 1, "of": [stock.roles["transport"]]})
        mission["explored"] = [stock.roles["transport"]]
    return {"prepared": terms}


def _shelter(draws: Draws, stock: Stock, mission: Entry) -> Entry:
    return {"saved": draws.between(3, 6), "prepared": _gear(draws, stock, _GEAR + 2 * _MIXED_GEAR, 1)}


def _gear(draws: Draws, stock: Stock, choices: Sequence[list[str]], terms: int) -> list[Entry]:
    """Conditions on prepared cards of some types. Each asks for up to two thirds of the cards that would do."""
    copies = Counter[str]()
    for card in stock.cards.values():
        copies["equipment" if card["type"] == "medical" else card["type"]] += card.get("copies", 1)
    found = [(types, most) for types in choices if (most := sum(copies[each] for each in types)) > 1]
    return [
        {"count": max(draws.between(min(most // 3, 4), min(most * 2 // 3, 8)), 1 + ("person" in types)), "of": [*types]}
        for types, most in draws.some_of(found, terms)
    ]


def _siege(draws: Draws, stock: Stock, mission: Entry) -> Entry:
    mission["wave"] = draws.one_of([1, 1, 1, 2, 2, 3, 4, 5])
    goal = max(mission["wave"] + SPARE_WAVES, draws.between(5, 7))
    if draws.chance(25):
        mission["onslaught_wave"] = goal - 1
    elif draws.chance(20):
        mission["turned"] = {stock.roles["civilian"]: TURNED}
    return {"wave": goal}


def _hunt(draws: Draws, stock: Stock, mission: Entry) -> Entry:
    mission["wave"] = draws.between(1, 3)
    return {"killed": 5 * draws.between(6, 22)}


def _survey(draws: Draws, stock: Stock, mission: Entry) -> Entry:
    return {"explored": True}


def _search(draws: Draws, stock: Stock, mission: Entry) -> Entry:
    notable, place = stock.roles["notable"], draws.between(10, 20)
    mission["placed"] = {notable: place}
    if draws.chance(40):
        return {"rescued": notable}
    wanted = stock.roles[draws.one_of(["lab", "transport"])]
    mission["placed"][wanted] = place - draws.between(1, 4)
    return {"prepared": [{"count": 1, "of": [wanted]}], "rescued": notable}


def _clinic(draws: Draws, stock: Stock, mission: Entry) -> Entry:
    if draws.chance(50):
        mission["explored"] = [stock.roles["lab"]]
        return {"medical_uses": draws.between(4, 7)}
    mission["prepared"] = [stock.roles["lab"], stock.roles["cure"]]
    return {"cured": draws.between(4, 7)}


# Each returns a goal, and writes the rules that go with it into the mission.
GOALS: dict[str, Callable[[Draws, Stock, Entry], Entry]] = {
    "rescue": _rescue,
    "build": _build,
    "shelter": _shelter,
    "siege": _siege,
    "hunt": _hunt,
    "survey": _survey,
    "search": _search,
    "clinic": _clinic,
}


def draw_mission(draws: Draws, stock: Stock, kind: str) -> Entry:
    mission: Entry = {"title": mission_title(draws), "goal": {}, "wave": 1 + draws.chance(30)}
    mission["goal"] = goal = GOALS[kind](draws, stock, mission)
    if draws.chance(30):
        mission["enemies_in_deck"] = draws.between(2, 4 if mission["wave"] > 1 else 5)
    if draws.chance(30):
        mission["enemies_in_area"] = [1] * draws.between(0, 3) + [2] * draws.between(1, 3)
        if mission.get("enemies_in_deck", 1) > (left := stock.enemies - len(mission["enemies_in_area"])):
            mission["enemies_in_deck"] = left
    if draws.chance(15):
        mission["pick_explored"] = draws.between(1, 3)
    if draws.chance(40 if kind == "hunt" else 10):
        mission["pick_weapons"] = 1
    if kind in ("rescue", "build", "shelter", "search", "clinic") and draws.chance(30 if kind == "clinic" else 10):
        mission["last_wave"] = mission["wave"] + draws.between(SPARE_WAVES + 1, 7)
    if "saved" in goal and draws.chance(20):
        mission["saves_at_once"] = draws.between(1, 2)
    if draws.chance(20 if "saved" in goal else 8):
        mission["saving_retrieves"] = False
    _move_cards(draws, stock, mission)
    return mission


def _move_cards(draws: Draws, stock: Stock, mission: Entry) -> None:
    """Only cards without a role, and none that a goal of prepared cards might need or start with."""
    if draws.chance(15):
        key, most = "explored", 4
    elif "prepared" in mission["goal"] or "saving_destroys_weapon" in mission or draws.chance(65):
        return
    else:
        key, most = draws.one_of([("banned", 9), ("banned", 9), ("without", 3), ("prepared", 1)])
    names = [name for name in stock.spare if key != "prepared" or stock.cards[name]["type"] != "maneuver"]
    mission[key] = mission.get(key, []) + draws.some_of(names, draws.between(1, most))
