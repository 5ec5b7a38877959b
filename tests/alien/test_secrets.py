"""Nothing leaks, in any phase. The contract suite does the same on random play, which seldom reaches the escape."""

import dataclasses
import random
from collections import Counter
from functools import cache

import numpy as np
import pytest

import moondeck
import moondeck_agents
from moondeck.contract.leaks import first_difference, view_of
from moondeck.engine.core import NOBODY, Event
from moondeck.engine.engine import Engine
from moondeck.engine.records import raw_bytes, view
from moondeck.games.alien.content.tables import Team
from moondeck.games.alien.rules.events import EventKind
from moondeck.games.alien.rules.state import QUESTIONS, Question
from tests.fixtures.alien import assert_conserved, possible_worlds, scramble
from tests.play import effort, walk


@cache
def positions():
    """Some for each question, the end included, from games that are played well enough to get far."""
    found, rng = {question: [] for question in Question}, random.Random(0)
    for players in (5, 4, 6, 7, 8):
        game = moondeck.load("alien", players=players, reward="shaped")
        agent, seen = moondeck_agents.load("heuristic", game), {question: [] for question in Question}
        for seed in range(40):
            state = game.new_state(seed)
            while not state.is_terminal:
                state.apply(agent.act(state) if rng.random() < 0.8 else rng.choice(state.legal_actions()))
                seen[state._s.question].append((seed, state.history))
        for question, games in seen.items():
            found[question] += [game.replay(*each) for each in rng.sample(games, min(len(games), 5))]
    return found


def first_position(wanted):
    game = moondeck.load("alien", reward="shaped")
    return next(state for seed in range(100) for state in walk(game, seed) if wanted(state))


def twin_of(state, seat, rng):
    other = state.clone()
    scramble(other, seat, rng)
    view(other.record)[0].core.rng.a = rng.getrandbits(32)
    state.engine.drivers.relist.run(other.record, state.engine.tables, other.moves)
    return other


def pairs(question):
    rng = random.Random(question)
    assert positions()[question], "no game reached this question"
    for state in positions()[question][:: effort(9, 1)]:
        for seat in range(state.engine.sizes.players):
            yield seat, state, twin_of(state, seat, rng)


@pytest.mark.parametrize("question", Question, ids=lambda question: question.name.lower())
def test_worlds_that_a_seat_cannot_tell_apart_look_the_same_to_it(question):
    for seat, state, other in pairs(question):
        assert view_of(state, seat) == view_of(other, seat)
        assert np.array_equal(*(raw_bytes(each.resample(seat, seed=1).record) for each in (state, other)))


@pytest.mark.parametrize("question", QUESTIONS, ids=lambda question: question.name.lower())
def test_after_the_same_move_only_what_the_rules_disclose_tells_them_apart(question):
    """So who is asked next, and all else that the seat is shown, follows from what it has been told."""
    rng, compared = random.Random(1), 0
    for seat, state, other in pairs(question):
        state = state.clone()
        view(other.record)[0].core.rng.a = state._core.rng.a
        shared = sorted(set(state.legal_actions()) & set(other.legal_actions()))
        if shared:
            action = rng.choice(shared)
            state.apply(action)
            other.apply(action)
            if events := first_difference(seat, state, other):
                assert any(state.engine.spec.discloses(event, seat) for event in events), state.events(seat)[-9:]
            else:
                assert view_of(state, seat) == view_of(other, seat)
                compared += 1
    assert compared


@pytest.mark.parametrize("question", [Question.TURN, Question.CONFERENCE], ids=["begun by the Alien", "by the victim"])
def test_an_infection_looks_like_a_conference_to_everyone_else(question):
    state = first_position(lambda state: state._s.question == question and "infect" in state._legal_names())
    alien, harmless = state.player, state.clone()
    state.apply("infect")
    harmless.apply("confer" if question == Question.TURN else "pass")
    knowing = [seat for seat in range(5) if view_of(state, seat) != view_of(harmless, seat)]
    assert knowing == sorted([alien, state._s.victim])


@pytest.mark.parametrize("question", [Question.OBJECTIVE, Question.QUARANTINE, Question.LAUNCH, Question.CREW])
def test_a_ballot_is_secret_until_all_are_in(question):
    open_votes = [state for state in positions()[question] if state._s.yet_to_vote.bit_count() > 1]
    assert open_votes
    for state in open_votes:
        first, last = state.clone(), state.clone()
        first.apply(state.legal_actions()[0])
        last.apply(state.legal_actions()[-1])
        for seat in set(range(state.engine.sizes.players)) - {state.player}:
            assert view_of(first, seat) == view_of(last, seat)


def test_a_private_look_reaches_only_the_one_who_looks():
    looks = 0
    for state in positions()[Question.NONE]:
        scanner = alien = None
        for kind, witnesses, _, source, _ in np.frombuffer(bytes(state._log), Event.dtype).tolist():
            scanner = source if kind == EventKind.SCANS else scanner
            alien = source if kind == EventKind.ALIEN_REVEALED else alien
            if kind in (EventKind.SEES_EXPOSURE, EventKind.SEES_POWER):
                assert witnesses == 1 << (scanner if kind == EventKind.SEES_EXPOSURE else alien)
                looks += 1
    assert looks > 20


def world_of(state):
    return tuple(state.roles()), state._s.victim, state._s.infection_round


@pytest.mark.parametrize("question", Question, ids=lambda question: question.name.lower())
def test_resampling_gives_only_worlds_that_agree_with_what_the_seat_witnessed(question):
    for seat, state, _ in pairs(question):
        possible = possible_worlds(state, seat)
        assert world_of(state) in possible
        others = [state.resample(seat, seed) for seed in range(4)]
        assert all(world_of(other) in possible for other in others)
        assert view_of(others[0], seat) == view_of(state, seat)
        assert_conserved(others[0])


def test_resampling_gives_every_such_world():
    infections = 0
    for state in [each for question in Question for each in positions()[question][:2]]:
        for seat in range(state.engine.sizes.players):
            possible = set(possible_worlds(state, seat))
            infections += any(victim != NOBODY for _, victim, _ in possible)
            for seed in range(3000):
                possible.discard(world_of(state.resample(seat, seed)))
                if not possible:
                    break
            assert not possible
    assert infections > 20


@pytest.mark.parametrize("players", range(4, 9))
def test_at_the_start_any_other_seat_may_have_any_role_that_is_left(players):
    state = moondeck.load("alien", players=players).new_state(3)
    seat = state.roles().index(Team.GOOD)
    drawn = Counter(each for seed in range(600) for each in enumerate(state.resample(seat, seed).roles()))
    for other in set(range(players)) - {seat}:
        assert drawn[other, Team.ALIEN] == pytest.approx(600 / (players - 1), rel=0.35)
        assert drawn[other, Team.BAD] and drawn[other, Team.GOOD]


def test_the_heuristics_do_not_peek():
    for question in QUESTIONS:
        for seat, state, other in pairs(question):
            if seat == state.player:
                game = moondeck.load("alien", players=state.engine.sizes.players)
                first, second = (moondeck_agents.load("heuristic", game, seed=1) for _ in range(2))
                assert first.act(state) == second.act(other)


def _ask_only_the_alien(apply):
    def leaky(s, t, action):
        apply(s, t, action)
        while s.question == Question.CONFERENCE and s.seats[s.core.player].role != Team.ALIEN:
            apply(s, t, 0)

    return leaky


def test_a_planted_leak_in_whose_turn_it_is_is_caught():
    state = first_position(lambda s: "confer" in s._legal_names() and s.roles()[s.player] == Team.GOOD)
    spec, rng = state.engine.spec, random.Random(0)
    leaky = Engine(dataclasses.replace(spec, apply=_ask_only_the_alien(spec.apply)), {}, jit=False)
    for engine, seats_asked in ((state.engine, 1), (leaky, 2)):
        twins = [twin_of(state._copy(engine), state.player, rng) for _ in range(30)]
        for twin in twins:
            twin.apply("confer")
        assert len({twin.player for twin in twins}) == seats_asked


def test_which_face_down_exposure_card_is_discarded_is_public_and_no_leak():
    actions = [213, 214, 0, 222, 181, 181, 180, 180, 1, 113, 37, 69, 207, 0, 56, 206, 27, 8, 205, 35, 213, 0, 253, 223]
    state = moondeck.load("alien", players=4).replay(
        4, [*actions, 19, 191, 0, 6, 205, 12, 12, 12, 1, 125, 141, 80, 102]
    )
    other = state.clone()
    state.apply("discard Exposure card 1")
    other.apply("discard Exposure card 2")
    assert "Exposure card 1 of player 3 is discarded." in state.events(2) and state.text(2) == other.text(2)
    assert [state.engine.spec.discloses(event, 2) for event in first_difference(2, state, other)] == [True, True]
