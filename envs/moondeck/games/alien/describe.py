"""The table in words: as one seat knows it, and whole."""

from typing import Any

from moondeck.authoring import NOBODY, has
from moondeck.games.alien import knowledge
from moondeck.games.alien.content import content
from moondeck.games.alien.known import HIDDEN, card_names, known_of, members
from moondeck.games.alien.naming import FACTIONS, PLACES, counted, names, player, players, room_name
from moondeck.games.alien.seat_view import subject
from moondeck.games.alien.sizes import COLUMNS, ROOMS, ROUNDS
from moondeck.games.alien.small_aliens import ordered_place
from moondeck.games.alien.state import Origin, Phase, Question, Seat, State
from moondeck.games.alien.table import candidates, label
from moondeck.games.alien.tables import Aim, Does, Tables
from moondeck.games.alien.wording import event_words, task_words

ENDINGS = {
    "alien": "The Alien's side wins.",
    "bad": "The Bad Humans win.",
    "good": "The Good Humans win.",
    "nobody": "Nobody wins.",
}
_ASKED = {
    Question.STATEMENT: "makes a statement",
    Question.OBJECTIVE: "votes on the objective",
    Question.TURN: "acts, with {actions} left",
    Question.TARGET: "chooses a target for {deed}",
    Question.ROOM: "chooses a room for {deed}",
    Question.RESPONSE: "may respond to {deed}",
    Question.COUNTER: "may counter, after {response} answered {deed}, and {counters}",
    Question.CONFERENCE: "is in conference with {subject}",
    Question.PURGE: "chooses an Exposure card of {subject} to discard",
    Question.FLEE: "moves to an adjacent room",
    Question.ORDER: "orders a small alien in {ordered}",
    Question.DROP: "drops an item",
    Question.DISCARD: "discards a Plot card",
    Question.SALVAGE: "may salvage",
    Question.PENALTY: "takes the penalty {penalty}, or reveals",
    Question.QUARANTINE: "votes on putting {subject} in quarantine",
    Question.LAUNCH: "votes on launching",
    Question.CREW: "names a crew of {crew}",
    Question.SPECIMEN: "is asked whether to take someone along",
    Question.PACK: "chooses a room of small aliens to command",
}


def _powers(powers: int) -> list[str]:
    return [names("powers")[power] for power in members(powers)]


def _room(s: State, place: int) -> str:
    return room_name(label(s, place))


def text(s: State, t: Tables, seat: int) -> str:
    event = names("events")[s.event]
    lines = [
        f"You are {player(seat)}. Round {s.round} of {ROUNDS}, with {player(s.first)} first.",
        f"Event: {event}. {event_words(content().events[event])}",
        f"The shuttle is {'ready' if s.ready else 'not ready'}. The Lab can discard {counted(s.purges_left, 'card')}.",
    ]
    if s.objective != NOBODY:
        done = [names("rooms")[t.objectives[s.objective].tiles[site]] for site in members(s.worked)]
        lines.append(f"Objective, until round {s.deadline}: {_task(s.objective)}")
        lines += [f"Work is done this round in: {', '.join(done)}"] * bool(done)
    if s.poll == Question.OBJECTIVE:
        lines += [f"On the ballot: {_task(card)}" for card in s.offered]
    for first in range(0, ROOMS, COLUMNS):
        cells = [f"{PLACES[p]} {_room(s, p) if has(s.explored, p) else '?'}" for p in range(first, first + COLUMNS)]
        lines.append("  " + "".join(f"{cell:<15}" for cell in cells).rstrip())
    lines += filter(None, (_room_line(s, t, place) for place in range(ROOMS)))
    for other in range(t.limits.players):
        lines += _seat_lines(s, t, seat, other)
    if powers := _powers(knowledge.known_powers(s, seat)):
        lines.append(f"The Alien's powers: {', '.join(powers)}")
    if s.phase >= Phase.LAST_TALK:
        lines.append(f"Crew: {players(s.crew)}" if s.crew else f"Fit to be crew: {players(candidates(s, t))}")
    if s.poll == Question.CREW and s.seats[seat].ballot:
        lines.append(f"You have named: {players(s.seats[seat].ballot)}")
    return "\n".join(lines + ([question(s, t)] if s.question else []))


def _task(card: int) -> str:
    name = names("tasks")[card]
    return f"{name}. {task_words(content().tasks[name])}"


def _room_line(s: State, t: Tables, place: int) -> str:
    room, facts = s.rooms[place], []
    if room.small:
        facts.append(counted(room.small, "small alien"))
    if room.floor:
        facts.append(f"on the floor {', '.join(card_names('items', t.item_kind, room.floor))}")
    if has(s.explored, place) and not room.searches:
        facts.append("searched out")
    return f"In {_room(s, place)}: {'; '.join(facts)}" if facts else ""


def _seat_lines(s: State, t: Tables, viewer: int, seat: int) -> list[str]:
    p, known = s.seats[seat], known_of(s, t, viewer, seat)
    character = content().characters[known.character]
    team = "unknown" if known.team == HIDDEN else known.team + " (it has conferred since)" * known.stale
    head = f"Player {seat}, the {known.character}, {FACTIONS[has(s.insertion_team, seat)]}. Team card: {team}."
    if not has(s.alive, seat):
        return [f"{head} Dead."]
    health = f"Health {p.health}" + ("" if has(s.monster, seat) else f"/{character.health}")
    items = [*known.revealed_items, *(item + " (unrevealed)" * (item != HIDDEN) for item in known.other_items)]
    held = [
        f"Exposure [{', '.join(known.exposure)}] of {character.threshold}",
        f"Inventory [{', '.join(items)}] of {character.inventory}",
        f"Plot [{', '.join(known.plots)}] of {character.plot}",
    ]
    standing = ", ".join([f"In {_room(s, p.room)}", health, *known.marks])
    return [f"{head} {standing}.", f"  {'; '.join(held)}", *[f"  Record: {known.record}"] * bool(known.record)]


def question(s: State, t: Tables) -> str:
    deed, effect = s.deed, t.effects[s.deed.effect]
    what = f"the effect {Does(effect.does).name.lower().replace('_', ' ')}"
    if deed.origin != Origin.OTHER:
        what = (
            "an attack"
            if deed.origin == Origin.ATTACK
            else names("items" if deed.origin == Origin.ITEM else "plots")[deed.card]
        )
    what += f" by {player(deed.actor)}"
    if deed.target != NOBODY and Aim.OTHER_HERE <= effect.aim < Aim.NEXT_ROOM:
        what += f" on {player(deed.target)}"
    asked = _ASKED[Question(s.question)].format(
        actions=counted(s.actions, "action"),
        deed=what,
        response=deed.response != NOBODY and names("plots")[deed.response],
        counters=counted(deed.counters, "counter"),
        subject=player(subject(s)),
        ordered=_room(s, ordered_place(s)),
        penalty=names("penalties")[s.penalty],
        crew=s.crew_size,
    )
    return f"Player {s.core.player} {asked}."


def to_dict(s: State, t: Tables) -> dict[str, Any]:
    """Decks have no order, but for Exposure, which is listed from the top."""

    def items(cards: int) -> list[str]:
        return card_names("items", t.item_kind, cards)

    def seat(k: int, p: Seat) -> dict[str, Any]:
        infections = (s.victim == k) + has(s.openly_infected, k)
        return {
            "character": names("characters")[p.character],
            "insertion_team": has(s.insertion_team, k),
            "team_cards": [names("teams")[p.role], *["Infected"] * infections],
            "alive": has(s.alive, k),
            "revealed_alien": has(s.monster, k),
            "in_quarantine": has(s.held | s.specimen, k),
            "room": _room(s, p.room),
            "health": p.health,
            "exposure": card_names("exposure", s.exposure, p.exposure),
            "items": items(p.items),
            "revealed_items": items(p.items & s.revealed_items),
            "plots": card_names("plots", t.plot_kind, p.plots),
            "discarded_plots": card_names("plots", t.plot_kind, p.discarded),
            "ballot": members(p.ballot),
        }

    return {
        "round": s.round,
        "question": Question(s.question).name.lower(),
        "event": names("events")[s.event],
        "objective": None if s.objective == NOBODY else names("tasks")[s.objective],
        "shuttle_ready": s.ready,
        "seats": [seat(k, s.seats[k]) for k in range(t.limits.players)],
        "rooms": {
            PLACES[place]: {
                "name": _room(s, place) if has(s.explored, place) else None,
                "small_aliens": s.rooms[place].small,
                "floor": items(s.rooms[place].floor),
            }
            for place in range(ROOMS)
        },
        "powers": _powers(s.powers),
        "crew": members(s.crew),
        "item_deck": items(s.item_deck),
        "plot_deck": card_names("plots", t.plot_kind, s.plot_deck),
        "played_plots": card_names("plots", t.plot_kind, s.played_plots),
        "exposure_deck": [names("exposure")[kind] for kind in s.exposure[s.exposure_drawn :]],
    }
