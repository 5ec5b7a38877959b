"""The names of actions."""

from typing import NamedTuple

from moondeck.authoring import NOBODY, handles
from ...common.rules.actions import ARM, ATTACK, BY_FACE, CHOOSE, EXPLORE, LEG, PREPARE, RETRIEVE, TARGET, USE
from ...common.rules.tasks import CardQuestion, EnemyQuestion, WordQuestion, top
from ...common.text import COMMON_PHRASES, COMMON_WORDS, enemy_name, open_question, that_hold, which_use
from ..content.catalog import ColdCatalog
from ..content.options import Options
from ..content.tables import CARD_FACES, UNREVEALED, ColdTables
from ..rules import players, task_kinds
from ..rules.actions import CHARACTER, COMPANION, DISCARD, ENDURE, GIVE, LEAVE, RAID, SCOUT_JOINT, SEAT, TRAVEL, ZOMBIE
from ..rules.state import ColdState, Zombie
from ..rules.task_kinds import QUESTIONS, ColdCardQuestion, ColdEnemyQuestion, PlayerQuestion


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
PHRASES = COMMON_PHRASES | {
    ColdEnemyQuestion.KILL: ("kill", "kill a zombie"),
    ColdEnemyQuestion.DISCARD: ("discard", "discard a zombie"),
    EnemyQuestion.DISCARD_ENEMY: ("discard", "discard a zombie card"),
    EnemyQuestion.KILL_ENEMY: ("kill", "kill a zombie card"),
    EnemyQuestion.RAM: ("kill", "kill a zombie card, which discards the others"),
    EnemyQuestion.CURE: ("cure", "cure a zombie card"),
    ColdEnemyQuestion.REMOVE: ("remove", "remove a zombie"),
    ColdEnemyQuestion.DELAY: ("delay", "delay a zombie card"),
    ColdEnemyQuestion.REVEAL: ("resolve", "choose the revealed zombie card to resolve next"),
    CardQuestion.RETRIEVE: ("retrieve", "retrieve a scouted card for free"),
    CardQuestion.RECOVER: ("recover", "move a destroyed card to the discard pile"),
    CardQuestion.PAY: ("pay", "discard a card from the hand"),
    CardQuestion.PICK_EXPLORED: ("pick", "pick a card to start scouted"),
    WordQuestion.EXPLORE: ("", "scout"),
    ColdCardQuestion.RECALL: ("take", "take a card from the discard pile"),
    ColdCardQuestion.FETCH: ("take", "take a card from the area deck"),
    ColdCardQuestion.EXCHANGE: ("exchange", "exchange one of your scouted cards for it"),
    ColdCardQuestion.LOSE: ("discard", "discard a prepared card"),
    ColdCardQuestion.SCATTER: ("lose", "shuffle a scouted card into the area deck"),
    ColdCardQuestion.RAID: ("raid", "choose the facility to raid"),
    ColdCardQuestion.COLD: ("give up", "give up a prepared card to the cold, or take a wound"),
    ColdCardQuestion.BLIZZARD: ("lose", "choose the card in play that the blizzard takes"),
    ColdCardQuestion.CARRY: ("carry", "carry a card over to this mission"),
    ColdCardQuestion.CARRY_PREPARED: ("carry", "carry a card over to this mission"),
    ColdCardQuestion.TAKE_BACK: ("take back", "take a card back from the Trash Pile"),
    ColdCardQuestion.GIVE_UP: ("give up", "give up an expansion card of the area deck"),
    ColdCardQuestion.KILL_DISCARDED: ("kill", "kill a zombie in the discard pile"),
    ColdCardQuestion.REMOVE_DISCARDED: ("remove", "remove a zombie from the discard pile"),
    ColdCardQuestion.ROUSE: ("rouse", "put a card of the zombie pile into play"),
    ColdCardQuestion.WAKE: ("rouse", "put a zombie card of the discard pile into play"),
    ColdCardQuestion.DISMISS: ("replace", "choose the special zombie card that it replaces"),
    PlayerQuestion.WHOM: ("", "choose the player that it is for"),
    PlayerQuestion.RECRUIT: ("", "choose a new character"),
}
handles(QUESTIONS)(PHRASES)
_VERBS = {kind: verb for kind, (verb, _) in PHRASES.items()}
_SECOND_CHOICES: dict[tuple[int, int], str] = {
    (NOBODY, CHOOSE): "retrieve {} (joint)",
    (CardQuestion.RETRIEVE, RETRIEVE): "retrieve {} (joint)",
    (ColdCardQuestion.BLIZZARD, PREPARE): "lose {} (prepared)",
}


def action_name(s: ColdState, narrator: Narrator, action: int) -> str:
    catalog, kind = narrator.catalog, open_question(s)
    asks_card = task_kinds.is_card_question(kind)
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
    if action == SEAT and players.only_asks_consent(s):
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
    verb = "pay off" if kind == NOBODY else _VERBS[kind] if task_kinds.is_enemy_question(kind) else "target"
    return f"{verb} {enemy_name(owner, catalog, action - TARGET, 'zombie card', condition_of)}"


def condition_of(zombie: Zombie) -> str:
    facts = {
        f"{zombie.down} down": zombie.down,
        f"{zombie.discarded} discarded": zombie.discarded,
        "delayed": zombie.delayed,
        "unresolved": zombie.keywords & UNREVEALED,
    }
    return ", ".join(that_hold(facts))
