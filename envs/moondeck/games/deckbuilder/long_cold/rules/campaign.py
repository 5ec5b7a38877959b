"""From one mission to the next: winning and its aftermath, failing and trying again."""

from moondeck.authoring import NOBODY, count, finish, handles, rule
from ...common.content.tables import ANY, ENEMY, INSTANT, MISSIONS
from ...common.rules import flow, piles, state, zones
from ...common.rules.events import EventKind, tell_numbers
from ...common.rules.tasks import pop, push, require, top
from ..content.tables import CARRIES, Among, Carry, ColdMeasure, ColdTables, StashUse
from . import joint_deck, players, revisions
from .missions import asks_for, depart, stashable
from .setup import gather, take_character
from .state import ColdEventKind, ColdSeat, ColdState
from .task_kinds import ColdCardQuestion, ColdTaskKind, PlayerQuestion

DRAWN_FOR_ALL = 3  # cards that a mission played alone draws, where the aftermath would carry over all of a type


@rule
def start_campaign(s: ColdState, t: ColdTables) -> None:
    """Set a game up. A mission alone is a campaign of one."""
    s.drawn = piles.by_weight(s.core.rng, t.missions_drawn, t.mission_weights)
    s.route.length, s.route.missions[0] = 1, s.drawn
    if s.drawn >= MISSIONS:
        s.route.length = t.routes[s.drawn - MISSIONS].length
        for stage in range(s.route.length):
            s.route.missions[stage] = t.routes[s.drawn - MISSIONS].missions[stage]
    s.mission, s.between, taken = s.route.missions[0], True, 0
    for seat in range(t.limits.players):
        p, s.core.player = s.seats[seat], seat
        p.number, p.slot_count = seat, t.slot_count
        take_character(s, t, p, piles.by_weight(s.core.rng, t.characters_by_seat[seat] & ~taken, t.character_weights))
        taken |= 1 << p.character
        gather(s, t, p)
    require(s, ColdTaskKind.NEW_MISSION, NOBODY, 1)
    flow.proceed(s, t)


@rule
def open_mission(s: ColdState, t: ColdTables) -> None:
    """The part of a mission's set-up that a second attempt does not repeat."""
    for seat in range(t.limits.players):
        s.core.player = seat
        inherit_at_random(s, t, s.seats[seat])
    require(s, ColdTaskKind.SET_UP, NOBODY, 1)
    if s.drawn >= MISSIONS or t.missions[s.mission].expansion:
        joint_deck.deal_joint_deck(s, t)
        players.for_each_seat(s, t, ColdTaskKind.NEW_ZOMBIE)


@rule
def stash_is_open(s: ColdState, t: ColdTables) -> bool:
    """An earlier mission gathered or drew one, and none has used it up."""
    is_open = False
    for stage in range(s.stage):
        earlier = t.missions[s.route.missions[stage]]
        is_open |= asks_for(earlier, ColdMeasure.STASHED) or earlier.stash_use == StashUse.AWAY
        is_open &= earlier.stash_use != StashUse.DECK
    return is_open


@rule
def inherit_at_random(s: ColdState, t: ColdTables, p: ColdSeat) -> None:
    """Draw what the mission expects from an earlier one that was not played."""
    mission, cards = t.missions[s.mission], t.characters[p.character].cards
    if mission.stash_use != StashUse.NONE and not stash_is_open(s, t):
        p.stash = piles.some_of(s.core.rng, stashable(t, p, cards & ~p.starting_deck & ~p.carried), mission.stash_size)
    if mission.follows == NOBODY or p.carried or (s.stage and s.route.missions[s.stage - 1] == mission.follows):
        return
    for k in range(CARRIES):
        carry = t.missions[mission.follows].carries[k]
        eligible = carriable(t, p, carry, cards & ~p.carried & ~(p.stash if mission.stash_use else 0))
        drawn = piles.some_of(s.core.rng, eligible, DRAWN_FOR_ALL if carry.count == ANY else carry.count)
        carry_over(p, drawn, carry.among == Among.PREPARED)
    if p.carried:
        tell_numbers(s, ColdEventKind.INHERITED, count(p.carried), 0)


@rule
def start_attempt(s: ColdState, t: ColdTables) -> None:
    s.turn, s.between, s.core.idle = 0, False, 0
    tell_numbers(s, EventKind.STARTED, s.mission, s.failures)
    for seat in range(t.limits.players):
        if asks_for(t.missions[s.mission], ColdMeasure.STASHED):
            s.seats[seat].stash = 0
        gather(s, t, s.seats[seat])
    require(s, ColdTaskKind.NEW_TURN, NOBODY, 1)
    players.for_each_seat(s, t, ColdTaskKind.LAY_OUT)


@rule
def carriable(t: ColdTables, p: ColdSeat, carry: Carry, cards: int) -> int:
    """The character's own card starts in play anyway, so carrying it over unprepared would do nothing."""
    cards &= ~p.sorts[ENEMY] & ~p.sorts[INSTANT] & ~zones.with_face(p, cards, t.cured_face)
    return zones.of_types(t, p, cards if carry.among == Among.PREPARED else cards & ~p.starting_play, carry.of)


@rule
@handles(Among)
def candidates(t: ColdTables, p: ColdSeat, carry: Carry) -> int:
    cards, in_decks = p.prepared | p.unprepared, p.hand | p.discard | p.ammo | p.deck.members
    match carry.among:
        case Among.PLAY:
            pass
        case Among.PREPARED:
            cards = p.prepared
        case Among.OWNED:
            cards |= in_decks
        case Among.ANYWHERE:
            cards |= in_decks | p.area.members | p.explored
    return carriable(t, p, carry, cards)


@rule
def carry_over(p: ColdSeat, cards: int, prepared: bool) -> None:
    p.carried |= cards
    p.carried_prepared |= cards if prepared else 0


@rule
def win_mission(s: ColdState, t: ColdTables) -> None:
    s.stage += 1
    if s.drawn >= MISSIONS:
        tell_numbers(s, ColdEventKind.WON, s.mission, s.stage)
    if s.stage == s.route.length:
        finish(s.core, state.WON, (1 << t.limits.players) - 1)
        return
    require(s, ColdTaskKind.NEW_MISSION, NOBODY, 1)
    for seat in range(t.limits.players - 1, -1, -1):
        joint_deck.offer_swaps(s, s.seats[seat])
        start_aftermath(s, t, s.seats[seat])
    joint_deck.return_joint_deck(s, t)
    s.mission, s.failures, s.turn, s.between = s.route.missions[s.stage], 0, 0, True
    for seat in range(t.limits.players):
        gather(s, t, s.seats[seat])


@rule
def start_aftermath(s: ColdState, t: ColdTables, p: ColdSeat) -> None:
    mission = t.missions[s.mission]
    p.carried = p.carried_prepared = 0
    p.stash = 0 if mission.stash_use == StashUse.DECK else p.stash
    for k in range(CARRIES - 1, -1, -1):
        carry, prepared = mission.carries[k], mission.carries[k].among == Among.PREPARED
        if carry.count == ANY:
            carry_over(p, candidates(t, p, carry), prepared)
            tell_numbers(s, ColdEventKind.CARRIED_ALL, count(candidates(t, p, carry)), 0)
        elif carry.count:
            push(s, ColdCardQuestion.CARRY_PREPARED if prepared else ColdCardQuestion.CARRY, NOBODY, carry.count, 0)
            top(s).cards = candidates(t, p, carry)


@rule
def lose(s: ColdState, t: ColdTables, p: ColdSeat, reason: int) -> None:
    """In hardcore play the others complete the turn. The task at the bottom passes the go on to them."""
    lingers, s.doom = t.hardcore and reason == state.DIED, reason
    p.cold_tally.deaths += reason == state.DIED
    tell_numbers(s, ColdEventKind.FELL, reason, 0)
    while s.depth > lingers:
        pop(s)
    if lingers:
        depart(p)
        p.dead, s.dead_characters = True, s.dead_characters | 1 << p.character
    else:
        require(s, ColdTaskKind.FAIL, NOBODY, 1)


@rule
def recruits(s: ColdState, t: ColdTables) -> int:
    characters = ((1 << t.character_count) - 1) & ~s.dead_characters
    for seat in range(t.limits.players):
        characters &= ~(1 << s.seats[seat].character)
    return characters


@rule
def lasts_while_characters_do(t: ColdTables) -> bool:
    """Hardcore play, unless the option `retries` limits it."""
    return t.hardcore and t.retries == 0 and t.limits.revision >= revisions.HARDCORE_GOES_ON


@rule
def retries_left(s: ColdState, t: ColdTables) -> int:
    return count(recruits(s, t)) if lasts_while_characters_do(t) else t.retries - s.failures


@rule
def fail_mission(s: ColdState, t: ColdTables) -> None:
    s.attempts_lost += 1
    dead = 0
    for seat in range(t.limits.players):
        dead += s.seats[seat].dead
    unlimited = dead > 0 and lasts_while_characters_do(t)
    if (s.failures >= t.retries and not unlimited) or dead > count(recruits(s, t)):
        finish(s.core, s.doom, 0)
        return
    s.failures, s.doom, s.turn, s.between = s.failures + 1, 0, 0, True
    tell_numbers(s, ColdEventKind.FAILED, s.mission, retries_left(s, t) - (dead if unlimited else 0))
    joint_deck.turn_joint_row_down(s, t)
    require(s, ColdTaskKind.SET_UP, NOBODY, 1)
    for seat in range(t.limits.players - 1, -1, -1):
        p = s.seats[seat]
        joint_deck.offer_swaps(s, p)
        require(s, PlayerQuestion.RECRUIT, NOBODY, p.dead)
        gather(s, t, p)
