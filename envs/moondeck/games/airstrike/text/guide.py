"""What a person who plays is told, beyond the picture."""

from moondeck.authoring import NOBODY, PASS, Guide, Notices, one_of
from moondeck.pictures import Button, Chip, Chips, Emblem, Floor, Token, Track
from ..content.catalog import catalog
from ..content.sizes import CORNERS, DEATHS_TO_LOSE, HEROES, SAFE_HEROES
from ..content.tables import Moment, Tables
from ..rules import figures, sides
from ..rules.actions import ACTIONS, Move
from ..rules.events import EventKind
from ..rules.questions import kind_in_question
from ..rules.state import State, TaskKind, members
from . import rulebook
from .cards import card_words
from .names import hero_name, listed, names
from .prompts import passing

_stands_out = one_of(
    *(EventKind.STRIKES_BUILDING, EventKind.STRIKES_CENTRE, EventKind.HERO_DIES),
    *(EventKind.PLACES_FLARE, EventKind.TAKEN_OVER),
)


def _notices(s: State, t: Tables, seat: int) -> Notices:
    kind, for_heroes = kind_in_question(s, t), sides.side_of(t, seat) == HEROES
    name = "" if kind == NOBODY else names("cards")[kind]
    frail = [hero_name(s, hero) for hero in members(s.standing) if figures.health_left(s, t, hero) == 1]
    lit = s.flares.bit_count() == len(CORNERS)
    helps_heroes = {f"All flares are placed: the heroes win once {SAFE_HEROES} stand on the centre board.": lit}
    helps_zombies = {
        f"The next wound kills {listed(frail, 'or')}.": frail,
        "One more dead hero wins the game for the zombies.": s.deaths == DEATHS_TO_LOSE - 1,
        "This is the last turn.": s.turn == 1,
    }
    return {
        **({f"{name}: {card_words(catalog().cards[name])}": "card"} if name else {}),
        **{words: "good" if for_heroes else "bad" for words, holds in helps_heroes.items() if holds},
        **{words: "bad" if for_heroes else "good" for words, holds in helps_zombies.items() if holds},
    }


def _caution(s: State, t: Tables, action: int) -> str:
    question, hero = s.task.kind, s.task.hero
    if hero == NOBODY or sides.side_of(t, s.core.player) != HEROES:
        return ""
    name, frail = hero_name(s, hero), figures.health_left(s, t, hero) == 1
    if action == PASS and question == TaskKind.NEW_HERO:
        return f"No hero will ever take the place of {name}."
    if action == PASS and frail and question == TaskKind.WINDOW and s.moment == Moment.WOUND:
        return f"Unless it is prevented, this wound kills {name}."
    if ACTIONS[action][0] == Move.YES and frail and question == TaskKind.FIGHT_THROUGH:
        return f"Losing this fight would kill {name}."
    return ""


GUIDE = Guide(
    summary="Heroes against zombies on a town's map, with dice and hidden cards: light four flares before time is up.",
    rules=rulebook.rules,
    legend=[
        (Token("blue", "Ja"), "A hero, by the first letters of the name."),
        (Token("lime", icon="zombie", badge="2"), "Zombies, and how many. Dimmed ones have moved, or cannot."),
        (Token("red", icon="zombie"), "A Zombie Hero."),
        (Token("gold", "?"), "A face-down counter. A hero who reveals it may find a flare."),
        (Token("white", icon="flare", dimmed=True), "A corner that needs a flare. It turns gold once it has one."),
        (Emblem("pit", "red"), "A spawning pit, where new zombies appear."),
        (Chips((Chip("Gym 4-6"),)), "A building, with its numbers in the roll for a Random Building."),
        (Floor("red", icon="rubble", dark=True), "Ruins, which nobody can enter. A gap in a wall is a door."),
        (Button("7", "red"), "A turn that begins with an airstrike."),
        (Track("heart", ("red", "")), "A hero's health. A grey heart is a wound."),
    ],
    pass_name=lambda s, t: passing(s).capitalize(),
    notices=_notices,
    caution=_caution,
    stands_out=lambda t, event: _stands_out(event.kind),
)
