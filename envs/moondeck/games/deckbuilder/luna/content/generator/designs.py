"""The kinds of card that a set is drawn from.

A *use* is written as `form:effect`. Its form says when it acts and what it costs, and is a key of `FORMS`. A third
part gives its least amount. A use or a design that is listed twice is twice as likely.

No card loops for free, because of how these are built. Within a turn a card only moves on: from the area deck or the
hand, through play, to the discard pile or the destroyed pile. The one way back is the form `bury`, and no buried card
explores, retrieves, saves, prepares or reacts, so it never pays for its own return.
"""

from typing import NamedTuple


class Form(NamedTuple):
    when: str
    cost: str
    percent: int  # of the effect's power that it is worth in this form
    repeats: bool  # so its amount stays small


FORMS = {
    "play": Form("used", "none", 105, True),
    "discard": Form("used", "discard", 100, False),
    "destroy": Form("used", "destroy", 75, False),
    "bury": Form("used", "bury", 75, False),
    "card": Form("used", "card", 100, True),
    "ammo": Form("used", "ammo", 75, True),
    "free": Form("used", "none", 210, True),
    "prepared": Form("prepared", "none", 60, True),
    "weapon": Form("weapon_prepared", "none", 160, True),
    "trap": Form("trap_prepared", "none", 125, True),
    "saving": Form("saving", "none", 150, True),
    "always": Form("always", "none", 100, False),
    "shatter": Form("wounded", "destroy", 85, False),
    "parry": Form("wounded", "discard", 160, False),
    "action": Form("used", "none", 100, False),  # of an effect that uses itself up
}
# By effect and amount: the power of one use, in tenths of a card paid. They are set by the game's own cards.
# The first amounts are drawn most often.
POWER: dict[str, dict[int | str, int]] = {
    "lethal": {1: 17, 2: 26, 3: 33, 4: 37, 5: 40, 6: 42},
    "bashing": {1: 11, 2: 17, 3: 22, 4: 26, 5: 30, 6: 33},
    "suppression": {1: 12, 2: 18, 3: 22, 4: 25, 5: 28, 6: 30},
    "discard_enemy": {1: 14, 2: 28},
    "kill_enemy": {1: 35, 2: 58},
    "ram": {1: 42},
    "kill_all": {1: 62},
    "cure": {1: 38, 2: 60},
    "heal": {1: 18, 2: 28},
    "prevent": {1: 14, 2: 24, 3: 30},
    "explore": {1: 12, 2: 18, 3: 24},
    "retrieve": {1: 21, 2: 33},
    "prepare": {1: 22, 2: 30, "any": 38},
    "save": {"any": 21, 3: 19, 2: 17},
    "recover": {1: 30},
    "become_ammo": {1: 16},
    "aim": {1: 38, 2: 55},
    "free_persons": {1: 30},
}


class Design(NamedTuple):
    type: str
    first: list[str]  # one of these is its use
    second: list[str]  # and it may have one of these too
    saves: tuple[int, ...] = (0,)


def _design(kind: str, first: str, second: str = "", saves: tuple[int, ...] = (0,)) -> Design:
    return Design(kind, first.split(), second.split(), saves)


_TRAP = _design("trap", "discard:lethal discard:lethal discard:lethal:2 discard:bashing:3", "prepared:suppression")
_GUN = _design("firearm", "ammo:lethal", "discard:lethal destroy:lethal ammo:suppression prepared:bashing")
_VOLUNTEER = _design("person", "discard:explore discard:lethal discard:bashing prepared:explore", saves=(0, 1, 1))
THEMES = {
    "traps": [
        _TRAP,
        _TRAP,
        _TRAP,
        _design("trap", "discard:suppression discard:discard_enemy discard:kill_enemy"),
        _design("trap", "destroy:kill_all destroy:kill_all destroy:lethal:3 destroy:kill_enemy"),
        _design("training", "trap:lethal trap:lethal trap:bashing trap:suppression trap:explore"),
        _design("equipment", "destroy:prepare discard:prepare"),
    ],
    "firearms": [
        _GUN,
        _GUN,
        _GUN,
        _design("firearm", "discard:lethal discard:lethal ammo:discard_enemy"),
        _design("supply", "action:become_ammo"),
        _design("training", "always:aim"),
        _design("training", "weapon:lethal weapon:lethal weapon:bashing weapon:suppression"),
    ],
    "rescue": [
        _VOLUNTEER,
        _VOLUNTEER,
        _design("person", "", saves=(1, 2, 2)),
        _design("maneuver", "play:save play:retrieve"),
        _design("vehicle", "destroy:save card:save", "prepared:discard_enemy"),
        _design("facility", "saving:heal saving:heal saving:lethal saving:suppression saving:explore saving:retrieve"),
        _design("facility", "always:free_persons"),
        _design("trap", "discard:lethal discard:lethal discard:bashing"),
    ],
    "suppression": [
        _design("person", "discard:suppression"),
        _design("trap", "discard:suppression:3"),
        _design("maneuver", "play:suppression play:suppression play:bashing play:discard_enemy"),
        _design("facility", "free:suppression free:bashing"),
        _design("thrown", "discard:bashing:3 discard:bashing discard:discard_enemy", "prepared:suppression"),
        _design("melee", "discard:bashing card:bashing", "prepared:bashing"),
        _design("equipment", "bury:suppression bury:suppression bury:bashing"),
    ],
}
PER_PERSON_THEME = "rescue"  # its traps count your persons
COMMON = [
    _design("melee", "card:lethal"),
    _design("melee", "discard:lethal card:lethal", "prepared:lethal"),
    _design("thrown", "discard:lethal:2 destroy:lethal:3"),
    _GUN,
    _design("animal", "discard:lethal discard:lethal discard:discard_enemy discard:explore"),
    _design("armor", "shatter:prevent"),
    _design("maneuver", "play:retrieve play:retrieve play:explore play:lethal play:heal play:prepare"),
    _design("vehicle", "discard:discard_enemy discard:bashing", "prepared:discard_enemy"),
    _design("equipment", "card:explore card:heal discard:retrieve free:explore"),
]
# A card of a theme, or a common one, may also react to being prepared.
RIDERS = ["prepared:" + effect for effect in ("lethal", "bashing", "suppression", "explore", "heal", "discard_enemy")]
# Every set has one card of each of these, for its characters to start with and its missions to name.
ROLES = {
    "evacuation": _design("maneuver", "play:save"),
    "civilian": _design("person", "", saves=(1,)),
    "dodge": _design("maneuver", "play:discard_enemy " * 5 + "play:bashing"),
    "notable": _design("person", "", saves=(2, 3, 3, 4)),
    "lab": _design("facility", "action:recover"),
    "cure": _design("medical", "destroy:cure"),
    "shot": _design("medical", "shatter:prevent"),
    "kit": _design("medical", "destroy:heal"),
    "rations": _design("equipment", "bury:heal"),
    "transport": _design("vehicle", "discard:ram discard:ram discard:kill_enemy"),
    "blade": _design("melee", "card:lethal card:lethal discard:lethal"),
    "heavy": _design("melee", "discard:lethal:4"),
    "barrier": _design("trap", "discard:suppression:4"),
}
# Only the split "test-novel" has these pairs of cost and effect. The others have each cost, and each effect.
NOVEL = [
    _design("equipment", "bury:lethal"),
    _design("firearm", "ammo:bashing"),
    _design("firearm", "ammo:kill_enemy"),
    _design("equipment", "card:suppression"),
    _design("melee", "card:discard_enemy"),
    _design("person", "discard:heal"),
    _design("vehicle", "discard:save"),
    _design("equipment", "destroy:explore"),
    _design("armor", "parry:prevent"),
]
