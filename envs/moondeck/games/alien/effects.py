"""What cards, abilities, rooms, objectives, Events and penalties do."""

from moondeck.authoring import NOBODY, count, has, lowest, rule
from moondeck.games.alien.cards import (
    discard_plots,
    draw_items,
    draw_plots,
    drop,
    grant,
    hand_over,
    own_copy,
)
from moondeck.games.alien.combat import attack, kill_small, reward_kill, spill_blood, wound_monster
from moondeck.games.alien.exposure import disclose, expose, purge, scan
from moondeck.games.alien.happenings import Death, Happening
from moondeck.games.alien.harm import blame, die, heal, lose_health, unveil
from moondeck.games.alien.knowledge import test
from moondeck.games.alien.revisions import LOSS_IS_NO_WOUND
from moondeck.games.alien.sizes import EXPOSURE_CARDS, ROOMS, SHUTTLE
from moondeck.games.alien.small_aliens import spawn
from moondeck.games.alien.state import Question, State
from moondeck.games.alien.table import (
    ALL_ROOMS,
    announce,
    any_of,
    ask,
    humans,
    humans_in,
    monster_in,
    move_to,
    turn_up,
)
from moondeck.games.alien.tables import ALIEN, Aim, Does, Effect, Tables
from moondeck.games.alien.votes import call_vote


@rule
def perform(s: State, t: Tables, effect: Effect, actor: int, target: int) -> None:
    """`target` is the chosen seat or place, or the seat itself where nothing is chosen. An Event has no actor."""
    if effect.does >= Does.HASTEN:
        _change_station(s, t, effect, actor, target)
        return
    seats = 1 << target
    if effect.aim == Aim.ALL_HERE:
        seats = humans_in(s, s.seats[actor].room)
    elif effect.aim == Aim.ALL:
        seats = humans(s)
    for seat in range(t.limits.players):
        if has(seats, seat):
            _affect(s, t, effect, actor, seat)


@rule
def _affect(s: State, t: Tables, effect: Effect, actor: int, seat: int) -> None:
    does, p = effect.does, s.seats[seat]
    if does == Does.ATTACK:
        attack(s, t, actor, seat)
    elif does == Does.GIVE:
        hand_over(s, t, actor, seat, own_copy(s, t, actor, s.deed.card))
    elif does == Does.IMPEACH:
        s.suspect = seat
        call_vote(s, t, Question.QUARANTINE)
    elif does == Does.HEAL:
        heal(s, t, seat, effect.amount)
    elif does == Does.WOUND:
        lose_health(s, t, seat, effect.amount)
    elif does == Does.EXPOSE and s.exposure_drawn < EXPOSURE_CARDS:  # no card, no blame
        blame(s, actor, seat)
        expose(s, t, seat, False)
    elif does == Does.SCAN:
        scan(s, actor, seat)
    elif does == Does.DISCLOSE:
        disclose(s, seat)
    elif does == Does.PURGE and count(p.exposure) > 1:
        ask(s, Question.PURGE, actor)
    elif (does == Does.PURGE or does == Does.CLEANSE) and p.exposure:
        purge(s, seat, count(p.exposure) - 1)
    elif (does == Does.TEST or does == Does.MUTUAL_TEST) and seat != actor:
        test(s, actor, seat)
        if does == Does.MUTUAL_TEST:
            test(s, seat, actor)
    elif does == Does.DRAW_ITEMS:
        draw_items(s, t, seat, effect.amount)
    elif does == Does.DRAW_PLOTS:
        draw_plots(s, t, seat, effect.amount)
    elif does == Does.STEAL:
        _steal(s, t, actor, seat)
    elif does == Does.STUN:
        p.lost_turns += 1
        announce(s, Happening.STUNNED, 0, seat, 0)
    elif does == Does.SHUN:
        p.shunned_until = s.round + 1
        announce(s, Happening.SHUNNED, p.shunned_until, seat, 0)
    elif does == Does.MADDEN:
        s.mad |= 1 << seat
        announce(s, Happening.MADDENED, 0, seat, 0)
    elif does == Does.FUMBLE:
        drop(s, t, seat, p.items)
    elif does == Does.FORGET:
        discard_plots(s, t, seat, p.plots)


@rule
def _steal(s: State, t: Tables, thief: int, seat: int) -> None:
    """An objective card if there is one, else any item, at random."""
    items = s.seats[seat].items
    card = any_of(s, items & ~t.inventory_cards if items & ~t.inventory_cards else items)
    if not has(s.known_items, card):  # or the table would learn that a like card it knows of is not the only one
        card = own_copy(s, t, seat, t.item_kind[card])
    hand_over(s, t, seat, thief, card)


@rule
def _change_station(s: State, t: Tables, effect: Effect, actor: int, target: int) -> None:
    does, here = effect.does, SHUTTLE if actor == NOBODY else s.seats[actor].room
    if does == Does.HASTEN:
        s.actions += effect.amount
        announce(s, Happening.HASTENED, effect.amount, actor, 0)
    elif does == Does.TO_SHUTTLE:
        move_to(s, actor, SHUTTLE)
    elif does == Does.TRAVEL:
        move_to(s, actor, target)
    elif does == Does.SPAWN:
        spawn(s, here, effect.amount)
    elif does == Does.HATCH:
        nest = s.place_of[t.nest]
        spawn(s, any_of(s, ALL_ROOMS & ~s.explored) if nest == NOBODY else nest, effect.amount)
    elif does == Does.BURN or does == Does.BLAST:
        _clear_room(s, t, actor)
        if does == Does.BLAST and monster_in(s, here):
            wound_monster(s, t, actor, lowest(s.monster), effect.amount)
    elif does == Does.CULL:
        for place in range(ROOMS):
            kill_small(s, place, s.rooms[place].small)
    elif does == Does.SACRIFICE:
        _sacrifice(s, t, actor, target)
    elif does == Does.SURVEY:
        turn_up(s, t, t.neighbours[here])
    elif does == Does.CHART:
        turn_up(s, t, ALL_ROOMS)
    elif does == Does.READY:
        s.ready = True
        announce(s, Happening.READY, 0, 0, 0)
    elif does == Does.AWARD:
        grant(s, t, actor, lowest(t.items[effect.amount].cards))
    elif does == Does.UNMASK:
        for seat in range(t.limits.players):
            if s.seats[seat].role == ALIEN and has(humans(s), seat):
                unveil(s, t, seat)


@rule
def _clear_room(s: State, t: Tables, actor: int) -> None:
    """However many small aliens die at once, the effects of killing one come once."""
    here = s.seats[actor].room
    if s.rooms[here].small:
        kill_small(s, here, s.rooms[here].small)
        reward_kill(s, t, actor)


@rule
def _sacrifice(s: State, t: Tables, actor: int, refuge: int) -> None:
    here = s.seats[actor].room
    for seat in range(t.limits.players):
        if seat != actor and has(humans_in(s, here), seat):
            move_to(s, seat, refuge)
    _clear_room(s, t, actor)
    die(s, t, actor, Death.DRAMATIC)
    if monster_in(s, here):
        lose_health(s, t, lowest(s.monster), 1)  # no wound, so past armor and Last Gasp, and nothing to Acid
        if t.limits.revision < LOSS_IS_NO_WOUND:
            spill_blood(s, t, actor)
