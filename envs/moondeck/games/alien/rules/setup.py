"""Dealing a game, and dealing again what one seat has not seen."""

from moondeck.authoring import NOBODY, below, count, has, lowest, rule
from ..content import sizes
from ..content.tables import Tables, Team
from . import cards, chance, escape, flow, knowledge, station
from .events import EventKind, announce, whisper
from .state import Question, State

ALL_POWERS = (1 << sizes.POWERS) - 1


@rule
def _assign_roles(s: State, t: Tables, alien: int, bad: int) -> None:
    for seat in range(t.limits.players):
        s.seats[seat].role = Team.ALIEN if seat == alien else Team.BAD if has(bad, seat) else Team.GOOD


@rule
def _deal_exposure(s: State, t: Tables, fixed: int) -> None:
    """Shuffle all cards but the fixed ones, starting from the printed order."""
    deck = (1 << sizes.EXPOSURE_CARDS) - 1
    for card in range(sizes.EXPOSURE_CARDS):
        if has(fixed, card):
            like = 0
            for printed in range(sizes.EXPOSURE_CARDS):
                like |= (t.exposure_deck[printed] == s.exposure[card]) << printed
            deck ^= 1 << lowest(deck & like)
    for card in range(sizes.EXPOSURE_CARDS):
        if not has(fixed, card):
            printed = chance.any_of(s, deck)
            deck ^= 1 << printed
            s.exposure[card] = t.exposure_deck[printed]


@rule
def setup(s: State, t: Tables) -> None:
    players = t.limits.players
    s.alive, s.first = (1 << players) - 1, below(s.core.rng, players)
    s.turn = s.objective = s.victim = s.ordered_to = s.pending.response = NOBODY
    s.events_left, s.tiles_left, s.purges_left = (1 << sizes.EVENTS) - 1, sizes.ALL_ROOMS, sizes.LAB_PURGES
    s.item_deck, s.plot_deck = t.inventory_cards, t.plot_cards
    s.powers = chance.some_of(s, ALL_POWERS, sizes.DEALT_POWERS)
    _deal_exposure(s, t, 0)
    for place in range(sizes.ROOMS):
        s.place_of[place] = s.rooms[place].tile = s.rooms[place].prey = NOBODY
    station.lay_tile(s, t, sizes.SHUTTLE, 0)
    station.lay_tile(s, t, sizes.SHELTER, 1)

    alien = chance.any_of(s, s.alive)
    bad = chance.some_of(s, s.alive & ~(1 << alien), t.bad_humans)
    _assign_roles(s, t, alien, bad)
    s.insertion_team = chance.some_of(s, s.alive, t.insertion_team)
    characters = (1 << sizes.CHARACTERS) - 1
    for seat in range(players):
        character = chance.any_of(s, characters)
        characters ^= 1 << character
        _take_seat(s, t, seat, character)
        whisper(s, bad if has(bad, seat) else 1 << seat, EventKind.DEALT, s.seats[seat].role, seat, 0)
    for seat in range(players):
        if not has(s.insertion_team, seat):
            cards.draw_items(s, t, seat, 1)
        cards.draw_plots(s, t, seat, sizes.STARTING_PLOTS)
    flow.proceed(s, t)


@rule
def _take_seat(s: State, t: Tables, seat: int, character: int) -> None:
    p, inserted = s.seats[seat], has(s.insertion_team, seat)
    p.character, p.health, p.shown_card = character, t.characters[character].health, Team.UNKNOWN
    for r in range(sizes.ROUNDS + 1):
        p.partners[r] = NOBODY
    for other in range(sizes.MAX_SEATS):
        p.dealings[other].card_report = Team.UNKNOWN
    station.put(s, seat, sizes.SHUTTLE if inserted else sizes.SHELTER)
    announce(s, EventKind.SEATED, character, seat, int(inserted))
    if inserted:
        rifle = lowest(s.item_deck & t.items[t.rifle].cards)
        s.item_deck ^= 1 << rifle
        cards.grant(s, t, seat, rifle)


@rule
def resample(s: State, t: Tables, seat: int) -> None:
    _resample_roles(s, t, seat)
    _resample_hands(s, t, seat)
    _resample_ballots(s, t, seat)
    seen = 0
    for card in range(sizes.EXPOSURE_CARDS):
        seen |= has(s.exposure_seen[card], seat) << card
    _deal_exposure(s, t, seen)
    # Once the Alien has revealed, a face-down power is not one that would have been turned up by now.
    known, excluded = knowledge.known_powers(s, seat), t.face_up_powers if s.revealed_alien else 0
    excluded |= t.acid_power if s.acid_tested else 0
    s.powers = known | chance.some_of(s, ALL_POWERS & ~known & ~excluded, sizes.DEALT_POWERS - count(known))


@rule
def _resample_roles(s: State, t: Tables, seat: int) -> None:
    """Draw the roles uniformly from those that the seat has not ruled out, and then an infection that fits them."""
    unknown = known_alien = known_bad = 0
    for other in range(t.limits.players):
        role = knowledge.known_role(s, seat, other)
        unknown |= (role == Team.UNKNOWN) << other
        known_alien |= (role == Team.ALIEN) << other
        known_bad |= (role == Team.BAD) << other
    suspects = 0
    for other in range(t.limits.players):
        if has(known_alien if known_alien else unknown, other) and knowledge.possible_infections(s, t, seat, other):
            suspects |= 1 << other
    alien = chance.any_of(s, suspects)
    infection_round = chance.any_of(s, knowledge.possible_infections(s, t, seat, alien))
    bad = known_bad | chance.some_of(s, unknown & ~(1 << alien), t.bad_humans - count(known_bad))
    _assign_roles(s, t, alien, bad)
    s.victim, s.infection_round = s.seats[alien].partners[infection_round], infection_round


@rule
def _resample_hands(s: State, t: Tables, seat: int) -> None:
    own = s.seats[seat]
    s.item_deck = t.inventory_cards & ~s.known_items & ~own.items
    s.plot_deck = t.plot_cards & ~s.played_plots & ~own.plots & ~own.discarded
    for other in range(t.limits.players):
        p = s.seats[other]
        if other != seat:
            hidden = chance.some_of(s, s.item_deck, count(p.items & ~s.known_items))
            p.items = p.items & s.known_items | hidden
            s.item_deck ^= hidden
            p.plots = chance.some_of(s, s.plot_deck, count(p.plots))
            p.discarded = chance.some_of(s, s.plot_deck & ~p.plots, count(p.discarded))
            s.plot_deck ^= p.plots | p.discarded


@rule
def _resample_ballots(s: State, t: Tables, seat: int) -> None:
    called = s.vote == Question.QUARANTINE or s.vote == Question.LAUNCH
    answers = 3 if called else escape.candidates(s, t) if s.vote == Question.CREW else (1 << sizes.BALLOT) - 1
    for other in range(t.limits.players):
        if other != seat and not (called and other == s.turn):
            s.seats[other].ballot = chance.some_of(s, answers, count(s.seats[other].ballot))
