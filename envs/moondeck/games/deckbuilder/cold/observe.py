"""What a seat sees beyond Assault on Luna's observation. Hands are open, as the players may talk."""

from moondeck.authoring import RUNNING, Array, add_shares, count, has, lowest, part, rule
from moondeck.games.deckbuilder.cold.campaign import candidates, retries_left
from moondeck.games.deckbuilder.cold.fields import GlobalState, Observation
from moondeck.games.deckbuilder.cold.joint import exchangeable, trash
from moondeck.games.deckbuilder.cold.kinds import EQUIPMENT, FACILITY
from moondeck.games.deckbuilder.cold.outlook import waiting
from moondeck.games.deckbuilder.cold.state import COMPANION, ColdSeat, ColdState
from moondeck.games.deckbuilder.cold.tables import (
    AMBUSH,
    CARD_FACES,
    CARRIES,
    FIRST_JOINT,
    MAX_FIGURES,
    RELENTLESS,
    UNKILLABLE,
    UNREVEALED,
    ColdMission,
    ColdTables,
)
from moondeck.games.deckbuilder.cold.turn import passing_ends_turn
from moondeck.games.deckbuilder.cold.zombies import figures_in, is_ambushed
from moondeck.games.deckbuilder.enemies import top_of_legion
from moondeck.games.deckbuilder.frames import top
from moondeck.games.deckbuilder.goals import goal_is_met, nearness, wanted_cards
from moondeck.games.deckbuilder.observe import mark, mark_one, reveal_order
from moondeck.games.deckbuilder.observe import observe as observe_shared
from moondeck.games.deckbuilder.outlook import damage_ready, survivable
from moondeck.games.deckbuilder.state import ARM, LEG
from moondeck.games.deckbuilder.tables import ENEMY, POWERS, Task
from moondeck.games.deckbuilder.wounds import wound_spaces


@rule
def question_place(s: ColdState, task: int) -> int:
    return task


@rule
def largest_size(p: ColdSeat) -> int:
    return MAX_FIGURES


@rule
def observe(s: ColdState, t: ColdTables, seat: int, o: Observation) -> None:
    p, mission = s.seats[seat], t.missions[s.mission]
    observe_shared(s, t, seat, o)
    if s.depth and top(s).seat == seat and top(s).task == Task.GIVE_UP:
        o.source[p.faces[top(s).card]] = 0.0
        o.source[t.printed[top(s).card]] = 1.0
    mark(t, p, p.raided, o.used)
    mark(t, p, p.stash, o.stash)
    add_gear(t, p, p.hand, o.gear[0])
    add_gear(t, p, p.deck.members | p.discard, o.gear[1])
    add_gear(t, p, p.unprepared, o.gear[2])
    add_gear(t, p, p.prepared, o.gear[3])
    add_gear(t, p, p.explored | p.joint, o.gear[4])
    add_gear(t, p, p.area.members, o.gear[5])
    observe_joint_deck(s, t, p, o)
    observe_horde(s, t, p, o)
    observe_rules(t, mission, p, o)
    observe_campaign(s, t, p, o)
    o.table[0], o.table[1] = (t.limits.players - 1) / 2, part(s.passes, 2)
    o.table[2], o.table[3] = passing_ends_turn(s, t), s.core.player == seat and s.core.end_reason == RUNNING
    for k in range(t.limits.players - 1):
        partner = s.seats[(seat + 1 + k) % t.limits.players]
        observe_partner(s, t, partner, o.partners[k])
        add_powers(t, partner, partner.hand, o.partner_powers[2 * k])
        add_powers(t, partner, partner.prepared, o.partner_powers[2 * k + 1])


@rule
def add_gear(t: ColdTables, p: ColdSeat, cards: int, sums: Array[float]) -> None:
    cards &= ~p.sorts[ENEMY]
    while cards:
        add_shares(sums, t.profiles[p.faces[lowest(cards)]].gear)
        cards &= cards - 1


@rule
def add_powers(t: ColdTables, p: ColdSeat, cards: int, sums: Array[float]) -> None:
    while cards:
        add_shares(sums, t.profiles[p.faces[lowest(cards)]].powers)
        cards &= cards - 1


@rule
def observe_joint_deck(s: ColdState, t: ColdTables, p: ColdSeat, o: Observation) -> None:
    seen = s.joint_seen & (s.joint_down | p.joint)
    while seen:
        face = s.joint_faces[lowest(seen) - FIRST_JOINT]
        o.joint[face] = max(o.joint[face], 1.0 if has(p.joint, lowest(seen)) else 0.5)
        seen &= seen - 1
    trashed = trash(t, p)
    while trashed:
        mark_one(t, t.printed[lowest(trashed)], o.trash)
        trashed &= trashed - 1
    o.joint_powers[POWERS - 1] = part(count(p.joint & wanted_cards(t.missions[s.mission], p)), 4)
    add_powers(t, p, p.joint, o.joint_powers)
    o.joint_deck[0], o.joint_deck[1] = count(s.joint_down) / 4, count(p.joint) / 4
    o.joint_deck[2], o.joint_deck[3] = exchangeable(p) != 0, part(count(p.special & ~p.sorts[ENEMY]), 12)


@rule
def mark_zombies(p: ColdSeat, cards: int, by_zombie: Array[float]) -> None:
    cards &= p.sorts[ENEMY]
    while cards:
        at = p.faces[lowest(cards)] - CARD_FACES
        by_zombie[at] = min(by_zombie[at] + 0.2, 1.0)
        cards &= cards - 1


@rule
def observe_horde(s: ColdState, t: ColdTables, p: ColdSeat, o: Observation) -> None:
    in_play = keywords = delayed = 0
    for place in range(p.enemy_count):
        zombie = p.enemies[place]
        in_play, keywords, delayed = in_play | 1 << zombie.slot, keywords | zombie.keywords, delayed + zombie.held
        o.horde[4] = max(o.horde[4], t.texts[p.faces[zombie.slot]].bribe > 0)
    o.fight[6] = part(delayed, 3)
    mark_zombies(p, in_play, o.zombies[0])
    mark_zombies(p, p.deck.members, o.zombies[1])
    mark_zombies(p, p.discard, o.zombies[2])
    mark_zombies(p, p.area.members, o.zombies[3])
    mark_zombies(p, p.legion, o.zombies[4])
    o.horde[0], o.horde[1] = part(waiting(p), 12), is_ambushed(s, t)
    o.horde[2], o.horde[3] = keywords & UNKILLABLE != 0, keywords & RELENTLESS != 0
    o.horde[5], o.horde[6] = part(figures_in(t, p, p.deck.members), 20), part(figures_in(t, p, p.discard), 20)
    o.horde[7] = part(figures_in(t, p, p.area.members), 20)
    o.horde[8] = part(figures_in(t, p, top_of_legion(p, p.wave + 1)), 20)
    coming = (p.deck.members | p.discard) & p.sorts[ENEMY]
    while coming:
        keywords = t.texts[p.faces[lowest(coming)]].keywords
        o.horde[9] = min(o.horde[9] + p.fallen[lowest(coming)] / 4, 1.0)
        for k, keyword in enumerate((AMBUSH, UNKILLABLE, RELENTLESS, UNREVEALED)):
            if keywords & keyword:
                o.horde[10 + k] = min(o.horde[10 + k] + 0.5, 1.0)
        coming &= coming - 1


@rule
def observe_rules(t: ColdTables, mission: ColdMission, p: ColdSeat, o: Observation) -> None:
    if mission.single_pass:
        o.rules[0], o.rules[1] = 1.0, part(p.deck.size - p.lower_half, 20)
        o.rules[2] = part(p.deck.size - count(p.deck.members), 20)
    o.rules[3], o.rules[4], o.rules[5] = (
        mission.retrieves_to_hand,
        mission.retrieve_surcharge / 2,
        mission.one_card_per_save,
    )
    o.rules[6], o.rules[7], o.rules[8], o.rules[9] = mission.blizzard, mission.biting_cold, p.chilled, p.reversed_pile
    o.rules[10], o.rules[11] = has(wound_spaces(t, p) & ~p.wounds, COMPANION), p.area.members & p.sorts[ENEMY] != 0


@rule
def observe_campaign(s: ColdState, t: ColdTables, p: ColdSeat, o: Observation) -> None:
    later = s.route.length - 1 - s.stage
    o.campaign[0], o.campaign[1], o.campaign[2] = part(s.stage, 12), later > 0, part(later, 12)
    o.campaign[3], o.campaign[4] = part(retries_left(s, t), 3), t.hardcore
    o.campaign[5], o.campaign[6], o.campaign[11] = s.doom != 0, s.between, part(count(p.stash), 8)
    if later <= 0:
        return
    places = filled = measures = 0
    for k in range(CARRIES):
        carry = t.missions[s.mission].carries[k]
        if carry.count:
            places, filled = places + min(carry.count, 6), filled + min(count(candidates(t, p, carry)), carry.count)
            o.campaign[9] = max(o.campaign[9], carry.of == EQUIPMENT)
            o.campaign[10] = max(o.campaign[10], carry.of == FACILITY)
    o.campaign[7], o.campaign[8] = part(places, 3), part(filled, max(places, 1))
    for stage in range(s.stage + 1, s.route.length):
        measures |= t.missions[s.route.missions[stage]].measures
    for measure in range(len(o.ahead)):
        o.ahead[measure] = has(measures, measure)


@rule
def observe_partner(s: ColdState, t: ColdTables, p: ColdSeat, facts: Array[float]) -> None:
    coming, spare = waiting(p), survivable(t, p)
    facts[0], facts[1], facts[2] = not p.gone, has(p.wounds, ARM), has(p.wounds, LEG)
    facts[3], facts[4], facts[5], facts[6] = coming >= 1, coming >= 2, coming >= 3, part(coming, 10)
    facts[7], facts[8], facts[9] = coming > spare, part(spare, 5), part(count(p.hand), 5)
    facts[10], facts[11] = part(damage_ready(t, p), 10), part(figures_in(t, p, p.discard), 20)
    facts[12], facts[13] = part(p.wave, 10), part(p.deck.size, 30)
    facts[14], facts[15] = part(nearness(t.missions[s.mission], p), 1), goal_is_met(s, t, p)
    facts[16], facts[17] = p.chilled, s.depth > 0 and top(s).on == p.number


@rule
def reveal(s: ColdState, t: ColdTables, whole: GlobalState) -> None:
    for seat in range(t.limits.players):
        p = s.seats[seat]
        observe(s, t, seat, whole.seen[seat])
        reveal_order(p, p.deck, whole.deck_order[seat], 128)
        reveal_order(p, p.area, whole.area_order[seat], 128)
