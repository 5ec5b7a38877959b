"""What a person who plays is told, beyond the picture."""

from moondeck.authoring import NOBODY, Guide, Notices, has, one_of
from moondeck.pictures import Chip, Chips, Figure, Track
from ..content.catalog import catalog, names
from ..content.sizes import ROUNDS
from ..content.tables import Does, MainLine, Tables, Team, is_aliens_side, shows_team_card
from ..rules import knowledge
from ..rules.actions import Move
from ..rules.events import EventKind
from ..rules.questions import decoded
from ..rules.state import Origin, Question, State, is_escaping
from . import cards, rulebook
from .prompts import pending_name

_PASS_NAMES = {
    Question.STATEMENT: "Say nothing",
    Question.TURN: "End turn",
    Question.RESPONSE: "Decline to respond",
    Question.COUNTER: "Decline to counter",
    Question.CONFERENCE: "Just confer",
    Question.ORDER: "End its orders",
    Question.SALVAGE: "Leave it there",
    Question.PENALTY: "Take the penalty",
    Question.SPECIMEN: "Take nobody",
}
_is_about_pending = one_of(Question.TARGET, Question.ROOM, Question.RESPONSE, Question.COUNTER)
_stands_out = one_of(
    *(EventKind.DIES, EventKind.ALIEN_REVEALED, EventKind.INFECTS, EventKind.OPENLY_INFECTED, EventKind.QUARANTINED),
    *(EventKind.OBJECTIVE_DONE, EventKind.OBJECTIVE_FAILS, EventKind.ESCAPE, EventKind.STRANDED, EventKind.SEES_CARD),
)


def _cards_in_question(s: State) -> list[str]:
    """The text of each card that the seat to move may answer, or must aim."""
    data, texts = catalog(), []
    if s.question == Question.PENALTY:
        name = names("penalties")[s.penalty]
        texts.append(f"{name}: {cards.penalty_words(data.penalties[name])}")
    if _is_about_pending(s.question) and s.pending.origin == Origin.ITEM:
        texts.append(f"{pending_name(s)}: {cards.item_words(data.items[pending_name(s)])}")
    if _is_about_pending(s.question) and s.pending.origin == Origin.PLOT:
        texts.append(f"{pending_name(s)}: {cards.plot_words(data.plots[pending_name(s)])}")
    if s.question == Question.COUNTER and s.pending.response != NOBODY:
        name = names("plots")[s.pending.response]
        texts.append(f"{name}: {cards.plot_words(data.plots[name])}")
    return texts


def _at_threshold(s: State, t: Tables, seat: int) -> bool:
    p = s.seats[seat]
    return not has(s.revealed_alien, seat) and p.exposure.bit_count() == t.characters[p.character].threshold


def _past_threshold(s: State, seat: int) -> str:
    return "reveals you" if s.seats[seat].role == Team.ALIEN else "kills you"


def _notices(s: State, t: Tables, seat: int) -> Notices:
    alive, playing = has(s.alive, seat), not is_escaping(s.phase)
    copied, good = has(s.objectives_done, MainLine.COPYING), knowledge.active_card(s, seat) == Team.GOOD
    facts: list[tuple[Notices, bool]] = [
        (dict.fromkeys(_cards_in_question(s), "card"), True),
        ({"The next wound kills you.": "bad"}, alive and s.seats[seat].health == 1),
        ({f"One more Exposure card {_past_threshold(s, seat)}.": "bad"}, alive and _at_threshold(s, t, seat)),
        ({"This is the last round: the crew must be at the shuttle.": "bad"}, playing and s.round == ROUNDS),
        ({"The shuttle is ready and the Evidence is found: bring it aboard.": "good"}, good and s.ready and copied),
    ]
    return {words: kind for notices, holds in facts if holds for words, kind in notices.items()}


def _may_be_an_ally(s: State, seat: int, other: int) -> bool:
    own, seen = knowledge.active_card(s, seat), knowledge.known_card(s, seat, other)
    return seen in (Team.UNKNOWN, own) or (is_aliens_side(own) and is_aliens_side(seen))


def _caution(s: State, t: Tables, action: int) -> str:
    seat, (move, index) = s.core.player, decoded(s, t, action)
    card, hidden = names("teams")[knowledge.active_card(s, seat)], not has(s.revealed_alien, seat)
    shows = f"This shows everyone your Team card, {card}."
    if move == Move.PLAY and t.effects[t.plots[index].effect].does == Does.SACRIFICE:
        return "You die by playing this card."
    if move == Move.REVEAL_TEAM or (move == Move.CHOOSE and s.question == Question.SPECIMEN):
        return shows
    if move == Move.PLAY and hidden and shows_team_card(t.plots[index].side):
        return shows
    if move == Move.INFECT:
        return "You can infect only once in a game, and your partner will learn that you are the Alien."
    if move == Move.ATTACK and hidden and _may_be_an_ally(s, seat, index):
        return f"Everyone will see you attack player {index}, who may be on your side."
    if move == Move.EXPLORE and _at_threshold(s, t, seat):
        return f"Exploring may bring an Exposure card, and one more {_past_threshold(s, seat)}."
    return ""


GUIDE = Guide(
    summary="Social deduction for 4 to 8: escape a space station, while one of you is secretly the Alien.",
    rules=rulebook.rules,
    legend=[
        (Figure("blue", "0"), "A player, by number. The line under a player's cards names the others by number too."),
        (Figure("red", icon="alien"), "The Alien, once it has revealed itself."),
        (Figure("lime", "2", "bug"), "Small aliens, and how many."),
        (Track("heart", ("red", "red", "")), "Health. A grey heart has been lost."),
        (
            Track("trefoil", ("white", "green", "orange", "violet", "")),
            "Exposure cards: unseen, harmless, Lethal radiation and Infected. Grey is room left up to the Threshold.",
        ),
        (Chips((Chip("2", "slate", "lens"),)), "The searches left in a room."),
        (Chips((Chip("work", "gold", "flag"),)), "The objective needs work in this room."),
        (Chips((Chip("Rifle", "brown"),)), "A revealed item. With a crate, it lies on a room's floor."),
        (Chips((Chip("Plot", "violet", "card"),)), "A Plot card in a player's hand."),
        (Figure("slate", icon="lock"), "In quarantine."),
    ],
    pass_name=lambda s, t: _PASS_NAMES[Question(s.question)],
    notices=_notices,
    caution=_caution,
    stands_out=lambda t, event: _stands_out(event.kind),
)
