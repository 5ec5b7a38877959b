"""The sentences for events. Alone, a player is "you"."""

from moondeck.authoring import Event
from moondeck.games.deckbuilder.cold.naming import WOUNDS, Narrator
from moondeck.games.deckbuilder.cold.state import News
from moondeck.games.deckbuilder.cold.tables import SEATS
from moondeck.games.deckbuilder.state import DIED, PER_SEAT, TOP, Happening
from moondeck.games.deckbuilder.tables import Measure
from moondeck.games.deckbuilder.wording import counted

_SENTENCES: dict[int, str] = {
    Happening.TURN: "Turn {first} begins.",
    Happening.DREW: "{Who} draw{s} {card}.",
    Happening.SHORT_PILE: "{Whose} zombie pile has run short.",
    Happening.SHUFFLED: "{Whose} discard pile is shuffled into a draw deck of {first}.",
    Happening.PLAYED: "{Who} play{s} {card}.",
    Happening.DEPLOYED: "{Who} put{s} {card} into play, unprepared.",
    Happening.PAID: "{Who} discard{s} {card}.",
    Happening.EXPLORED: "{Who} scout{s} {card}.",
    Happening.AMBUSHED: "{Whose} area deck turns up {card}, which enters play.",
    Happening.PREPARED: "{Who} prepare{s} {card}.",
    Happening.LOADED: "{card} goes under {whose} {other} as ammunition.",
    Happening.USED: "{Who} use{s} {card}.",
    Happening.REACTED: "{Who} react{s} with {card}.",
    Happening.SPENT_AMMO: "{Who} spend{s} {card} from under {other}.",
    Happening.UNLOADED: "{Who} discard{s} {first} ammunition from under {card}.",
    Happening.DISCARDED: "{Who} discard{s} {card} from play.",
    Happening.DESTROYED: "{Who} destroy{s} {card}.",
    Happening.RECOVERED: "{card} moves from {whose} destroyed pile to the discard pile.",
    Happening.HIT: "Killed: {first} on {whose} {card}.",
    Happening.BASHED: "Discarded: {first} on {whose} {card}.",
    Happening.KILLED: "The card {card} goes back to {whose} zombie pile.",
    Happening.DRIVEN_OFF: "The card {card} goes to {whose} discard pile.",
    Happening.CURED: "Cured: {whose} {card}, now a prepared Cured Survivor.",
    Happening.PREVENTED: "The wound is prevented.",
    Happening.WOUNDED: "{Whose} {wound} is wounded.",
    Happening.HEALED: "{Whose} {wound} is healed.",
    Happening.COUNTED: "{Who} count{s} {first} as saved, which makes {second}.",
    News.NEW_ZOMBIE: "The card {card} replaces the card {other} among {whose} zombie cards.",
    News.SCOUTED_JOINT: "{Who} scout{s} {card} from the joint deck.",
    News.TO_HAND: "{card} goes to {whose} hand.",
    News.REMOVED: "Removed: {first} on {whose} {card}.",
    News.DELAYED: "Delayed: {whose} {card}.",
    News.REVEALED: "{Who} resolve{s} the effect of {card}.",
    News.CALLED: "The card {card} joins {whose} discard pile.",
    News.ENTERED: "The card {card} enters play against {who}.",
    News.SEARCHED: "{Who} search{es} the area deck, which is then shuffled.",
    News.SHUFFLED_IN: "{Who} shuffle{s} {card} into the area deck.",
    News.BLIZZARD: "A blizzard strikes {who}.",
    News.BLOWN_AWAY: "The blizzard takes {whose} scouted cards, {first} in all, back to the area deck.",
    News.STASHED: "{Who} stash{es} {card}. Cards stashed: {first}.",
    News.TRAVELLED: "{Who} travel{s} by {card}. Journeys made: {first}.",
    News.LEFT: "{Who} leave{s} the game, free of all zombies.",
    News.RAIDED: "{Who} raid{s} {card}.",
    News.ENDURED: "{Who} endure{s} the cold.",
    News.PROGRESS: "{Who} gain{s} {first} progress for the coming reshuffle. Progress: {second}.",
    News.HELPED: "{Who} help{s} player {first}.",
    News.PASSED: "{Who} pass{es}.",
    News.CARRIED: "{Who} will carry {card} over.",
    News.KILLED_ALL: "Killed: {first} in all, in play and in the discard pile.",
    News.TOOK_BACK: "{Who} take{s} {card} back from the Trash Pile, and give{s} up {other}.",
    News.RELAPSED: "{Whose} {card} goes back to the zombie pile.",
}
_GIFTS: dict[int, str] = {Measure.PROGRESS: "progress", Measure.KILLED: "kills", Measure.MEDICAL_USES: "medical uses"}


def _template(kind: int, first: int, second: int) -> str:
    """The sentences that turn on the event's numbers."""
    match kind:
        case Happening.STARTED:
            return "Mission {mission} begins again." if second else "Mission {mission} begins."
        case Happening.WAVE:
            return f"Wave {{first}} adds {counted(second, 'zombie card')} to {{whose}} discard pile."
        case Happening.RETRIEVED:
            return "{Who} retrieve{s} {card} " + ("to the discard pile." if first else "into play, unprepared.")
        case Happening.BURIED:
            return f"{{card}} goes {'on top of' if first == TOP else 'under'} {{whose}} area deck."
        case Happening.SAVED:
            return "{Who} save{s} {card}" + (", which goes back to the zombie pile." if first else ".")
        case Happening.ENDED_TURN:
            return "{Who} end{s} the turn" + (f", discarding {counted(first, 'card')}." if first else ".")
        case Happening.ATTACKED:
            return f"One zombie on the card {{card}} attacks {{who}}, and {'is removed' if first else 'dies'}."
        case Happening.SUPPRESSED:
            return f"{'Killed' if first else 'Removed'}: 1 on {{card}}, in {{whose}} discard pile."
        case News.CHARACTER:
            return "{Who} play{s} as {character}."
        case News.EXCHANGED:
            return "{Who} exchange{s} {other} for {card}. {other} goes to the " + ("pool." if second else "Trash Pile.")
        case News.CARRIED_ALL:
            return f"{{Who}} will carry over {counted(first, 'card')}: all that the aftermath allows."
        case News.INHERITED:
            return f"{{Who}} will start with {counted(first, 'card')} drawn at random, in place of an aftermath."
        case News.GAVE:
            return f"{{Who}} give{{s}} player {second % SEATS} some {_GIFTS[second // SEATS]}: {first}."
        case News.FELL:
            return "{Who} die{s}." if first == DIED else "{Whose} last wave is over."
        case News.WON:
            return f"Mission {{mission}} is won. Missions won: {second}."
        case News.FAILED:
            return f"Mission {{mission}} is lost, and will be tried again. Retries left after that: {second}."
    return _SENTENCES[kind]


def _on_arrival(narrator: Narrator, kind: int, card: str) -> str:
    """What a zombie card does just by entering play."""
    zombie = narrator.catalog.enemies.get(card)
    if zombie is None or kind not in (Happening.DREW, Happening.AMBUSHED, News.ENTERED):
        return ""
    return " It is delayed until the next turn." * zombie.delayed + " Ambush: nobody may prepare cards." * zombie.ambush


def sentence(narrator: Narrator, event: Event) -> str:
    catalog, alone = narrator.catalog, narrator.options.players == 1
    (seat, kind), first, second = divmod(event.kind, PER_SEAT), event.source, event.target
    who, whose = ("you", "your") if alone else (f"player {seat}", f"player {seat}'s")
    card = catalog.names[event.subject]
    return (_template(kind, first, second) + _on_arrival(narrator, kind, card)).format(
        who=who,
        Who=who.capitalize(),
        whose=whose,
        Whose=whose.capitalize(),
        s="" if alone else "s",
        es="" if alone else "es",
        first=first,
        second=second,
        card=card,
        other=catalog.names.get(first),
        wound=WOUNDS.get(first),
        mission=kind in (Happening.STARTED, News.WON, News.FAILED) and list(catalog.missions)[first],
        character=kind == News.CHARACTER and list(catalog.characters)[first],
    )
