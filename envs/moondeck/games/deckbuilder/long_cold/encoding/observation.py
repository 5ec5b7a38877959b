"""What a seat sees, as numbers. Hands are open, as the players may talk."""

from moondeck.authoring import (
    ALL_FIELDS,
    RUNNING,
    Array,
    add_shares,
    clear,
    count,
    fields_of,
    handles,
    has,
    lowest,
    part,
    rule,
    write_flags,
)
from ...common.content.tables import ENEMY, Measure
from ...common.encoding import estimates
from ...common.encoding import observation as common
from ...common.encoding.fields import as_tuple
from ...common.rules import actions, enemies, goals
from ...common.rules.tasks import top
from ..content import entries, tables
from ..content.tables import CARD_FACES, CARRIES, FIRST_JOINT, MAX_FIGURES, ColdMeasure, ColdMission, ColdTables
from ..rules import abilities, turn
from ..rules.actions import COMPANION
from ..rules.campaign import candidates, retries_left
from ..rules.joint_deck import exchangeable, trash
from ..rules.state import ColdSeat, ColdState
from ..rules.task_kinds import ColdCardQuestion
from ..rules.zombies import figures_in, is_ambushed
from . import fields
from .fields import GearZone, GlobalState, Observation, ZombieZone

_OWN_SCALES = {ColdMeasure.DRAWN: 1, ColdMeasure.PROGRESS: 20, ColdMeasure.STASHED: 8}
_OWN_SCALES |= {ColdMeasure.LEFT: 1, ColdMeasure.TRAVELS: 4, ColdMeasure.RAIDED: 2}
_GOAL_SCALES = as_tuple(handles(Measure, ColdMeasure)(common.GOAL_SCALES | _OWN_SCALES))
_PLACES = {kind: place for place, kind in enumerate(fields.OBSERVED_QUESTIONS)}
_QUESTION_PLACES = as_tuple(_PLACES | {ColdCardQuestion.CARRY_PREPARED: _PLACES[ColdCardQuestion.CARRY]})
_NO_QUESTION = len(_PLACES)
_PARTNERS_HAND = (fields.PartnerZone.NEXT_HAND.value, fields.PartnerZone.THIRD_HAND.value)
_PARTNERS_PREPARED = (fields.PartnerZone.NEXT_PREPARED.value, fields.PartnerZone.THIRD_PREPARED.value)


_BY_CARD = fields_of(Observation, "used", "stash", "joint", "trash")
_GEAR, _ZOMBIES, _HORDE = (fields_of(Observation, name) for name in ("gear", "zombies", "horde"))
_ENEMIES, _PARTNERS = fields_of(Observation, "enemies"), fields_of(Observation, "partners", "partner_powers")
_SEEN = fields_of(GlobalState, "seen")
_KEYWORDS = (tables.AMBUSH, tables.UNKILLABLE, tables.RELENTLESS, tables.UNREVEALED)


@rule
def observe(s: ColdState, t: ColdTables, seat: int, o: Observation, wanted: int) -> None:
    p, mission = s.seats[seat], t.missions[s.mission]
    common.observe_common(s, t, p, MAX_FIGURES, _GOAL_SCALES, o, wanted)
    o.question[_QUESTION_PLACES[top(s).kind] if common.is_asked(s, p) else _NO_QUESTION] = 1.0
    o.arms.figures_ready = part(estimates.damage_ready(t, p), 10)
    if s.depth and top(s).seat == seat and top(s).kind == ColdCardQuestion.GIVE_UP:
        o.source[p.faces[top(s).card]] = 0.0
        o.source[t.printed[top(s).card]] = 1.0
    if wanted & _GEAR:
        observe_gear(t, p, o)
    if wanted & _HORDE:
        observe_horde(s, t, p, o.horde)
    if wanted & (_ZOMBIES | _ENEMIES):
        observe_zombies(p, o)
    if wanted & _BY_CARD:
        observe_cards(s, t, p, o)
    observe_joint_deck(s, t, p, o)
    observe_rules(t, mission, p, o.rules)
    observe_campaign(s, t, p, o)
    o.table.others, o.table.passes = part(t.limits.players - 1, 2), part(s.passes, 2)
    o.table.pass_ends_turn = turn.passing_ends_turn(s, t)
    o.table.to_move = s.core.player == seat and s.core.end_reason == RUNNING
    for k in range(t.limits.players - 1 if wanted & _PARTNERS else 0):
        partner = s.seats[(seat + 1 + k) % t.limits.players]
        observe_partner(s, t, partner, o.partners[k])
        add_powers(t, partner, partner.hand, o.partner_powers[_PARTNERS_HAND[k]])
        add_powers(t, partner, partner.prepared, o.partner_powers[_PARTNERS_PREPARED[k]])


@rule
def observe_gear(t: ColdTables, p: ColdSeat, o: Observation) -> None:
    add_gear(t, p, p.hand, o.gear[GearZone.HAND.value])
    add_gear(t, p, p.deck.members | p.discard, o.gear[GearZone.DECK_AND_DISCARD.value])
    add_gear(t, p, p.unprepared, o.gear[GearZone.UNPREPARED.value])
    add_gear(t, p, p.prepared, o.gear[GearZone.PREPARED.value])
    add_gear(t, p, p.explored | p.joint, o.gear[GearZone.SCOUTED.value])
    add_gear(t, p, p.area.members, o.gear[GearZone.AREA.value])


@rule
def add_gear(t: ColdTables, p: ColdSeat, cards: int, sums: Array[float]) -> None:
    cards &= ~p.sorts[ENEMY]
    clear(sums)
    while cards:
        add_shares(sums, t.profiles[p.faces[lowest(cards)]].gear)
        cards &= cards - 1


@rule
def add_powers(t: ColdTables, p: ColdSeat, cards: int, sums: Array[float]) -> None:
    while cards:
        add_shares(sums, t.powers[p.faces[lowest(cards)]].amounts)
        cards &= cards - 1


@rule
def observe_cards(s: ColdState, t: ColdTables, p: ColdSeat, o: Observation) -> None:
    common.mark(t, p, p.raided, o.used)
    common.mark(t, p, p.stash, o.stash)
    seen = s.joint_seen & (s.joint_down | p.joint)
    while seen:
        face = s.joint_faces[lowest(seen) - FIRST_JOINT]
        o.joint[face] = max(o.joint[face], 1.0 if has(p.joint, lowest(seen)) else 0.5)
        seen &= seen - 1
    trashed = trash(t, p)
    while trashed:
        common.mark_one(t, t.printed[lowest(trashed)], o.trash)
        trashed &= trashed - 1


@rule
def observe_joint_deck(s: ColdState, t: ColdTables, p: ColdSeat, o: Observation) -> None:
    if p.joint:
        common.sum_powers(t, p, p.joint, goals.wanted_cards(t.missions[s.mission], p), o.joint_powers)
    o.joint_deck.face_down, o.joint_deck.scouted = part(count(s.joint_down), 4), part(count(p.joint), 4)
    held = p.special & ~p.sorts[ENEMY] & t.characters[p.character].cards
    o.joint_deck.can_exchange, o.joint_deck.held = exchangeable(p) != 0, part(count(held), 12)


@rule
def mark_zombies(p: ColdSeat, cards: int, by_zombie: Array[float]) -> None:
    cards &= p.sorts[ENEMY]
    while cards:
        at = p.faces[lowest(cards)] - CARD_FACES
        by_zombie[at] = min(by_zombie[at] + 0.2, 1.0)
        cards &= cards - 1


@rule
def observe_zombies(p: ColdSeat, o: Observation) -> None:
    in_play = 0
    for place in range(p.enemy_count):
        zombie, shown = p.enemies[place], o.enemies[place]
        shown.figures, shown.delayed = zombie.size / MAX_FIGURES, zombie.delayed
        shown.down, shown.discarded = zombie.down / MAX_FIGURES, zombie.discarded / MAX_FIGURES
        in_play |= 1 << zombie.slot
    mark_zombies(p, in_play, o.zombies[ZombieZone.IN_PLAY.value])
    mark_zombies(p, p.deck.members, o.zombies[ZombieZone.DECK.value])
    mark_zombies(p, p.discard, o.zombies[ZombieZone.DISCARD.value])
    mark_zombies(p, p.area.members, o.zombies[ZombieZone.AREA.value])
    mark_zombies(p, p.enemy_pile, o.zombies[ZombieZone.ZOMBIE_PILE.value])


@rule
def observe_horde(s: ColdState, t: ColdTables, p: ColdSeat, horde: fields.Horde) -> None:
    keywords = bribes = 0
    for place in range(p.enemy_count):
        zombie = p.enemies[place]
        keywords, bribes = keywords | zombie.keywords, bribes | t.texts[p.faces[zombie.slot]].bribe
    horde.wounds_to_come, horde.ambushed = part(estimates.wounds_to_come(p), 12), is_ambushed(s, t)
    horde.unkillable, horde.relentless = keywords & tables.UNKILLABLE != 0, keywords & tables.RELENTLESS != 0
    horde.in_deck, horde.in_discard = part(figures_in(t, p, p.deck.members), 20), part(figures_in(t, p, p.discard), 20)
    horde.can_pay_off, horde.in_area = bribes > 0, part(figures_in(t, p, p.area.members), 20)
    horde.in_next_wave = part(figures_in(t, p, enemies.top_of_enemy_pile(p, p.wave + 1)), 20)
    coming = (p.deck.members | p.discard) & p.sorts[ENEMY]
    fallen = once = twice = 0  # the last two are the keywords that so many cards have
    while coming:
        keywords, fallen = t.texts[p.faces[lowest(coming)]].keywords, fallen + p.fallen[lowest(coming)]
        once, twice = once | keywords, twice | once & keywords
        coming &= coming - 1
    horde.fallen = part(fallen, 4)
    for k, keyword in enumerate(_KEYWORDS):
        horde.coming[k] = part((once & keyword != 0) + (twice & keyword != 0), 2)


@rule
def observe_rules(t: ColdTables, mission: ColdMission, p: ColdSeat, out: fields.MissionRules) -> None:
    if mission.single_pass:
        out.single_pass, out.top_half = 1.0, part(p.deck.size - p.lower_half, 20)
        out.unseen = part(p.deck.size - count(p.deck.members), 20)
    out.retrieves_to_hand, out.surcharge = mission.retrieves_to_hand, mission.retrieve_surcharge / 2
    out.one_card_per_save, out.blizzard = mission.one_card_per_save, mission.blizzard
    out.biting_cold, out.chilled, out.reversed_pile = mission.biting_cold, p.chilled, p.reversed_pile
    out.companion = has(abilities.wound_spaces(t, p) & ~p.wounds, COMPANION)
    out.zombies_in_area = p.area.members & p.sorts[ENEMY] != 0


@rule
def observe_campaign(s: ColdState, t: ColdTables, p: ColdSeat, o: Observation) -> None:
    out, later = o.campaign, s.route.length - 1 - s.stage
    out.won, out.more_follow, out.missions_left = part(s.stage, 12), later > 0, part(later, 12)
    out.retries, out.hardcore = part(retries_left(s, t), 3), t.hardcore
    out.lost, out.between, out.stashed = s.doom != 0, s.between, part(count(p.stash), 8)
    if later <= 0:
        return
    places = filled = measures = 0
    for k in range(CARRIES):
        carry = t.missions[s.mission].carries[k]
        if carry.count:
            places, filled = places + min(carry.count, 6), filled + min(count(candidates(t, p, carry)), carry.count)
            out.carries_equipment = max(out.carries_equipment, carry.of == entries.EQUIPMENT)
            out.carries_facilities = max(out.carries_facilities, carry.of == entries.FACILITY)
    out.carries, out.carries_now = part(places, 3), part(filled, max(places, 1))
    for stage in range(s.stage + 1, s.route.length):
        measures |= t.missions[s.route.missions[stage]].measures
    write_flags(o.ahead, measures)


@rule
def observe_partner(s: ColdState, t: ColdTables, p: ColdSeat, out: fields.Partner) -> None:
    coming, spare = estimates.wounds_to_come(p), estimates.survivable(t, p)
    out.present, out.arm, out.leg = not p.gone, has(p.wounds, actions.ARM), has(p.wounds, actions.LEG)
    for number in range(min(coming, 3)):
        out.wounds_to_come[number] = 1.0
    out.wounds, out.fatal, out.survivable = part(coming, 10), coming > spare, part(spare, 5)
    out.figures_ready, out.in_discard = part(estimates.damage_ready(t, p), 10), part(figures_in(t, p, p.discard), 20)
    out.hand, out.wave, out.deck = part(count(p.hand), 5), part(p.wave, 10), part(p.deck.size, 30)
    out.progress, out.met = part(goals.nearness(t.missions[s.mission], p), 1), goals.goal_is_met(s, t, p)
    out.chilled, out.is_asked_about = p.chilled, s.depth > 0 and top(s).on == p.number


@rule
def reveal(s: ColdState, t: ColdTables, whole: GlobalState, wanted: int) -> None:
    for seat in range(t.limits.players):
        p = s.seats[seat]
        if wanted & _SEEN:
            observe(s, t, seat, whole.seen[seat], ALL_FIELDS)
        common.reveal_order(p, p.deck, whole.deck_order[seat], 128)
        common.reveal_order(p, p.area, whole.area_order[seat], 128)
