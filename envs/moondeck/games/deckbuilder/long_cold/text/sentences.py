"""The sentences for events. Alone, a player is "you"."""

from collections.abc import Callable

from moondeck.authoring import Event, handles
from ...common.content.tables import Measure
from ...common.rules.actions import TOP
from ...common.rules.events import PER_SEAT, EventKind
from ...common.rules.state import DIED
from ...common.text import counted
from ..content.tables import SEATS, ColdMeasure
from ..rules.players import can_be_given
from ..rules.state import ColdEventKind
from .action_names import WOUNDS, Narrator

GIFTS: dict[int, str] = {
    ColdMeasure.PROGRESS: "progress",
    Measure.KILLED: "kills",
    Measure.MEDICAL_USES: "medical uses",
}
handles(can_be_given)(GIFTS)
# Each is a template, or makes one from the event's two numbers.
_SENTENCES: dict[int, str | Callable[[int, int], str]] = {
    EventKind.TURN: "Turn {first} begins.",
    EventKind.DREW: "{Who} draw{s} {card}.",
    EventKind.SHORT_PILE: "{Whose} zombie pile has run short.",
    EventKind.SHUFFLED: "{Whose} discard pile is shuffled into a draw deck of {first}.",
    EventKind.PLAYED: "{Who} play{s} {card}.",
    EventKind.DEPLOYED: "{Who} put{s} {card} into play, unprepared.",
    EventKind.PAID: "{Who} discard{s} {card}.",
    EventKind.EXPLORED: "{Who} scout{s} {card}.",
    EventKind.AMBUSHED: "{Whose} area deck turns up {card}, which enters play.",
    EventKind.PREPARED: "{Who} prepare{s} {card}.",
    EventKind.LOADED: "{card} goes under {whose} {other} as ammunition.",
    EventKind.USED: "{Who} use{s} {card}.",
    EventKind.REACTED: "{Who} react{s} with {card}.",
    EventKind.SPENT_AMMO: "{Who} spend{s} {card} from under {other}.",
    EventKind.UNLOADED: "{Who} discard{s} {first} ammunition from under {card}.",
    EventKind.DISCARDED: "{Who} discard{s} {card} from play.",
    EventKind.DESTROYED: "{Who} destroy{s} {card}.",
    EventKind.RECOVERED: "{card} moves from {whose} destroyed pile to the discard pile.",
    ColdEventKind.FIGURES_KILLED: "Killed: {first} on {whose} {card}.",
    ColdEventKind.FIGURES_DISCARDED: "Discarded: {first} on {whose} {card}.",
    EventKind.KILLED: "The card {card} goes back to {whose} zombie pile.",
    EventKind.DRIVEN_OFF: "The card {card} goes to {whose} discard pile.",
    EventKind.CURED: "Cured: {whose} {card}, now a prepared Cured Survivor.",
    EventKind.PREVENTED: "The wound is prevented.",
    EventKind.WOUNDED: "{Whose} {wound} is wounded.",
    EventKind.HEALED: "{Whose} {wound} is healed.",
    EventKind.COUNTED: "{Who} count{s} {first} as saved, which makes {second}.",
    ColdEventKind.NEW_ZOMBIE: "The card {card} replaces the card {other} among {whose} zombie cards.",
    ColdEventKind.SCOUTED_JOINT: "{Who} scout{s} {card} from the joint deck.",
    ColdEventKind.TO_HAND: "{card} goes to {whose} hand.",
    ColdEventKind.REMOVED: "Removed: {first} on {whose} {card}.",
    ColdEventKind.DELAYED: "Delayed: {whose} {card}.",
    ColdEventKind.REVEALED: "{Who} resolve{s} the effect of {card}.",
    ColdEventKind.CALLED: "The card {card} joins {whose} discard pile.",
    ColdEventKind.ENTERED: "The card {card} enters play against {who}.",
    ColdEventKind.SEARCHED: "{Who} search{es} the area deck, which is then shuffled.",
    ColdEventKind.SHUFFLED_IN: "{Who} shuffle{s} {card} into the area deck.",
    ColdEventKind.BLIZZARD: "A blizzard strikes {who}.",
    ColdEventKind.BLOWN_AWAY: "The blizzard takes {whose} scouted cards, {first} in all, back to the area deck.",
    ColdEventKind.STASHED: "{Who} stash{es} {card}. Cards stashed: {first}.",
    ColdEventKind.TRAVELLED: "{Who} travel{s} by {card}. Journeys made: {first}.",
    ColdEventKind.LEFT: "{Who} leave{s} the game, free of all zombies.",
    ColdEventKind.RAIDED: "{Who} raid{s} {card}.",
    ColdEventKind.ENDURED: "{Who} endure{s} the cold.",
    ColdEventKind.PROGRESS: "{Who} gain{s} {first} progress for the coming reshuffle. Progress: {second}.",
    ColdEventKind.HELPED: "{Who} help{s} player {first}.",
    ColdEventKind.PASSED: "{Who} pass{es}.",
    ColdEventKind.CARRIED: "{Who} will carry {card} over.",
    ColdEventKind.CARRIED_ALL: "{Who} will carry over {so_many_cards}: all that the aftermath allows.",
    ColdEventKind.INHERITED: "{Who} will start with {so_many_cards} drawn at random, in place of an aftermath.",
    ColdEventKind.KILLED_ALL: "Killed: {first} in all, in play and in the discard pile.",
    ColdEventKind.TOOK_BACK: "{Who} take{s} {card} back from the Trash Pile, and give{s} up {other}.",
    ColdEventKind.RELAPSED: "{Whose} {card} goes back to the zombie pile.",
    ColdEventKind.CHARACTER: "{Who} play{s} as {character}.",
    ColdEventKind.WON: "Mission {mission} is won. Missions won: {second}.",
    ColdEventKind.FAILED: "Mission {mission} is lost, and will be tried again. Retries left after that: {second}.",
    EventKind.STARTED: lambda _, failures: "Mission {mission} begins" + (" again." if failures else "."),
    EventKind.WAVE: lambda wave, added: f"Wave {wave} adds {counted(added, 'zombie card')} to {{whose}} discard pile.",
    EventKind.RETRIEVED: lambda instant, _: (
        "{Who} retrieve{s} {card} " + ("to the discard pile." if instant else "into play, unprepared.")
    ),
    EventKind.BURIED: lambda where, _: f"{{card}} goes {'on top of' if where == TOP else 'under'} {{whose}} area deck.",
    EventKind.SAVED: lambda cured, _: "{Who} save{s} {card}" + ", which goes back to the zombie pile" * cured + ".",
    EventKind.ENDED_TURN: lambda n, _: "{Who} end{s} the turn" + (f", discarding {counted(n, 'card')}." if n else "."),
    EventKind.ATTACKED: lambda unkillable, _: (
        "One zombie on the card {card} attacks {who}, and " + ("is removed." if unkillable else "dies.")
    ),
    ColdEventKind.HIT_IN_DISCARD_PILE: lambda killed, _: (
        ("Killed" if killed else "Removed") + ": 1 on {card}, in {whose} discard pile."
    ),
    ColdEventKind.EXCHANGED: lambda _, special: (
        "{Who} exchange{s} {other} for {card}. {other} goes to the " + ("pool." if special else "Trash Pile.")
    ),
    ColdEventKind.GAVE: lambda n, gift: f"{{Who}} give{{s}} player {gift % SEATS} some {GIFTS[gift // SEATS]}: {n}.",
    ColdEventKind.FELL: lambda reason, _: "{Who} die{s}." if reason == DIED else "{Whose} last wave is over.",
}
handles(EventKind, ColdEventKind)(_SENTENCES)


def _on_arrival(narrator: Narrator, kind: int, card: str) -> str:
    """What a zombie card does just by entering play."""
    zombie = narrator.catalog.enemies.get(card)
    if zombie is None or kind not in (EventKind.DREW, EventKind.AMBUSHED, ColdEventKind.ENTERED):
        return ""
    return " It is delayed until the next turn." * zombie.delayed + " Ambush: nobody may prepare cards." * zombie.ambush


def sentence(narrator: Narrator, event: Event) -> str:
    catalog, alone = narrator.catalog, narrator.options.players == 1
    (seat, kind), first, second = divmod(event.kind, PER_SEAT), event.source, event.target
    who, whose = ("you", "your") if alone else (f"player {seat}", f"player {seat}'s")
    card, template = catalog.names[event.subject], _SENTENCES[kind]
    return ((template(first, second) if callable(template) else template) + _on_arrival(narrator, kind, card)).format(
        who=who,
        Who=who.capitalize(),
        whose=whose,
        Whose=whose.capitalize(),
        s="" if alone else "s",
        es="" if alone else "es",
        first=first,
        second=second,
        card=card,
        so_many_cards=counted(first, "card"),
        other=catalog.names.get(first),
        wound=WOUNDS.get(first),
        mission=kind in (EventKind.STARTED, ColdEventKind.WON, ColdEventKind.FAILED) and list(catalog.missions)[first],
        character=kind == ColdEventKind.CHARACTER and list(catalog.characters)[first],
    )
