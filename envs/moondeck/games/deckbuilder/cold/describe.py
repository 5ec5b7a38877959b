"""A position in words, and in plain values."""

from typing import Any

from moondeck.authoring import NOBODY, RUNNING, Scenario, has
from moondeck.games.deckbuilder import describe as shared
from moondeck.games.deckbuilder.cold.campaign import retries_left
from moondeck.games.deckbuilder.cold.content.catalog import CHAPTERS, ColdCatalog
from moondeck.games.deckbuilder.cold.helping import only_asks_consent
from moondeck.games.deckbuilder.cold.naming import WOUNDS, Narrator, condition_of, zombies_of
from moondeck.games.deckbuilder.cold.state import ColdSeat, ColdState
from moondeck.games.deckbuilder.cold.tables import FIRST_JOINT, StashUse
from moondeck.games.deckbuilder.cold.wording import aftermath_text, condition_text, set_up_text, special_rules
from moondeck.games.deckbuilder.content.packing import conditions
from moondeck.games.deckbuilder.describe import from_the_top, how_often, in_play, known_places, listed, names_in
from moondeck.games.deckbuilder.frames import top
from moondeck.games.deckbuilder.goals import achieved
from moondeck.games.deckbuilder.tables import MISSIONS, SLOTS, Measure, Task
from moondeck.games.deckbuilder.wording import counted
from moondeck.games.deckbuilder.zones import ammo_under

ENDINGS = {
    "won": "The goal is met: the game is won.",
    "died": "A wound to the brain: the game is lost.",
    "out_of_time": "A draw deck has run out on the last wave: the game is lost.",
}
_QUESTIONS = shared.QUESTIONS | {
    Task.LETHAL: "kill a zombie",
    Task.BASHING: "discard a zombie",
    Task.DISCARD_ENEMY: "discard a zombie card",
    Task.KILL_ENEMY: "kill a zombie card",
    Task.RAM: "kill a zombie card, and the others are discarded",
    Task.CURE: "cure a zombie card",
    Task.REMOVE: "remove a zombie",
    Task.DELAY: "delay a zombie card",
    Task.REVEAL: "choose the revealed zombie card to resolve next",
    Task.RETRIEVE: "retrieve a scouted card for free",
    Task.RECOVER: "move a destroyed card to the discard pile",
    Task.PAY: "discard a card from the hand",
    Task.PICK_EXPLORED: "pick a card to start scouted",
    Task.EXPLORE: "scout",
    Task.RECALL: "take a card from the discard pile",
    Task.FETCH: "take a card from the area deck",
    Task.EXCHANGE: "exchange one of your scouted cards for it",
    Task.LOSE: "discard a prepared card",
    Task.SCATTER: "shuffle a scouted card into the area deck",
    Task.RAID: "choose the facility to raid",
    Task.COLD: "give up a prepared card to the cold, or pass to take a wound",
    Task.BLIZZARD: "choose the card in play that the blizzard takes",
    Task.CARRY: "carry a card over to this mission",
    Task.TAKE_BACK: "take a card back from the Trash Pile",
    Task.GIVE_UP: "give up an expansion card of the area deck",
    Task.KILL_DISCARDED: "kill a zombie in the discard pile",
    Task.REMOVE_DISCARDED: "remove a zombie from the discard pile",
    Task.ROUSE: "put a card of the zombie pile into play",
    Task.WAKE: "put a zombie card of the discard pile into play",
    Task.DISMISS: "choose the special zombie card that it replaces",
    Task.WHOM: "choose the player that it is for",
    Task.RECRUIT: "choose a new character",
}
_UNCOUNTED = (Measure.WAVE, Measure.EXPLORED, Measure.DRAWN, Measure.LEFT)


def slots_in(cards: int) -> list[int]:
    return [slot for slot in range(SLOTS) if has(cards, slot)]


def wounds(p: ColdSeat) -> list[str]:
    return [name for part, name in WOUNDS.items() if has(p.wounds, part)]


def trash_pile(narrator: Narrator, p: ColdSeat) -> list[str]:
    return [narrator.catalog.slots[slot] for slot in slots_in(p.special)]


def joint_seen(s: ColdState, catalog: ColdCatalog) -> list[str]:
    """The face-down cards that an earlier attempt showed."""
    return sorted(catalog.names[s.joint_faces[slot - FIRST_JOINT]] for slot in slots_in(s.joint_down & s.joint_seen))


def stash_aside(s: ColdState, narrator: Narrator, p: ColdSeat) -> int:
    """The stashed cards, while they are in no other place."""
    mission = narrator.tables.missions[s.mission]
    return (
        p.stash
        if mission.stash_use == StashUse.AWAY or (has(mission.measures, Measure.STASHED) and not s.between)
        else 0
    )


def question(s: ColdState, narrator: Narrator) -> str:
    frame, names = top(s), narrator.catalog.names
    faces = narrator.tables.printed if frame.task == Task.GIVE_UP else s.seats[frame.seat].faces
    source = (
        names[s.new_zombie] if frame.task == Task.DISMISS else names[faces[frame.card]] if frame.card != NOBODY else ""
    )
    purposes = {
        Task.ARRIVE: f"To retrieve {source}",
        Task.TURN_UPRIGHT: f"To prepare {source}",
        Task.SCOUT: "To scout",
        Task.BRIBE: f"To pay off {source}",
        Task.GIVE: "To give",
    }
    tasks = {s.frames[depth].task for depth in range(s.depth)}
    why = next((text for task, text in purposes.items() if task in tasks), f"For {source}" if source else "Now")
    if only_asks_consent(s):
        return f"{why}: let it take effect, or pass to decline."
    whose = f", for player {frame.on}" * (frame.on != frame.seat)
    times = f"{counted(frame.least, 'more zombie')} at least" if frame.task == Task.ROUSE else how_often(frame)
    return f"{why}: {_QUESTIONS[Task(frame.task)]}{whose} ({times})."


def goal_terms(s: ColdState, narrator: Narrator, p: ColdSeat) -> list[tuple[str, bool]]:
    """Each in words, and whether it is met."""
    t, catalog, _ = narrator
    terms = []
    for k, condition in enumerate(conditions(catalog, list(catalog.missions.values())[s.mission].goal)):
        so_far = 0 if s.between else achieved(t.missions[s.mission], p, k)
        now = f" (now {so_far})" * (condition.measure not in _UNCOUNTED)
        terms.append((condition_text(catalog, condition) + now, so_far >= condition.amount))
    return terms


def route(s: ColdState, catalog: ColdCatalog) -> list[str]:
    return [list(catalog.missions)[s.route.missions[stage]] for stage in range(s.route.length)]


def zombies_text(catalog: ColdCatalog, p: ColdSeat) -> str:
    notes = [", ".join(filter(None, [counted(each.size, "figure"), condition_of(each)])) for each in zombies_of(p)]
    return listed(
        [f"{catalog.names[p.faces[each.slot]]} ({note})" for each, note in zip(zombies_of(p), notes, strict=True)]
    )


def discard_pile(catalog: ColdCatalog, p: ColdSeat) -> list[str]:
    slots = sorted(slots_in(p.discard), key=p.faces.__getitem__)
    return [catalog.names[p.faces[slot]] + f" ({p.fallen[slot]} down)" * bool(p.fallen[slot]) for slot in slots]


def _seat_lines(s: ColdState, narrator: Narrator, p: ColdSeat) -> list[str]:
    catalog = narrator.catalog

    def cards(members: int) -> str:
        return listed(names_in(catalog, p, members))

    known = "".join(f"; card {place} is {card}" for place, card in known_places(catalog, p).items())
    unseen, upper = p.deck.size - p.deck.members.bit_count(), max(p.deck.size - p.lower_half, 0)
    deck = f"; {upper} left of its top half" * bool(p.lower_half) + f"; {unseen} of them unseen area cards" * bool(
        unseen
    )
    facts = {
        f"Wounds still prevented: {p.shield}.": p.shield,
        "The cold has yet to be endured.": p.chilled,
        "Dead." if p.dead else "Has left the game.": p.gone,
    }
    extras = {"Raided": names_in(catalog, p, p.raided), "Stash": names_in(catalog, p, stash_aside(s, narrator, p))}
    extras["Trash Pile"] = trash_pile(narrator, p)
    wave = "" if narrator.tables.missions[s.mission].single_pass else f"Wave {p.wave}. "
    return [
        f"Goal: {'; '.join(words for words, _ in goal_terms(s, narrator, p))}.",
        " ".join([f"{wave}Saved: {p.saved}. Wounds: {listed(wounds(p))}.", *(text for text in facts if facts[text])]),
        f"Zombies: {zombies_text(catalog, p)}",
        f"Hand: {cards(p.hand)}",
        f"Prepared: {in_play(catalog, p, p.prepared)}",
        f"Unprepared: {in_play(catalog, p, p.unprepared)}",
        f"Scouted: {cards(p.explored)}",
        f"Draw deck ({p.deck.size}, in unknown order{deck}): {cards(p.deck.members)}",
        f"Discard pile: {listed(discard_pile(catalog, p))}",
        f"Destroyed: {cards(p.destroyed)}",
        f"Area deck ({p.area.size}{' of these' * bool(unseen)}, in unknown order{known}): {cards(p.area.members)}",
        f"Zombie pile: {cards(p.legion)}",
        *(f"{title}: {listed(names)}" for title, names in extras.items() if names),
    ]


def standing(s: ColdState, narrator: Narrator) -> str:
    """Of the campaign and the retries, if there are any."""
    facts = {
        f"Campaign: {', '.join(route(s, narrator.catalog))}. Missions won: {s.stage}.": s.route.length > 1,
        f"Retries left: {retries_left(s, narrator.tables)}.": narrator.options.retries or narrator.options.hardcore,
        "The mission is lost when this turn ends.": s.doom and s.core.end_reason == RUNNING,
    }
    return " ".join(text for text, holds in facts.items() if holds)


def text(s: ColdState, narrator: Narrator, seat: int) -> str:
    _, catalog, options = narrator
    name, mission = list(catalog.missions.items())[s.mission]
    rules = [set_up_text(catalog, mission) * s.between, special_rules(catalog, mission)]
    rules.append(aftermath_text(mission) * (s.stage + 1 < s.route.length))
    seen = f" Among those, seen before: {listed(joint_seen(s, catalog))}." * bool(s.joint_down & s.joint_seen)
    row = listed(names_in(catalog, s.seats[0], s.seats[0].joint))
    lines = [
        standing(s, narrator),
        " ".join(filter(None, [f"Mission {', '.join(filter(None, [name, mission.title]))}.", *rules])),
        "It has not begun."
        if s.between
        else f"Turn {s.turn}." + f" Passes in a row: {s.passes}." * (options.players > 1),
        f"Joint deck: {s.joint_down.bit_count()} face down.{seen} Scouted: {row}" * bool(s.joint_down | s.joint_seen),
    ]
    for p in (s.seats[(seat + k) % options.players] for k in range(options.players)):
        character = list(catalog.characters)[p.character]
        who = (
            "You are"
            if options.players == 1
            else f"You are player {seat},"
            if p.number == seat
            else f"Player {p.number} is"
        )
        lines += [f"{who} {character}.", *("  " * (options.players > 1) + line for line in _seat_lines(s, narrator, p))]
    if s.core.end_reason == RUNNING:
        lines += [
            f"Player {s.core.player} is to move." * (options.players > 1),
            question(s, narrator) if s.depth else "",
        ]
    return "\n".join(filter(None, lines))


def _seat_dict(s: ColdState, narrator: Narrator, p: ColdSeat) -> dict[str, Any]:
    catalog = narrator.catalog
    zones = {
        zone: getattr(p, zone)
        for zone in ("hand", "unprepared", "prepared", "discard", "destroyed", "raided", "carried")
    }
    zones |= {"scouted": p.explored, "zombie_pile": p.legion, "stash": stash_aside(s, narrator, p)}
    return {
        "character": list(catalog.characters)[p.character],
        **{
            key: getattr(p, key)
            for key in ("wave", "saved", "killed", "medical_uses", "cured", "progress", "travels", "gone")
        },
        "wounds": wounds(p),
        "zombies": [
            {"name": catalog.names[p.faces[each.slot]], "figures": each.size}
            | {"down": each.lethal, "discarded": each.bashing, "delayed": each.held}
            for each in zombies_of(p)
        ],
        **{zone: names_in(catalog, p, cards) for zone, cards in zones.items()},
        "ammo": {
            catalog.names[p.faces[slot]]: names_in(catalog, p, ammo_under(p, slot))
            for slot in slots_in(p.prepared | p.unprepared)
            if ammo_under(p, slot)
        },
        "deck": from_the_top(catalog, p, p.deck),
        "area": from_the_top(catalog, p, p.area),
        "trash": trash_pile(narrator, p),
    }


def to_dict(s: ColdState, narrator: Narrator) -> dict[str, Any]:
    """Decks run from the top down. A card of the joint deck is drawn when it is first scouted."""
    catalog = narrator.catalog
    return {
        "mission": list(catalog.missions)[s.mission],
        "campaign": route(s, catalog),
        "missions_won": s.stage,
        "failures": s.failures,
        "between_missions": s.between,
        "turn": s.turn,
        "joint_face_down": s.joint_down.bit_count(),
        "joint_scouted": names_in(catalog, s.seats[0], s.seats[0].joint),
        "seats": [_seat_dict(s, narrator, s.seats[seat]) for seat in range(narrator.options.players)],
    }


def scenario(s: ColdState, narrator: Narrator, seat: int) -> Scenario:
    _, catalog, options = narrator
    character = s.seats[seat].character, list(catalog.characters)[s.seats[seat].character]
    if s.drawn < MISSIONS:
        return Scenario((s.mission, list(catalog.missions)[s.mission]), character)
    own = options.campaign if isinstance(options.campaign, str) else "campaign"
    return Scenario((s.drawn, [*CHAPTERS, own][s.drawn - MISSIONS]), character, (s.stage, s.route.length))
