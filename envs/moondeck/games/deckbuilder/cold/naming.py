"""The names of actions."""

from typing import NamedTuple

from moondeck.games.deckbuilder import naming as shared
from moondeck.games.deckbuilder import state as numbers
from moondeck.games.deckbuilder.cold import state
from moondeck.games.deckbuilder.cold.content.catalog import ColdCatalog
from moondeck.games.deckbuilder.cold.helping import only_asks_consent
from moondeck.games.deckbuilder.cold.options import Options
from moondeck.games.deckbuilder.cold.state import ColdSeat, ColdState
from moondeck.games.deckbuilder.cold.tables import CARD_FACES, UNREVEALED, ColdTables
from moondeck.games.deckbuilder.frames import top
from moondeck.games.deckbuilder.naming import which_use
from moondeck.games.deckbuilder.state import Enemy
from moondeck.games.deckbuilder.tables import ASKS_CARD, ASKS_WORD, Task


class Narrator(NamedTuple):
    """The tables, with the names that they leave out."""

    tables: ColdTables
    catalog: ColdCatalog
    options: Options


WOUNDS = {numbers.ARM: "arm", numbers.LEG: "leg", state.COMPANION: "companion"}
_WORDS = shared.WORDS | {
    numbers.EXPLORE: "scout",
    state.SCOUT_JOINT: "scout the joint deck",
    state.DISCARD: "discard a card",
    state.GIVE: "give",
    state.TRAVEL: "travel",
    state.LEAVE: "leave",
    state.RAID: "raid",
    state.ENDURE: "endure the cold",
}
_VERBS = shared.VERBS | {
    Task.LETHAL: "kill",
    Task.BASHING: "discard",
    Task.REMOVE: "remove",
    Task.DELAY: "delay",
    Task.REVEAL: "resolve",
    Task.RECALL: "take",
    Task.FETCH: "take",
    Task.EXCHANGE: "exchange",
    Task.LOSE: "discard",
    Task.SCATTER: "lose",
    Task.RAID: "raid",
    Task.COLD: "give up",
    Task.BLIZZARD: "lose",
    Task.CARRY: "carry",
    Task.TAKE_BACK: "take back",
    Task.GIVE_UP: "give up",
    Task.KILL_DISCARDED: "kill",
    Task.REMOVE_DISCARDED: "remove",
    Task.ROUSE: "rouse",
    Task.WAKE: "rouse",
    Task.DISMISS: "replace",
}
_SECOND_CHOICES: dict[tuple[int | None, int], str] = {
    (None, numbers.CHOOSE): "retrieve {} (joint)",
    (Task.RETRIEVE, numbers.RETRIEVE): "retrieve {} (joint)",
    (Task.BLIZZARD, numbers.PREPARE): "lose {} (prepared)",
}


def action_name(s: ColdState, narrator: Narrator, action: int) -> str:
    catalog, task = narrator.catalog, top(s).task if s.depth else None
    asks_card = task is not None and ASKS_CARD <= task < ASKS_WORD
    if action in WOUNDS:
        return f"{'heal' if task == Task.HEAL else 'wound'} {WOUNDS[action]}"
    if action in _WORDS:
        return _WORDS[action]
    if action < numbers.BY_FACE:
        return _against_zombie(s, catalog, task, action)
    if action >= state.CHARACTER:
        names = dict(enumerate(catalog.characters))
        return f"recruit {names.get(action - state.CHARACTER, f'character {action - state.CHARACTER}')}"
    if action >= state.ZOMBIE:
        face = CARD_FACES + action - state.ZOMBIE
        return f"{_VERBS[task] if asks_card else 'choose'} {catalog.names.get(face, f'card {face}')}"
    if action == state.SEAT and only_asks_consent(s):
        return f"let {catalog.names[s.seats[s.core.player].faces[top(s).card]]} take effect"
    if action >= state.SEAT:
        seat = (s.core.player + action - state.SEAT) % narrator.options.players
        return "for yourself" if action == state.SEAT else f"for player {seat}"
    block, face = divmod(action - numbers.BY_FACE, CARD_FACES)
    name = catalog.names.get(face, f"card {face}")
    if (task, block) in _SECOND_CHOICES:
        return _SECOND_CHOICES[task, block].format(name)
    if block >= numbers.USE:
        return f"use {name}{_plainer(which_use(catalog, name, block - numbers.USE))}"
    if task == Task.SAVE and block == numbers.CHOOSE and list(catalog.missions.values())[s.mission].goal.stashed:
        return f"stash {name}"
    return f"{('play', 'retrieve', 'prepare', _VERBS[task] if asks_card else 'choose')[block]} {name}"


def _plainer(use: str) -> str:
    """In this game's own terms."""
    words = {
        "lethal": "kill",
        "bashing": "discard zombies",
        "kill_discarded": "kill in a discard pile",
        "discard": "discard it",
    }
    return use and f" ({', '.join(words.get(word, word) for word in use.strip(' ()').split(', '))})"


def _against_zombie(s: ColdState, catalog: ColdCatalog, task: int | None, action: int) -> str:
    owner = s.seats[s.core.player if task is None else top(s).on]
    if action < numbers.TARGET:
        return f"let {zombie_name(owner, catalog, action - numbers.ATTACK)} attack"
    verb = "pay off" if task is None else _VERBS[task] if task < ASKS_CARD else "target"
    return f"{verb} {zombie_name(owner, catalog, action - numbers.TARGET)}"


def condition_of(zombie: Enemy) -> str:
    facts = {
        f"{zombie.lethal} down": zombie.lethal,
        f"{zombie.bashing} discarded": zombie.bashing,
        "delayed": zombie.held,
        "unresolved": zombie.keywords & UNREVEALED,
    }
    return ", ".join(text for text, holds in facts.items() if holds)


def zombies_of(p: ColdSeat) -> list[Enemy]:
    return [p.enemies[place] for place in range(p.enemy_count)]


def zombie_name(p: ColdSeat, catalog: ColdCatalog, place: int) -> str:
    """With its condition where that is needed to tell it from another."""
    if place >= p.enemy_count:
        return f"zombie card {place + 1}"
    face, condition = p.faces[p.enemies[place].slot], condition_of(p.enemies[place])
    told_apart = condition and any(
        p.faces[each.slot] == face and condition_of(each) != condition for each in zombies_of(p)
    )
    return f"{catalog.names[face]} ({condition})" if told_apart else catalog.names[face]
