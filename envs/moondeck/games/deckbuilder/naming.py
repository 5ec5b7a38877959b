"""The names of actions, and the sentences for events."""

from moondeck.authoring import PASS, Event
from moondeck.games.deckbuilder import state
from moondeck.games.deckbuilder.content.catalog import Catalog
from moondeck.games.deckbuilder.frames import top
from moondeck.games.deckbuilder.state import Enemy, Happening, Seat, State
from moondeck.games.deckbuilder.tables import OF_LEVEL, Task
from moondeck.games.deckbuilder.wording import counted

WORDS = {
    PASS: "pass",
    state.EXPLORE: "explore",
    state.ARM: "arm",
    state.LEG: "leg",
    state.TOP: "put on top",
    state.BOTTOM: "put on bottom",
    state.COUNT_SAVED: "count as saved",
    state.TAKE_TOP: "take the top card",
}
VERBS: dict[int | None, str] = {
    Task.LETHAL: "hit",
    Task.BASHING: "bash",
    Task.DISCARD_ENEMY: "discard",
    Task.KILL_ENEMY: "kill",
    Task.RAM: "kill",
    Task.CURE: "cure",
    Task.SAVE: "save",
    Task.RETRIEVE: "retrieve",
    Task.RECOVER: "recover",
    Task.PREPARE: "prepare",
    Task.LOAD: "load",
    Task.BECOME_AMMO: "put under",
    Task.PAY: "pay",
    Task.SPEND_AMMO: "spend",
    Task.GUARD: "use",
    Task.DESTROY_WEAPON: "destroy",
    Task.DESTROY_DISCARD: "destroy",
    Task.PICK_EXPLORED: "pick",
    Task.PICK_WEAPON: "pick",
}


def action_name(s: State, catalog: Catalog, action: int) -> str:
    p, task = s.seats[s.core.player], top(s).task if s.depth else None
    if action in (state.ARM, state.LEG):
        return f"{'heal' if task == Task.HEAL else 'wound'} {WORDS[action]}"
    if action < state.SUPPRESS:
        return WORDS[action]
    if action < state.ATTACK:
        cards = p.discard & p.sorts[OF_LEVEL + action - state.SUPPRESS]
        slot = (cards & -cards).bit_length() - 1
        return f"suppress {catalog.names[p.faces[slot]] if cards else f'level {action - state.SUPPRESS + 1}'}"
    if action < state.TARGET:
        return f"let {_enemy_name(p, catalog, action - state.ATTACK)} attack"
    if action < state.BY_FACE:
        verb = VERBS[task] if task is not None and task < Task.SAVE else "target"
        return f"{verb} {_enemy_name(p, catalog, action - state.TARGET)}"
    return _card_action_name(catalog, task, action)


def _card_action_name(catalog: Catalog, task: int | None, action: int) -> str:
    block, face = divmod(action - state.BY_FACE, catalog.CARD_FACES)
    name = catalog.names.get(face, f"card {face}")
    if block >= state.USE:
        return f"use {name}{which_use(catalog, name, block - state.USE)}"
    asks_card = task is not None and Task.SAVE <= task < Task.HEAL
    return f"{('play', 'retrieve', 'prepare', VERBS[task] if asks_card else 'choose')[block]} {name}"


def which_use(catalog: Catalog, name: str, number: int) -> str:
    """Nothing for a card with one use; else what sets this one apart."""
    abilities = catalog.cards[name].abilities if name in catalog.cards else []
    if number >= len(abilities) or abilities[number].when != "used":
        return f" (ability {number + 1})"
    uses, own = [each for each in abilities if each.when == "used"], abilities[number]
    if len(uses) == 1:
        return ""
    if len({each.effect for each in uses}) == len(uses):
        return f" ({own.effect})"
    return f" ({own.cost})" if len({each.effect for each in uses}) == 1 else f" ({own.effect}, {own.cost})"


def condition_of(enemy: Enemy) -> str:
    parts = {f"{enemy.lethal} lethal": enemy.lethal, f"{enemy.bashing} bashing": enemy.bashing}
    return ", ".join([text for text, amount in parts.items() if amount] + ["attacked"] * enemy.held)


def _enemy_name(p: Seat, catalog: Catalog, place: int) -> str:
    """With its damage where that is needed to tell it from another."""
    if place >= p.enemy_count:
        return f"enemy {place + 1}"
    enemy = p.enemies[place]
    face, condition = p.faces[enemy.slot], condition_of(enemy)
    namesakes = [p.enemies[at] for at in range(p.enemy_count) if p.faces[p.enemies[at].slot] == face]
    told_apart = condition and any(condition_of(other) != condition for other in namesakes)
    return f"{catalog.names[face]} ({condition})" if told_apart else catalog.names[face]


_SENTENCES = {
    Happening.TURN: "Turn {first} begins.",
    Happening.DREW: "You draw {card}.",
    Happening.SHORT_PILE: "The Dark Legion pile has run short.",
    Happening.SHUFFLED: "The discard pile is shuffled into a draw deck of {first}.",
    Happening.PLAYED: "You play {card}.",
    Happening.DEPLOYED: "You put {card} into play, unprepared.",
    Happening.PAID: "You pay with {card}.",
    Happening.EXPLORED: "{card} is explored.",
    Happening.AMBUSHED: "The area deck turns up {card}, which enters play.",
    Happening.PREPARED: "{card} is prepared.",
    Happening.LOADED: "{card} goes under {other} as ammunition.",
    Happening.USED: "You use {card}.",
    Happening.REACTED: "{card} reacts.",
    Happening.SPENT_AMMO: "{other} spends {card} as ammunition.",
    Happening.UNLOADED: "The {first} ammunition under {card} is discarded.",
    Happening.DISCARDED: "{card} is discarded.",
    Happening.DESTROYED: "{card} is destroyed.",
    Happening.RECOVERED: "{card} moves from the destroyed pile to the discard pile.",
    Happening.HIT: "1 lethal damage to {card}.",
    Happening.BASHED: "1 bashing damage to {card}.",
    Happening.KILLED: "Killed: {card}, back to the Dark Legion pile.",
    Happening.DRIVEN_OFF: "Driven off: {card}, to the discard pile.",
    Happening.CURED: "Cured: {card}, now a prepared Cured Civilian.",
    Happening.SUPPRESSION: "You gain {first} suppression, and have {second}.",
    Happening.SUPPRESSED: "Suppressed: {card}, back to the Dark Legion pile. You have {first} suppression left.",
    Happening.ATTACKED: "You are attacked by {card}, and deal 1 lethal damage back.",
    Happening.PREVENTED: "The wound is prevented.",
    Happening.WOUNDED: "Your {word} is wounded.",
    Happening.HEALED: "Your {word} is healed.",
    Happening.COUNTED: "You count {first} as saved, which makes {second}.",
}


def sentence(catalog: Catalog, event: Event) -> str:
    card, first, second = catalog.names[event.subject], event.source, event.target
    match event.kind:
        case Happening.STARTED:
            return f"Mission {list(catalog.missions)[first]} begins, with the {list(catalog.characters)[second]}."
        case Happening.WAVE:
            return f"Wave {first} adds {counted(second, 'enemy', 'enemies')} to the discard pile."
        case Happening.RETRIEVED:
            return f"{card} is retrieved {'to the discard pile' if first else 'into play, unprepared'}."
        case Happening.BURIED:
            return f"{card} goes {'on top of' if first == state.TOP else 'under'} the area deck."
        case Happening.SAVED:
            return f"{card} is saved{', and goes back to the Dark Legion pile' if first else ''}."
        case Happening.ENDED_TURN:
            return f"You end the turn{', and discard ' + counted(first, 'card') if first else ''}."
    parts = {"card": card, "other": catalog.names.get(first), "word": WORDS.get(first)}
    return _SENTENCES[Happening(event.kind)].format(first=first, second=second, **parts)
