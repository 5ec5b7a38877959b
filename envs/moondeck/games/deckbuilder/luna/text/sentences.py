"""The sentences for events."""

from collections.abc import Callable

from moondeck.authoring import Event, handles
from ...common.rules.actions import TOP
from ...common.rules.events import EventKind
from ...common.text.cards import counted
from ..content.catalog import LunaCatalog
from ..rules.events import LunaEventKind
from .action_names import WORDS

# Each is a template, or makes one from the event's two numbers.
_SENTENCES: dict[int, str | Callable[[int, int], str]] = {
    EventKind.STARTED: "Mission {mission} begins, with the {character}.",
    EventKind.TURN: "Turn {first} begins.",
    EventKind.DREW: "You draw {card}.",
    EventKind.SHORT_PILE: "The Dark Legion pile has run short.",
    EventKind.SHUFFLED: "The discard pile is shuffled into a draw deck of {first}.",
    EventKind.PLAYED: "You play {card}.",
    EventKind.DEPLOYED: "You put {card} into play, unprepared.",
    EventKind.PAID: "You pay with {card}.",
    EventKind.EXPLORED: "{card} is explored.",
    EventKind.AMBUSHED: "The area deck turns up {card}, which enters play.",
    EventKind.PREPARED: "{card} is prepared.",
    EventKind.LOADED: "{card} goes under {other} as ammunition.",
    EventKind.USED: "You use {card}.",
    EventKind.REACTED: "{card} reacts.",
    EventKind.SPENT_AMMO: "{other} spends {card} as ammunition.",
    EventKind.UNLOADED: "The {first} ammunition under {card} is discarded.",
    EventKind.DISCARDED: "{card} is discarded.",
    EventKind.DESTROYED: "{card} is destroyed.",
    EventKind.RECOVERED: "{card} moves from the destroyed pile to the discard pile.",
    LunaEventKind.HIT: "1 lethal damage to {card}.",
    LunaEventKind.BASHED: "1 bashing damage to {card}.",
    EventKind.KILLED: "Killed: {card}, back to the Dark Legion pile.",
    EventKind.DRIVEN_OFF: "Driven off: {card}, to the discard pile.",
    EventKind.CURED: "Cured: {card}, now a prepared Cured Civilian.",
    LunaEventKind.SUPPRESSION: "You gain {first} suppression, and have {second}.",
    LunaEventKind.SUPPRESSED: "Suppressed: {card}, back to the Dark Legion pile. You have {first} suppression left.",
    EventKind.ATTACKED: "You are attacked by {card}, and deal 1 lethal damage back.",
    EventKind.PREVENTED: "The wound is prevented.",
    EventKind.WOUNDED: "Your {word} is wounded.",
    EventKind.HEALED: "Your {word} is healed.",
    EventKind.COUNTED: "You count {first} as saved, which makes {second}.",
    EventKind.WAVE: lambda wave, added: f"Wave {wave} adds {counted(added, 'enemy', 'enemies')} to the discard pile.",
    EventKind.RETRIEVED: lambda instant, _: (
        "{card} is retrieved " + ("to the discard pile." if instant else "into play, unprepared.")
    ),
    EventKind.BURIED: lambda where, _: f"{{card}} goes {'on top of' if where == TOP else 'under'} the area deck.",
    EventKind.SAVED: lambda cured, _: f"{{card}} is saved{', and goes back to the Dark Legion pile' if cured else ''}.",
    EventKind.ENDED_TURN: lambda cards, _: (
        f"You end the turn{', and discard ' + counted(cards, 'card') if cards else ''}."
    ),
}
handles(EventKind, LunaEventKind)(_SENTENCES)


def sentence(catalog: LunaCatalog, event: Event) -> str:
    template, first, second = _SENTENCES[event.kind], event.source, event.target
    names = {"card": catalog.names[event.subject], "other": catalog.names.get(first), "word": WORDS.get(first)}
    if event.kind == EventKind.STARTED:
        names |= {"mission": list(catalog.missions)[first], "character": list(catalog.characters)[second]}
    return (template(first, second) if callable(template) else template).format(first=first, second=second, **names)
