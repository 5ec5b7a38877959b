"""The names of actions."""

from typing import NamedTuple

from moondeck.authoring import NOBODY, handles
from ...common.rules.actions import ARM, ATTACK, BY_FACE, CHOOSE, EXPLORE, LEG, PREPARE, RETRIEVE, TARGET, USE
from ...common.rules.task_kinds import CardQuestion, WordQuestion
from ...common.rules.tasks import top
from ...common.text.action_names import COMMON_VERBS, COMMON_WORDS, enemy_name, open_question, which_use
from ...common.text.cards import that_hold
from ..content.catalog import ColdCatalog
from ..content.options import Options
from ..content.sizes import CARD_FACES
from ..content.tables import UNREVEALED, ColdTables
from ..rules.actions import CHARACTER, COMPANION, DISCARD, ENDURE, GIVE, LEAVE, RAID, SCOUT_JOINT, SEAT, TRAVEL, ZOMBIE
from ..rules.helping import only_asks_consent
from ..rules.state import ColdState, Zombie
from ..rules.task_kinds import ColdCardQuestion, ColdEnemyQuestion, is_card_question, is_enemy_question


class Narrator(NamedTuple):
    """The tables, with the names that they leave out."""

    tables: ColdTables
    catalog: ColdCatalog
    options: Options


WOUNDS = {ARM: "arm", LEG: "leg", COMPANION: "companion"}
_WORDS = COMMON_WORDS | {
    EXPLORE: "scout",
    SCOUT_JOINT: "scout the joint deck",
    DISCARD: "discard a card",
    GIVE: "give",
    TRAVEL: "travel",
    LEAVE: "leave",
    RAID: "raid",
    ENDURE: "endure the cold",
}
_VERBS = COMMON_VERBS | {
    ColdEnemyQuestion.KILL: "kill",
    ColdEnemyQuestion.DISCARD: "discard",
    ColdEnemyQuestion.REMOVE: "remove",
    ColdEnemyQuestion.DELAY: "delay",
    ColdEnemyQuestion.REVEAL: "resolve",
    ColdCardQuestion.RECALL: "take",
    ColdCardQuestion.FETCH: "take",
    ColdCardQuestion.EXCHANGE: "exchange",
    ColdCardQuestion.LOSE: "discard",
    ColdCardQuestion.SCATTER: "lose",
    ColdCardQuestion.RAID: "raid",
    ColdCardQuestion.COLD: "give up",
    ColdCardQuestion.BLIZZARD: "lose",
    ColdCardQuestion.CARRY: "carry",
    ColdCardQuestion.CARRY_PREPARED: "carry",
    ColdCardQuestion.TAKE_BACK: "take back",
    ColdCardQuestion.GIVE_UP: "give up",
    ColdCardQuestion.KILL_DISCARDED: "kill",
    ColdCardQuestion.REMOVE_DISCARDED: "remove",
    ColdCardQuestion.ROUSE: "rouse",
    ColdCardQuestion.WAKE: "rouse",
    ColdCardQuestion.DISMISS: "replace",
}
handles(is_enemy_question, is_card_question)(_VERBS)
_SECOND_CHOICES: dict[tuple[int, int], str] = {
    (NOBODY, CHOOSE): "retrieve {} (joint)",
    (CardQuestion.RETRIEVE, RETRIEVE): "retrieve {} (joint)",
    (ColdCardQuestion.BLIZZARD, PREPARE): "lose {} (prepared)",
}


def action_name(s: ColdState, narrator: Narrator, action: int) -> str:
    catalog, kind = narrator.catalog, open_question(s)
    asks_card = is_card_question(kind)
    if action in WOUNDS:
        return f"{'heal' if kind == WordQuestion.HEAL else 'wound'} {WOUNDS[action]}"
    if action in _WORDS:
        return _WORDS[action]
    if action < BY_FACE:
        return _against_zombie(s, catalog, kind, action)
    if action >= CHARACTER:
        names = dict(enumerate(catalog.characters))
        return f"recruit {names.get(action - CHARACTER, f'character {action - CHARACTER}')}"
    if action >= ZOMBIE:
        face = CARD_FACES + action - ZOMBIE
        return f"{_VERBS[kind] if asks_card else 'choose'} {catalog.names.get(face, f'card {face}')}"
    if action == SEAT and only_asks_consent(s):
        return f"let {catalog.names[s.seats[s.core.player].faces[top(s).card]]} take effect"
    if action >= SEAT:
        seat = (s.core.player + action - SEAT) % narrator.options.players
        return "for yourself" if action == SEAT else f"for player {seat}"
    block, face = divmod(action - BY_FACE, CARD_FACES)
    name = catalog.names.get(face, f"card {face}")
    if (kind, block) in _SECOND_CHOICES:
        return _SECOND_CHOICES[kind, block].format(name)
    if block >= USE:
        return f"use {name}{_plainer(which_use(catalog, name, block - USE))}"
    if kind == CardQuestion.SAVE and block == CHOOSE and list(catalog.missions.values())[s.mission].goal.stashed:
        return f"stash {name}"
    return f"{('play', 'retrieve', 'prepare', _VERBS[kind] if asks_card else 'choose')[block]} {name}"


def _plainer(use: str) -> str:
    """What `which_use` says in the words of packs, in this game's own."""
    words = {"lethal": "kill", "bashing": "discard zombies", "discard": "discard it"}
    words |= {"kill_discarded": "kill in a discard pile"}
    return use and f" ({', '.join(words.get(word, word) for word in use.strip(' ()').split(', '))})"


def _against_zombie(s: ColdState, catalog: ColdCatalog, kind: int, action: int) -> str:
    owner = s.seats[s.core.player if kind == NOBODY else top(s).on]
    if action < TARGET:
        return f"let {enemy_name(owner, catalog, action - ATTACK, 'zombie card', condition_of)} attack"
    verb = "pay off" if kind == NOBODY else _VERBS[kind] if is_enemy_question(kind) else "target"
    return f"{verb} {enemy_name(owner, catalog, action - TARGET, 'zombie card', condition_of)}"


def condition_of(zombie: Zombie) -> str:
    facts = {
        f"{zombie.down} down": zombie.down,
        f"{zombie.discarded} discarded": zombie.discarded,
        "delayed": zombie.delayed,
        "unresolved": zombie.keywords & UNREVEALED,
    }
    return ", ".join(that_hold(facts))
