"""A position in words, and in plain values."""

from typing import Any

from moondeck.authoring import NOBODY, RUNNING, Scenario, has
from ...common import text as common
from ...common.content.catalog import conditions
from ...common.content.tables import MISSIONS, Measure
from ...common.rules.events import PER_SEAT
from ...common.rules.state import DIED, WON
from ...common.rules.tasks import top
from ...common.text import counted, enemies_of, in_play, names_in, slots_in, tallied, that_hold
from ..content.catalog import CHAPTERS, ColdCatalog
from ..content.tables import FIRST_JOINT, ColdMeasure, StashUse
from ..rules import goals, missions, players
from ..rules.campaign import retries_left
from ..rules.state import ColdEventKind, ColdSeat, ColdState
from ..rules.task_kinds import ColdCardQuestion, ColdTaskKind
from .action_names import PHRASES, WOUNDS, Narrator, condition_of
from .cards import aftermath_text, condition_text, goal_text, set_up_text, special_rules

ENDINGS = {
    "won": "The goal is met: the game is won.",
    "died": "A wound to the brain: the game is lost.",
    "out_of_time": "A draw deck has run out on the last wave: the game is lost.",
}
_UNCOUNTED = (Measure.WAVE, Measure.EXPLORED, ColdMeasure.DRAWN, ColdMeasure.LEFT)


def wounds(p: ColdSeat) -> list[str]:
    return [name for part, name in WOUNDS.items() if has(p.wounds, part)]


def trash_pile(narrator: Narrator, p: ColdSeat) -> list[str]:
    printed = [narrator.catalog.slots[slot] for slot in slots_in(p.special)]
    return [name for name in printed if name not in narrator.options.without]


def joint_seen(s: ColdState, catalog: ColdCatalog) -> list[str]:
    """The face-down cards that an earlier attempt showed."""
    return sorted(catalog.names[s.joint_faces[slot - FIRST_JOINT]] for slot in slots_in(s.joint_down & s.joint_seen))


def stash_aside(s: ColdState, narrator: Narrator, p: ColdSeat) -> int:
    """The stashed cards, while they are in no other place."""
    mission = narrator.tables.missions[s.mission]
    is_stashing = missions.asks_for(mission, ColdMeasure.STASHED) and not s.between
    return p.stash if mission.stash_use == StashUse.AWAY or is_stashing else 0


def question(s: ColdState, narrator: Narrator, viewer: int | None) -> str:
    task, names = top(s), narrator.catalog.names
    faces = narrator.tables.printed if task.kind == ColdCardQuestion.GIVE_UP else s.seats[task.seat].faces
    source = names[faces[task.card]] if task.card != NOBODY else ""
    source = names[s.new_zombie] if task.kind == ColdCardQuestion.DISMISS else source
    purposes: dict[int, str] = {ColdTaskKind.SCOUT: "To scout", ColdTaskKind.SCOUT_JOINT: "To scout"}
    purposes |= {ColdTaskKind.BRIBE: f"To pay off {source}", ColdTaskKind.GIVE: "To give"}
    why = common.purpose(s, source, purposes)
    prompt = "let it take effect" if players.only_asks_consent(s) else PHRASES[task.kind][1]
    whose = f", for player {task.on}" * (task.on != task.seat)
    times = f"{counted(task.least, 'more zombie')} at least" * (task.kind == ColdCardQuestion.ROUSE)
    return common.question_text(why, mover_name(s, narrator, viewer), task, prompt + whose, times)


def mover_name(s: ColdState, narrator: Narrator, viewer: int | None) -> str:
    return "you" if viewer == s.core.player or narrator.options.players == 1 else f"player {s.core.player}"


def goal_terms(s: ColdState, narrator: Narrator, p: ColdSeat) -> list[tuple[str, bool]]:
    """Each term of the goal in words, and whether it is met."""
    t, catalog, _ = narrator
    terms = []
    for k, condition in enumerate(conditions(catalog, list(catalog.missions.values())[s.mission].goal)):
        so_far = 0 if s.between else goals.achieved(t.missions[s.mission], p, k)
        now = f" (now {so_far})" * (condition.measure not in _UNCOUNTED)
        terms.append((condition_text(catalog, condition) + now, so_far >= condition.amount))
    return terms


def route(s: ColdState, catalog: ColdCatalog) -> list[str]:
    return [list(catalog.missions)[s.route.missions[stage]] for stage in range(s.route.length)]


def zombies_text(catalog: ColdCatalog, p: ColdSeat) -> str:
    notes = [(each.slot, filter(None, [counted(each.size, "figure"), condition_of(each)])) for each in enemies_of(p)]
    return tallied([f"{catalog.names[p.faces[slot]]} ({', '.join(note)})" for slot, note in notes])


def discard_pile(catalog: ColdCatalog, p: ColdSeat) -> list[str]:
    slots = sorted(slots_in(p.discard), key=p.faces.__getitem__)
    return [catalog.names[p.faces[slot]] + f" ({p.fallen[slot]} down)" * bool(p.fallen[slot]) for slot in slots]


def _seat_lines(s: ColdState, narrator: Narrator, p: ColdSeat) -> list[str]:
    catalog = narrator.catalog

    def cards(members: int) -> str:
        return tallied(names_in(catalog, p, members))

    known = "".join(f"; card {place} is {card}" for place, card in common.known_places(catalog, p).items())
    unseen, upper = p.deck.size - p.deck.members.bit_count(), max(p.deck.size - p.lower_half, 0)
    deck = f"; {upper} left of its top half" * bool(p.lower_half)
    deck += f"; {unseen} of them unseen area cards" * bool(unseen)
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
        " ".join([f"{wave}Saved: {p.saved}. Wounds: {tallied(wounds(p))}.", *that_hold(facts)]),
        f"Zombies: {zombies_text(catalog, p)}",
        f"Hand: {cards(p.hand)}",
        f"Prepared: {in_play(catalog, p, p.prepared)}",
        f"Unprepared: {in_play(catalog, p, p.unprepared)}",
        f"Scouted: {cards(p.explored)}",
        f"Draw deck ({p.deck.size}, in unknown order{deck}): {cards(p.deck.members)}",
        f"Discard pile: {tallied(discard_pile(catalog, p))}",
        f"Destroyed: {cards(p.destroyed)}",
        f"Area deck ({p.area.size}{' of these' * bool(unseen)}, in unknown order{known}): {cards(p.area.members)}",
        f"Zombie pile: {cards(p.enemy_pile)}",
        *(f"{title}: {tallied(names)}" for title, names in extras.items() if names),
        *filter(None, [common.tallies_line(p)]),
    ]


def _campaign_line(s: ColdState, narrator: Narrator) -> str:
    """How the campaign and the retries stand, if there are any."""
    facts = {
        f"Campaign: {', '.join(route(s, narrator.catalog))}. Missions won: {s.stage}.": s.route.length > 1,
        f"Retries left: {retries_left(s, narrator.tables)}.": narrator.options.retries or narrator.options.hardcore,
        "The mission is lost when this turn ends.": s.doom and s.core.end_reason == RUNNING,
    }
    return " ".join(that_hold(facts))


def mission_rules(s: ColdState, catalog: ColdCatalog) -> str:
    """Its special rules, and the carry-over that comes next: its own, or until it begins that of the one before."""
    missions = list(catalog.missions.values())
    mission, rules = missions[s.mission], special_rules(catalog, missions[s.mission])
    if not s.between:
        return " ".join(filter(None, [rules, aftermath_text(mission) * (s.stage + 1 < s.route.length)]))
    just_won = s.stage > 0 and not s.failures
    carry_over = aftermath_text(missions[s.route.missions[s.stage - 1]]) if just_won else ""
    return " ".join(filter(None, [carry_over and f"Now: {carry_over}", set_up_text(catalog, mission), rules]))


def explain_ending(s: ColdState, narrator: Narrator) -> str:
    _, catalog, options = narrator
    name, in_campaign = list(catalog.missions)[s.mission], s.route.length > 1
    if s.core.end_reason == WON:
        goal = f"{goal_text(catalog, catalog.missions[name])}."
        everyone = " of each player" * (options.players > 1)
        won = f"All {s.route.length} missions are won. " * in_campaign
        return f"{won}Turn {s.turn} of {name} ended with all that it asks{everyone or ' for'}: {goal}"
    fell = [event.kind // PER_SEAT for event in s.events if event.kind % PER_SEAT == ColdEventKind.FELL]
    p = s.seats[next((seat for seat in range(options.players) if s.seats[seat].dead), fell[-1] if fell else 0)]
    who = "You" if options.players == 1 else f"Player {p.number}"
    cause = "took a wound with no space for it" if s.core.end_reason == DIED else f"ran out of cards on wave {p.wave}"
    won = f" Missions won: {s.stage} of {s.route.length}." * in_campaign
    terms = [term for seat in range(options.players) for term in goal_terms(s, narrator, s.seats[seat])]
    return f"{who} {cause}, on turn {s.turn} of {name}, and {common.goal_standing(terms)}.{won}"


def text(s: ColdState, narrator: Narrator, seat: int) -> str:
    _, catalog, options = narrator
    name, mission = list(catalog.missions.items())[s.mission]
    seen = f" Among those, seen before: {tallied(joint_seen(s, catalog))}." * bool(s.joint_down & s.joint_seen)
    row = tallied(names_in(catalog, s.seats[0], s.seats[0].joint))
    turn = f"Turn {s.turn}." + f" Passes in a row: {s.passes}." * (options.players > 1)
    lines = [
        _campaign_line(s, narrator),
        f"Mission {', '.join(filter(None, [name, mission.title]))}. {mission_rules(s, catalog)}".rstrip(),
        "It has not begun." if s.between else turn,
        f"Joint deck: {s.joint_down.bit_count()} face down.{seen} Scouted: {row}" * bool(s.joint_down | s.joint_seen),
    ]
    for p in (s.seats[(seat + k) % options.players] for k in range(options.players)):
        character = list(catalog.characters)[p.character]
        you = "You are" if options.players == 1 else f"You are player {seat},"
        who = you if p.number == seat else f"Player {p.number} is"
        lines += [f"{who} {character}.", *("  " * (options.players > 1) + line for line in _seat_lines(s, narrator, p))]
    if s.core.end_reason == RUNNING:
        mover = "You are" if s.core.player == seat else f"Player {s.core.player} is"
        lines.append(f"{mover} to move." * (options.players > 1))
        lines += [common.waiting_line(s, catalog), question(s, narrator, seat)] if s.depth else []
    return "\n".join(filter(None, lines))


def _seat_dict(s: ColdState, narrator: Narrator, p: ColdSeat) -> dict[str, Any]:
    catalog = narrator.catalog
    plain = ("hand", "unprepared", "prepared", "discard", "destroyed", "raided", "carried")
    counts = ("wave", "saved", "killed", "medical_uses", "cured", "progress", "travels", "gone")
    zones = {zone: getattr(p, zone) for zone in plain}
    zones |= {"scouted": p.explored, "zombie_pile": p.enemy_pile, "stash": stash_aside(s, narrator, p)}
    return {
        "character": list(catalog.characters)[p.character],
        **{key: getattr(p, key) for key in counts},
        "wounds": wounds(p),
        "zombies": [
            {"name": catalog.names[p.faces[each.slot]], "figures": each.size}
            | {"down": each.down, "discarded": each.discarded, "delayed": each.delayed}
            for each in enemies_of(p)
        ],
        **{zone: names_in(catalog, p, cards) for zone, cards in zones.items()},
        "ammo": common.ammo_by_weapon(catalog, p),
        "deck": common.from_the_top(catalog, p, p.deck),
        "area": common.from_the_top(catalog, p, p.area),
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
