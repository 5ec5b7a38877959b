"""The game in words: as one seat knows it, and whole, as a dictionary."""

from typing import Any

from moondeck.authoring import NOBODY, has
from ..content.catalog import catalog, names
from ..content.sizes import COLUMNS, ROOMS, ROUNDS
from ..content.tables import Tables
from ..rules import escape, knowledge
from ..rules.events import room_label
from ..rules.state import Question, Seat, State, is_escaping
from .cards import event_words, objective_words
from .endings import is_decided, result_line
from .phrases import FACTIONS, PLACES, card_names, counted, members, player, players, room_name
from .prompts import is_asking, prompt
from .seat_facts import HIDDEN, conduct, facts_of, voting


def _powers(powers: int) -> list[str]:
    return [names("powers")[power] for power in members(powers)]


def _room(s: State, place: int) -> str:
    return room_name(room_label(s, place))


def text(s: State, t: Tables, seat: int) -> str:
    event = names("events")[s.event]
    lines = [
        f"You are {player(seat)}. Round {s.round} of {ROUNDS}, with {player(s.first)} first.",
        f"Event: {event}. {event_words(catalog().events[event])}",
        f"The shuttle is {'ready' if s.ready else 'not ready'}. The Lab can discard {counted(s.purges_left, 'card')}.",
    ]
    if s.objective != NOBODY:
        done = [names("rooms")[t.objectives[s.objective].tiles[site]] for site in members(s.worked)]
        lines.append(f"Objective, until round {s.deadline}: {_objective(s.objective)}")
        lines += [f"Work is done this round in: {', '.join(done)}"] * bool(done)
    if s.vote == Question.OBJECTIVE:
        lines += [f"On the ballot: {_objective(card)}" for card in s.offered]
    for first in range(0, ROOMS, COLUMNS):
        cells = [f"{PLACES[p]} {_room(s, p) if has(s.explored, p) else '?'}" for p in range(first, first + COLUMNS)]
        lines.append("  " + "".join(f"{cell:<15}" for cell in cells).rstrip())
    lines += filter(None, (_room_line(s, t, place) for place in range(ROOMS)))
    left = [f"{_room(s, place)} {s.rooms[place].searches}" for place in members(s.explored)]
    lines.append(f"Searches left: {', '.join(left)}")
    for other in range(t.limits.players):
        lines += _seat_lines(s, t, seat, other)
    for title, cards in {"Plot cards played": s.played_plots, "Your discards": s.seats[seat].discarded}.items():
        lines += [f"{title}: {', '.join(card_names('plots', t.plot_kind, cards))}"] * bool(cards)
    if powers := _powers(knowledge.known_powers(s, seat)):
        lines.append(f"The Alien's powers: {', '.join(powers)}")
    if is_escaping(s.phase):
        lines.append(f"Crew: {players(s.crew)}" if s.crew else f"Fit to be crew: {players(escape.candidates(s, t))}")
    if s.vote == Question.CREW and s.seats[seat].ballot:
        lines.append(f"You have named: {players(s.seats[seat].ballot)}")
    if is_decided(s):
        lines += [result_line(s, t, other) for other in range(t.limits.players)]
    return "\n".join(lines + (_asking_lines(s, t, seat) if is_asking(s) else []))


def _asking_lines(s: State, t: Tables, seat: int) -> list[str]:
    facts = {
        "Quarantine has been called this round.": s.quarantine_called,
        f"Yet to act in this phase: {', '.join(map(str, members(s.waiting)))}": s.waiting,
        f"Turn: {player(s.turn)}, with {counted(s.actions, 'action')} left": s.turn != NOBODY
        and s.question != Question.TURN,
    }
    return [*(fact for fact, holds in facts.items() if holds), prompt(s, t, seat)]


def _objective(card: int) -> str:
    name = names("all_objectives")[card]
    return f"{name}. {objective_words(catalog().all_objectives[name])}"


def _room_line(s: State, t: Tables, place: int) -> str:
    room, facts = s.rooms[place], []
    if room.small:
        facts.append(counted(room.small, "small alien"))
    if room.floor:
        facts.append(f"on the floor {', '.join(card_names('items', t.item_kind, room.floor))}")
    return f"In {_room(s, place)}: {'; '.join(facts)}" if facts else ""


def _seat_lines(s: State, t: Tables, viewer: int, seat: int) -> list[str]:
    p, known = s.seats[seat], facts_of(s, t, viewer, seat)
    character = catalog().characters[known.character]
    team = "unknown" if known.team == HIDDEN else known.team + " (it has conferred since)" * known.stale
    head = f"Player {seat}, the {known.character}, {FACTIONS[has(s.insertion_team, seat)]}. Team card: {team}."
    told = {"Record": known.record, "Conduct": conduct(t, p), "Votes": voting(t, p)}
    past = [f"  {title}: {words}" for title, words in told.items() if words]
    if not has(s.alive, seat):
        return [f"{head} Dead{', as the revealed Alien' * has(s.revealed_alien, seat)}.", *past]
    health = f"Health {p.health}" + ("" if has(s.revealed_alien, seat) else f"/{character.health}")
    items = [*known.revealed_items, *(item + " (unrevealed)" * (item != HIDDEN) for item in known.other_items)]
    held = [
        f"Exposure [{', '.join(known.exposure)}] of {character.threshold}",
        f"Inventory [{', '.join(items)}] of {character.inventory}",
        f"Plot [{', '.join(known.plots)}] of {character.plot}",
    ]
    standing = ", ".join([f"In {_room(s, p.room)}", health, *known.marks])
    return [f"{head} {standing}.", f"  {'; '.join(held)}", *past]


def to_dict(s: State, t: Tables) -> dict[str, Any]:
    """The whole state by names, secrets included. Only the Exposure deck has an order: it is listed from the top."""

    def items(cards: int) -> list[str]:
        return card_names("items", t.item_kind, cards)

    def seat(k: int, p: Seat) -> dict[str, Any]:
        infections = (s.victim == k) + has(s.openly_infected, k)
        return {
            "character": names("characters")[p.character],
            "insertion_team": has(s.insertion_team, k),
            "team_cards": [names("teams")[p.role], *["Infected"] * infections],
            "alive": has(s.alive, k),
            "revealed_alien": has(s.revealed_alien, k),
            "in_quarantine": has(s.quarantined | s.specimen, k),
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
        "objective": None if s.objective == NOBODY else names("all_objectives")[s.objective],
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
