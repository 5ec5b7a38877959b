"""The table in words: `text` as one seat knows it, and `to_dict` whole."""

from collections import Counter
from typing import Any

from moondeck.authoring import NOBODY
from ..content.areas import CENTRE, spaces_in, stored
from ..content.grid import SPACE_AT, SPACE_NAMES
from ..content.sizes import CORNERS, COUNTERS, FACES, HEROES, POOL, SAFE_HEROES, SIDES, TEAM, WIDTH, ZOMBIES
from ..content.tables import Tables
from ..rules import airstrikes, figures, lasting, sides, town
from ..rules.questions import kind_in_question
from ..rules.state import State, has, members
from .names import counted, hero_name, lasting_name, listed, names, seat_name, zombie_name
from .prompts import is_asking, prompt


def card_names(t: Tables, side: int, cards: int) -> list[str]:
    return [names("cards")[t.kind_of[side][card]] for card in members(cards)]


def _tallied(items: list[str]) -> str:
    return ", ".join(f"{item} x{copies}" if copies > 1 else item for item, copies in Counter(items).items()) or "none"


def dice_of(s: State, side: int) -> list[int]:
    return [face for face in reversed(range(FACES)) for _ in range(s.fight.dice[side][face])]


def _map_lines(s: State, t: Tables) -> list[str]:
    marks = dict.fromkeys(spaces_in(stored(s.pits)), "*") | dict.fromkeys(spaces_in(stored(s.ruins)), "#")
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
    spaces = spaces_in(town.squares(s, t, place))
    states = {"destroyed": s.destroyed, "counter": town.with_counters(s), "Taken Over": s.taken, "Lights Out": s.dark}
    notes = "".join(f", {word}" for word, places in states.items() if has(places, place))
    return f"{names('places')[place]} ({SPACE_NAMES[spaces[0]]} to {SPACE_NAMES[spaces[-1]]}{notes})"


def _hero_line(s: State, t: Tables, hero: int) -> str:
    h = s.heroes[hero]
    if h.space == NOBODY:
        return f"{hero_name(s, hero)}: {'not on the table' if figures.health_left(s, t, hero) else 'dead'}."
    place = s.place_at[h.space]
    notes = {
        f"at {SPACE_NAMES[h.space]}" + ("" if place == NOBODY else f" ({names('places')[place]})"): True,
        f"health {figures.health_left(s, t, hero)} of {t.characters[h.character].health}": True,
        f"of {seat_name(t, sides.owner(t, hero))}": t.hero_players > 1,
        "still to act": has(s.to_act, hero),
        "safe from attack this turn": has(s.sheltered, hero),
        f"{counted(h.foes.bit_count(), 'zombie')} still to fight": h.foes,
        "lasting Faith": h.faith != NOBODY,
        f"{h.extra_dice} more dice this turn": h.extra_dice,
    }
    told = ", ".join(note for note, applies in notes.items() if applies)
    return f"{hero_name(s, hero)}: {told}. Items: {_tallied(card_names(t, HEROES, h.items))}."


def _zombie_words(s: State, t: Tables, zombie: int) -> str:
    words = SPACE_NAMES[s.zombies[zombie].space]
    if zombie >= POOL:
        words = f"{zombie_name(s, zombie)} at {words} with health {figures.zombie_health_left(s, t, zombie)}"
    return words + " (unmoved)" * has(s.unmoved, zombie) + " (held)" * has(s.held, zombie)


def _card_lines(s: State, t: Tables, seat: int) -> list[str]:
    lines = []
    for other in range(t.limits.players):
        side, hand = sides.side_of(t, other), s.hands[other]
        known = card_names(t, side, hand & s.decks[side].known)
        unseen = counted(hand.bit_count(), "card") + f", with {_tallied(known)}" * bool(known)
        own = _tallied(card_names(t, side, hand)) + f". The other side knows of {_tallied(known)}" * bool(known)
        lines.append(f"Hand of {seat_name(t, other)}: {own if side == sides.side_of(t, seat) else unseen}.")
    if s.looked_at and sides.side_of(t, seat) == HEROES:
        lines.append(f"Looking at: {_tallied(card_names(t, HEROES, s.looked_at))}.")
    for side, name in ((HEROES, "Hero"), (ZOMBIES, "Zombie")):
        pile, discards = s.decks[side].pile.bit_count(), _tallied(card_names(t, side, s.decks[side].discards))
        lines.append(f"{name} deck: {counted(pile, 'card')}. Discards: {discards}.")
    return lines


def lasting_names(s: State, t: Tables) -> list[str]:
    return [lasting_name(s, t, slot) for slot in members(lasting.slots(s))] + ["Cornered"] * s.cornered


def _fight_line(s: State, t: Tables) -> str:
    fight = s.fight
    notes = {
        f"The zombie has health {figures.zombie_health_left(s, t, fight.zombie)}.": fight.zombie >= POOL,
        "The hero wins ties.": fight.wins_ties,
        "The Chainsaw is in use.": fight.saw != NOBODY,
        "The zombies have played their Fight card.": fight.card_played,
        f"Dice picked for a reroll: {fight.aside}.": fight.aside,
    }
    dice = f"Fight: {hero_name(s, fight.hero)} has {dice_of(s, HEROES)}, the zombie {dice_of(s, ZOMBIES)}."
    return " ".join([dice, *(note for note, applies in notes.items() if applies)])


def _dead(s: State, t: Tables) -> list[str]:
    alive = {s.heroes[hero].character for hero in range(TEAM) if figures.health_left(s, t, hero)}
    return [name for k, name in enumerate(names("heroes")) if k not in alive and not has(s.unused, k)]


def text(s: State, t: Tables, seat: int) -> str:
    turn = f"Turn {s.turn}, of the {SIDES[s.side]}" if s.turn else "Set-up" if s.asking else "Turn 0"
    flares = _tallied([SPACE_NAMES[CORNERS[corner]] for corner in members(s.flares)])
    shown = _tallied(sorted(str(s.counter_number[counter]) for counter in members(s.counters_shown)))
    places = sorted(set(s.place_at) - {NOBODY})
    lines = [
        f"You are {seat_name(t, seat)}. {turn}, with {counted(airstrikes.strikes_left(s, t), 'airstrike')} to come.",
        f"Flares: {flares}. Dead heroes: {s.deaths} of 3. Counters revealed: {shown}.",
        *_map_lines(s, t),
        f"Places: {'; '.join(_place_words(s, t, place) for place in places)}.",
        *(_hero_line(s, t, hero) for hero in range(TEAM)),
        f"Zombies: {_tallied(sorted(_zombie_words(s, t, zombie) for zombie in members(s.walking)))}.",
        f"Pits: {_tallied([SPACE_NAMES[space] for space in spaces_in(stored(s.pits))])}.",
        f"In play: {_tallied(lasting_names(s, t))}.",
        *_card_lines(s, t, seat),
    ]
    if s.fight.hero != NOBODY:
        lines.append(_fight_line(s, t))
    if dead := _dead(s, t):
        lines.append(f"Dead: {', '.join(dead)}.")
    if is_asking(s):
        lines += _asking_lines(s, t, seat)
    return "\n".join(lines)


def explain_ending(s: State, t: Tables) -> str:
    inside = [hero_name(s, hero) for hero in members(figures.heroes_in(s, CENTRE))]
    if s.core.end_reason == sides.SAFE_ZONE:
        return f"All four corners of the centre board have a flare, and {listed(inside, 'and')} stand on it."
    flares = f"{s.flares.bit_count()} of the {len(CORNERS)} flares placed"
    if s.core.end_reason == sides.THREE_DEAD:
        return f"{listed(_dead(s, t), 'and')} were dead by turn {s.turn}, with {flares}."
    when = "Time ran out" if s.core.end_reason == sides.TOWN_DESTROYED else "The last Hero card was discarded"
    return f"{when} with {flares}, and {len(inside)} of the {SAFE_HEROES} heroes needed on the centre board."


def _asking_lines(s: State, t: Tables, seat: int) -> list[str]:
    """The question, after whatever it is about that its own words leave out."""
    asked, kind = prompt(s, t, "pass to "), kind_in_question(s, t)
    about = [
        "" if s.task.hero == NOBODY else hero_name(s, s.task.hero),
        "" if kind == NOBODY else names("cards")[kind],
    ]
    lines = [f"Move roll: {counted(s.roll, 'space')}."] * (s.side == HEROES and s.roll > 0)
    if unsaid := [words for words in about if words not in asked]:
        lines.append(f"Concerned: {', '.join(unsaid)}.")
    return [*lines, f"For {'you' if seat == s.core.player else seat_name(t, s.core.player)}: {asked}."]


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
        "pits": [SPACE_NAMES[space] for space in spaces_in(stored(s.pits))],
        "destroyed": [places[building] for building in members(s.destroyed)],
        "counters": {places[s.counter_at[k]]: s.counter_number[k] for k in placed},
        "in_play": lasting_names(s, t),
        "hands": [card_names(t, sides.side_of(t, seat), s.hands[seat]) for seat in range(t.limits.players)],
        "decks": {name: card_names(t, side, s.decks[side].pile) for side, name in enumerate(SIDES)},
        "discards": {name: card_names(t, side, s.decks[side].discards) for side, name in enumerate(SIDES)},
    }
