"""The table in words: as one seat knows it, and whole."""

from collections import Counter
from typing import Any

from moondeck.authoring import NOBODY
from moondeck.games.airstrike import asked
from moondeck.games.airstrike.agenda import has, owner, side_of
from moondeck.games.airstrike.areas import kept, spaces_in
from moondeck.games.airstrike.figures import health_left, zombie_health_left
from moondeck.games.airstrike.grid import SPACE_AT, SPACE_NAMES
from moondeck.games.airstrike.lasting import lasting_slots
from moondeck.games.airstrike.naming import SIDES, counted, hero_name, lasting_name, names, use_name, zombie_name
from moondeck.games.airstrike.odds import strikes_left
from moondeck.games.airstrike.sizes import CORNERS, COUNTERS, FACES, HEROES, POOL, TEAM, WIDTH, ZOMBIES
from moondeck.games.airstrike.state import Errand, State, Step
from moondeck.games.airstrike.tables import Moment, Tables
from moondeck.games.airstrike.town import squares, with_counters

ENDINGS = {
    "safe_zone": "The heroes win: the safe zone is lit, with two of them in it.",
    "three_dead": "The zombies win: three heroes are dead.",
    "town_destroyed": "The zombies win: the last airstrike destroys the town.",
    "overrun": "The zombies win: the town is overrun, and the Hero deck is gone.",
}
_ASKED = {
    Step.PAUSE: "pass, for play to go on",
    Step.USER: "choose who uses {use}",
    Step.AIM: "choose the target of {use}",
    Step.REROLL: "choose dice to be rerolled, then pass",
    Step.RECYCLE: "choose up to {count} more to shuffle back",
    Step.CHOOSE_BUILDING: "choose a building for {errand}",
    Step.ENTER: "choose where {hero} starts",
    Step.PUSH_OUT: "move {figure} out of the ruins",
    Step.ASSIGN: "choose who fights {figure}",
    Step.DISCARD: "discard a card, or pass with four or fewer",
    Step.MOVE_HORDE: "choose a zombie to move, or pass for the rest",
    Step.ADVANCE: "choose a zombie for an extra step, with {count} left",
    Step.WALK: "move {figure}",
    Step.LEFT_OVER: "choose a pit for a new zombie, with {count} left",
    Step.LIFT: "lift a zombie toward a spawn of {count}, or pass",
    Step.FILL: "choose a space to fill",
    Step.PLACE_PIT: "choose the new pit's space",
    Step.NEXT_HERO: "choose who acts next",
    Step.MOVE_ACTION: "choose a Move Action for {hero}, who may go {roll}, or pass to stay",
    Step.FIGHT_THROUGH: "let {hero} fight now and go {roll} more, or pass to stop",
    Step.CARRY_ON: "move {hero} on by up to {roll}, or pass to stay",
    Step.EXCHANGE: "exchange items with {hero}, then pass",
    Step.PARTNER: "choose with whom {hero} exchanges {card}",
    Step.LIMIT: "discard an item of {hero}, who carries too many",
    Step.KEEP: "choose which card {hero} keeps",
    Step.NEED: "choose what {hero} needs",
    Step.TAKE_FLARE: "choose where the flare for {hero} comes from, or pass to take none",
    Step.NURSE: "choose who is healed",
    Step.SPAWN: "spawn a die's worth of zombies, or pass to keep them in the pool",
    Step.NEW_HERO: "draw a new hero in place of {hero}, or pass to go on without one",
}
_MOMENTS = {
    Moment.FREE: "use cards outside a fight",
    Moment.HERO_START: "use cards at the start of the Hero turn",
    Moment.BEFORE_MOVE: "use cards before the zombies move",
    Moment.SHOOT: "make a ranged attack with {hero}",
    Moment.CARD: "answer {use}",
    Moment.FIGHT_CARD: "answer {use}",
    Moment.WOUND: "answer the wound to {hero}",
    Moment.LOSING_GUN: "save the {card} of {hero}",
    Moment.BEATEN: "follow up the win of {hero}",
    Moment.FIGHT: "use cards in the fight of {hero}",
    Moment.ZOMBIE_START: "play cards at the start of the Zombie turn",
    Moment.ZOMBIE_END: "play cards at the end of the Zombie turn",
    Moment.MOVE_ROLL: "answer the move roll of {hero}",
    Moment.GUN_KILL: "answer the kill by the {card} of {hero}",
    Moment.BREAK_CHECK: "answer the break check for the {card} of {hero}",
    Moment.FAITH: "answer {use}",
}
_ERRANDS = ("a counter", "a counter", "the new hero", "Taking Over", "a new pit")


def members(bits: int) -> list[int]:
    return [member for member in range(bits.bit_length()) if bits >> member & 1]


def card_names(t: Tables, side: int, cards: int) -> list[str]:
    return [names("cards")[t.kind_of[side][card]] for card in members(cards)]


def _listed(items: list[str]) -> str:
    return ", ".join(f"{item} x{copies}" if copies > 1 else item for item, copies in Counter(items).items()) or "none"


def seat_name(t: Tables, seat: int) -> str:
    split = t.hero_players > 1 and seat < t.hero_players
    return f"hero player {seat}" if split else f"the {SIDES[side_of(t, seat)]}"


def question(s: State, t: Tables) -> str:
    """What the seat to move is asked to do, as a phrase."""
    task, use, kind = s.task, asked.use_in_question(s, t), asked.kind_in_question(s, t)
    hero, zombie = "" if task.hero == NOBODY else hero_name(s, task.hero), asked.zombie_in_question(s, t)
    words = f"{_MOMENTS[s.moment]}, or pass" if task.step == Step.WINDOW else _ASKED[task.step]
    return words.format(
        hero=hero,
        figure=hero or (zombie != NOBODY and zombie_name(s, zombie)),
        use=use != NOBODY and use_name(use),
        card=kind != NOBODY and names("cards")[kind],
        count=asked.count_in_question(s),
        roll=counted(s.roll, "space"),
        errand=task.step == Step.CHOOSE_BUILDING and _ERRANDS[Errand(task.what)],
    )


def dice_of(s: State, side: int) -> list[int]:
    return [face for face in reversed(range(FACES)) for _ in range(s.fight.dice[side][face])]


def _map_lines(s: State, t: Tables) -> list[str]:
    marks = dict.fromkeys(spaces_in(kept(s.pits)), "*") | dict.fromkeys(spaces_in(kept(s.ruins)), "#")
    marks |= {space: "F" if has(s.flares, corner) else "o" for corner, space in enumerate(CORNERS)}
    marks |= {s.zombies[zombie].space: "z" for zombie in members(s.walking)}
    marks |= {s.heroes[hero].space: "H" for hero in members(s.standing)}
    lines = ["    " + " ".join(chr(ord("A") + column) for column in range(WIDTH))]
    for row in range(WIDTH):
        north, west = s.north_walls[row], s.west_walls[row]
        if north:
            lines.append(("   " + "".join(" -" if north >> column & 1 else "  " for column in range(WIDTH))).rstrip())
        cells = (" |"[west >> column & 1] + marks.get(SPACE_AT[row, column], ".") for column in range(WIDTH))
        lines.append(f"{row + 1:2} {''.join(cells)}")
    return [*lines, "H hero, z zombie, * pit, o corner, F flare, # ruins. A gap in a wall is a door."]


def _place_words(s: State, t: Tables, place: int) -> str:
    spaces = spaces_in(squares(s, t, place))
    states = {"destroyed": s.destroyed, "counter": with_counters(s), "Taken Over": s.taken, "Lights Out": s.dark}
    notes = "".join(f", {word}" for word, places in states.items() if has(places, place))
    return f"{names('places')[place]} ({SPACE_NAMES[spaces[0]]} to {SPACE_NAMES[spaces[-1]]}{notes})"


def _hero_line(s: State, t: Tables, hero: int) -> str:
    h = s.heroes[hero]
    if h.space == NOBODY:
        return f"{hero_name(s, hero)}: {'not on the table' if health_left(s, t, hero) else 'dead'}."
    place = s.place_at[h.space]
    notes = {
        f"at {SPACE_NAMES[h.space]}" + ("" if place == NOBODY else f" ({names('places')[place]})"): True,
        f"health {health_left(s, t, hero)} of {t.characters[h.character].health}": True,
        f"of {seat_name(t, owner(t, hero))}": t.hero_players > 1,
        "still to act": has(s.to_act, hero),
        "lasting Faith": h.faith != NOBODY,
        f"{h.extra_dice} more dice this turn": h.extra_dice,
    }
    told = ", ".join(note for note, applies in notes.items() if applies)
    return f"{hero_name(s, hero)}: {told}. Items: {_listed(card_names(t, HEROES, h.items))}."


def _zombie_words(s: State, t: Tables, zombie: int) -> str:
    words = SPACE_NAMES[s.zombies[zombie].space]
    if zombie >= POOL:
        words = f"{zombie_name(s, zombie)} at {words} with health {zombie_health_left(s, t, zombie)}"
    return words + " (unmoved)" * has(s.unmoved, zombie) + " (held)" * has(s.held, zombie)


def _card_lines(s: State, t: Tables, seat: int) -> list[str]:
    lines = []
    for other in range(t.limits.players):
        side, hand = side_of(t, other), s.hands[other]
        known = card_names(t, side, hand & s.decks[side].known)
        unseen = counted(hand.bit_count(), "card") + f", with {_listed(known)}" * bool(known)
        shown = _listed(card_names(t, side, hand)) if side == side_of(t, seat) else unseen
        lines.append(f"Hand of {seat_name(t, other)}: {shown}.")
    if s.looked_at and side_of(t, seat) == HEROES:
        lines.append(f"Looking at: {_listed(card_names(t, HEROES, s.looked_at))}.")
    for side, name in ((HEROES, "Hero"), (ZOMBIES, "Zombie")):
        pile, discards = s.decks[side].pile.bit_count(), _listed(card_names(t, side, s.decks[side].discards))
        lines.append(f"{name} deck: {counted(pile, 'card')}. Discards: {discards}.")
    return lines


def lasting_names(s: State, t: Tables) -> list[str]:
    return [lasting_name(s, t, slot) for slot in members(lasting_slots(s))] + ["Cornered"] * s.cornered


def text(s: State, t: Tables, seat: int) -> str:
    turn = f"Turn {s.turn}, of the {SIDES[s.side]}" if s.turn else "Set-up" if s.asking else "Turn 0"
    flares = _listed([SPACE_NAMES[CORNERS[corner]] for corner in members(s.flares)])
    shown = _listed(sorted(str(s.counter_number[counter]) for counter in members(s.counters_shown)))
    places = sorted(set(s.place_at) - {NOBODY})
    lines = [
        f"You are {seat_name(t, seat)}. {turn}, with {counted(strikes_left(s, t), 'airstrike')} to come.",
        f"Flares: {flares}. Dead heroes: {s.deaths} of 3. Counters revealed: {shown}.",
        *_map_lines(s, t),
        f"Places: {'; '.join(_place_words(s, t, place) for place in places)}.",
        *(_hero_line(s, t, hero) for hero in range(TEAM)),
        f"Zombies: {_listed(sorted(_zombie_words(s, t, zombie) for zombie in members(s.walking)))}.",
        f"Pits: {_listed([SPACE_NAMES[space] for space in spaces_in(kept(s.pits))])}.",
        f"In play: {_listed(lasting_names(s, t))}.",
        *_card_lines(s, t, seat),
    ]
    if s.fight.hero != NOBODY:
        lines.append(f"Fight: {hero_name(s, s.fight.hero)} has {dice_of(s, HEROES)}, the zombie {dice_of(s, ZOMBIES)}.")
    if s.asking:
        lines.append(f"For {seat_name(t, s.core.player)}: {question(s, t)}.")
    return "\n".join(lines)


def _space(space: int) -> str | None:
    return None if space == NOBODY else SPACE_NAMES[space]


def to_dict(s: State, t: Tables) -> dict[str, Any]:
    places, placed = names("places"), [k for k in range(COUNTERS) if s.counter_at[k] != NOBODY]
    return {
        "turn": s.turn,
        "side": SIDES[s.side],
        "boards": [names("boards")[board] for board in s.boards],
        "deaths": s.deaths,
        "flares": [SPACE_NAMES[CORNERS[corner]] for corner in members(s.flares)],
        "heroes": {
            hero_name(s, hero): {
                "space": _space(s.heroes[hero].space),
                "wounds": s.heroes[hero].wounds,
                "items": card_names(t, HEROES, s.heroes[hero].items),
            }
            for hero in range(TEAM)
        },
        "zombies": [_space(s.zombies[zombie].space) for zombie in members(s.walking) if zombie < POOL],
        "zombie_heroes": {
            zombie_name(s, zombie): {"space": _space(s.zombies[zombie].space), "wounds": s.zombies[zombie].wounds}
            for zombie in members(s.walking)
            if zombie >= POOL
        },
        "pits": [SPACE_NAMES[space] for space in spaces_in(kept(s.pits))],
        "destroyed": [places[building] for building in members(s.destroyed)],
        "counters": {places[s.counter_at[k]]: s.counter_number[k] for k in placed},
        "in_play": lasting_names(s, t),
        "hands": [card_names(t, side_of(t, seat), s.hands[seat]) for seat in range(t.limits.players)],
        "decks": {name: card_names(t, side, s.decks[side].pile) for side, name in enumerate(SIDES)},
        "discards": {name: card_names(t, side, s.decks[side].discards) for side, name in enumerate(SIDES)},
    }
