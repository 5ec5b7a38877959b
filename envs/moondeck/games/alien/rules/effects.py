"""What cards, abilities, rooms, objectives, Events and penalties do."""

from moondeck.authoring import NOBODY, count, handles, has, lowest, rule
from ..content.sizes import ALL_ROOMS, EXPOSURE_CARDS, ROOMS, SHUTTLE
from ..content.tables import Aim, Does, Effect, Tables, is_response
from . import cards, chance, combat, exposure, harm, knowledge, revisions, small_aliens, station, votes
from .events import Death, EventKind, announce
from .questions import ask
from .seats import alien_in, hidden_alien, humans, humans_in
from .state import Question, State


@rule
def perform(s: State, t: Tables, effect: Effect, actor: int, target: int) -> None:
    """Carry out an effect. `target` is the chosen seat or place, or else the seat itself. An Event has no actor."""
    struck = 1 << target
    if effect.aim == Aim.ALL_HERE:
        struck = humans_in(s, s.seats[actor].room)
    elif effect.aim == Aim.ALL:
        struck = humans(s)
    while struck:
        _perform_on(s, t, effect, actor, lowest(struck))
        struck &= struck - 1


@rule
@handles(does for does in Does if does != Does.NOTHING and not is_response(does))
def _perform_on(s: State, t: Tables, effect: Effect, actor: int, target: int) -> None:
    here = SHUTTLE if actor == NOBODY else s.seats[actor].room
    match effect.does:
        # To a character.
        case Does.ATTACK:
            combat.attack(s, t, actor, target)
        case Does.GIVE:
            cards.hand_over(s, t, actor, target, cards.own_copy(s, t, actor, s.pending.card))
        case Does.IMPEACH:
            s.suspect = target
            votes.call_vote(s, t, Question.QUARANTINE)
        case Does.HEAL:
            harm.heal(s, t, target, effect.amount)
        case Does.WOUND:
            harm.lose_health(s, t, target, effect.amount)
        case Does.EXPOSE:
            if s.exposure_drawn < EXPOSURE_CARDS:  # no card, no blame
                harm.blame(s, actor, target)
                exposure.expose(s, t, target, False)
        case Does.SCAN:
            exposure.scan(s, actor, target)
        case Does.DISCLOSE:
            exposure.disclose(s, target)
        case Does.PURGE if count(s.seats[target].exposure) > 1:
            ask(s, Question.PURGE, actor)
        case Does.PURGE | Does.CLEANSE:
            if s.seats[target].exposure:
                exposure.purge(s, target, count(s.seats[target].exposure) - 1)
        case Does.TEST | Does.MUTUAL_TEST:
            if target != actor:
                knowledge.test(s, actor, target)
                if effect.does == Does.MUTUAL_TEST:
                    knowledge.test(s, target, actor)
        case Does.DRAW_ITEMS:
            cards.draw_items(s, t, target, effect.amount)
        case Does.DRAW_PLOTS:
            cards.draw_plots(s, t, target, effect.amount)
        case Does.STEAL:
            _steal(s, t, actor, target)
        case Does.STUN:
            s.seats[target].lost_turns += 1
            announce(s, EventKind.STUNNED, 0, target, 0)
        case Does.SHUN:
            s.seats[target].shunned_until = s.round + 1
            announce(s, EventKind.SHUNNED, s.round + 1, target, 0)
        case Does.MADDEN:
            s.mad |= 1 << target
            announce(s, EventKind.MADDENED, 0, target, 0)
        case Does.FUMBLE:
            cards.drop(s, t, target, s.seats[target].items)
        case Does.FORGET:
            cards.discard_plots(s, t, target, s.seats[target].plots)
        # To the actor, its room or the station.
        case Does.HASTEN:
            s.actions += effect.amount
            announce(s, EventKind.HASTENED, effect.amount, actor, 0)
        case Does.TO_SHUTTLE:
            station.move_to(s, actor, SHUTTLE)
        case Does.TRAVEL:
            station.move_to(s, actor, target)
        case Does.SPAWN:
            small_aliens.spawn(s, here, effect.amount)
        case Does.HATCH:
            nest = s.place_of[t.nest]
            small_aliens.spawn(s, chance.any_of(s, ALL_ROOMS & ~s.explored) if nest == NOBODY else nest, effect.amount)
        case Does.BURN | Does.BLAST:
            _clear_room(s, t, actor)
            if effect.does == Does.BLAST and alien_in(s, here):
                combat.wound_alien(s, t, actor, lowest(s.revealed_alien), effect.amount)
        case Does.CULL:
            for place in range(ROOMS):
                combat.kill_small(s, place, s.rooms[place].small)
        case Does.SACRIFICE:
            _sacrifice(s, t, actor, target)
        case Does.SURVEY:
            station.turn_up(s, t, t.neighbours[here])
        case Does.CHART:
            station.turn_up(s, t, ALL_ROOMS)
        case Does.READY:
            s.ready = True
            announce(s, EventKind.READY, 0, 0, 0)
        case Does.AWARD:
            cards.grant(s, t, actor, lowest(t.items[effect.amount].cards))
        case Does.UNMASK:
            if hidden_alien(s, t) != NOBODY:
                harm.reveal_alien(s, t, hidden_alien(s, t))


@rule
def _steal(s: State, t: Tables, thief: int, seat: int) -> None:
    """Take a random objective card if the seat has one, else a random item."""
    items = s.seats[seat].items
    card = chance.any_of(s, items & ~t.inventory_cards if items & ~t.inventory_cards else items)
    if not has(s.known_items, card):  # or the table would learn that a like card it knows of is not the only one
        card = cards.own_copy(s, t, seat, t.item_kind[card])
    cards.hand_over(s, t, seat, thief, card)


@rule
def _clear_room(s: State, t: Tables, actor: int) -> None:
    """Kill the small aliens in the actor's room. However many die, that counts as one kill."""
    here = s.seats[actor].room
    if s.rooms[here].small:
        combat.kill_small(s, here, s.rooms[here].small)
        combat.reward_kill(s, t, actor)


@rule
def _sacrifice(s: State, t: Tables, actor: int, refuge: int) -> None:
    here = s.seats[actor].room
    for seat in range(t.limits.players):
        if seat != actor and has(humans_in(s, here), seat):
            station.move_to(s, seat, refuge)
    _clear_room(s, t, actor)
    harm.die(s, t, actor, Death.DRAMATIC)
    if alien_in(s, here):
        harm.lose_health(s, t, lowest(s.revealed_alien), 1)  # not a wound, so armor, Last Gasp and Acid do not apply
        if t.limits.revision < revisions.LOSS_IS_NO_WOUND:
            combat.spill_blood(s, t, actor)
