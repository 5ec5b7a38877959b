"""Stats and event records, on states, batches and environments."""

import json
import pickle
import re
from collections import Counter

import gymnasium
import numpy as np
import pettingzoo
import pytest

import moondeck
import moondeck_agents
from tests import recounts
from tests.play import effort, mid_game, random_legal, walk

RECOUNTED = [
    ("solitaire", {"fleet": "draw", "colony_return": True, "max_steps": 600}, 6),
    ("solitaire", {}, 4),
    ("luna", {"mission": "all"}, 30),
    ("long-cold", {"campaign": "airstrike", "retries": 1}, 6),
    ("long-cold", {"campaign": "long-cold", "players": 2, "hardcore": True}, 4),
    ("alien", {}, 12),
    ("airstrike", {}, 6),
    ("salvage", {}, 10),
]
SNAKE_CASE = re.compile(r"[a-z][a-z_]*")
# The arguments that a sentence puts in other words than their value.
REWORDED = {"reason", "where", "cause", "infected_cards"}


def finished(game, games):
    """Every second game is the heuristic's, for random play seldom gets far."""
    for seed in range(games * effort(1, 10)):
        *_, last = walk(game, seed, moondeck_agents.load("heuristic", game, seed=seed) if seed % 2 else None)
        yield last


@pytest.mark.parametrize("name", dict.fromkeys(name for name, *_ in RECOUNTED))
def test_stats_equal_a_count_of_the_events_and_records_say_what_sentences_do(name, with_salvage):
    recount, seen = getattr(recounts, name.replace("-", "_")), Counter()
    for options, games in (row[1:] for row in RECOUNTED if row[0] == name):
        game = moondeck.load(name, **options)
        for state in finished(game, games):
            for seat in range(game.num_players):
                expected, stats = recount(state, seat), state.stats(seat)
                assert tuple(stats) == game.stat_names and {key: stats[key] for key in expected} == expected
                seen.update({key: int(value) for key, value in expected.items()})
            records = state.event_records(seat)
            assert [record.sentence for record in records] == state.events(seat)
            assert records[-1][:2] == ("game_over", {"reason": game.end_reasons[state.end_reason]})
            for record in {record.sentence: record for record in records}.values():
                assert_told(record, alone=game.num_players == 1)
    assert [key for key, total in seen.items() if not total] == []


def assert_told(record, alone):
    assert SNAKE_CASE.fullmatch(record.kind) and json.loads(json.dumps(record.arguments)) == record.arguments
    for key, value in record.arguments.items():
        assert SNAKE_CASE.fullmatch(key)
        if key in REWORDED or isinstance(value, bool) or (value == 0 and (alone or key == "cards_discarded")):
            continue
        for each in value if isinstance(value, list) else [value]:
            words = rf"\b{each}\b" if isinstance(each, int) else re.escape(each.rstrip(".!"))
            assert re.search(f"player {words}" if "seat" in key else words, record.sentence, re.IGNORECASE), record


@pytest.mark.parametrize("name", moondeck.names())
def test_each_game_has_a_dozen_stats_with_meanings(name):
    game = moondeck.load(name)
    assert len(game.stat_names) >= 12 and tuple(game.stat_meanings) == game.stat_names
    assert all(SNAKE_CASE.fullmatch(stat) and meaning for stat, meaning in game.stat_meanings.items())


@pytest.mark.parametrize(("name", "options", "games"), RECOUNTED)
def test_stats_only_grow_unless_they_say_how_things_stand_now(name, options, games, with_salvage):
    game = moondeck.load(name, **options)
    counts = [stat for stat, meaning in game.stat_meanings.items() if " now " not in meaning and stat != "idle_moves"]
    for seed in range(effort(2, 10 * games)):
        seat, agent = seed % game.num_players, moondeck_agents.load("heuristic", game, seed=seed) if seed % 2 else None
        steps = [state.stats(seat) for state in walk(game, seed, agent)]
        assert [stat for stat in counts if np.diff([step[stat] for step in steps]).min() < 0] == []


def test_copies_of_a_state_keep_its_stats(plain_game):
    state, batch = mid_game(plain_game), plain_game.batch(1, seed=0)
    if plain_game.stat_names:
        *_, state = (each.clone() for each in walk(plain_game, 1) if not each.is_terminal)
        assert state.stats(0) != plain_game.new_state(1).stats(0)
    batch.set_state(0, state)
    for seat in range(plain_game.num_players):
        copies = [state.clone(), pickle.loads(pickle.dumps(state)), batch.get_state(0), state.resample(seat, 1)]
        assert all(copy.stats(seat) == state.stats(seat) for copy in copies)


def test_a_batch_writes_stats_when_a_game_ends_and_only_then(plain_game):
    batch, states = plain_game.batch(3, seed=0), [plain_game.new_state(seed) for seed in range(3)]
    batch.reset(range(3))
    assert batch.stats.shape == (3, plain_game.num_players, len(plain_game.stat_names))
    assert batch.stats.dtype == np.float32
    ended = np.zeros(3, bool)
    while not ended.any():
        batch.stats[:] = -1
        batch.step(actions := batch.random_actions())
        for state, action in zip(states, actions, strict=True):
            state.apply(action)
        ended = batch.terminated | batch.truncated
        assert (batch.stats[~ended] == -1).all()
    for i in np.flatnonzero(ended):
        assert batch.stats[i].tolist() == [[*states[i].stats(seat).values()] for seat in range(plain_game.num_players)]


def test_a_game_that_is_stopped_has_its_stats_too():
    batch = moondeck.load("solitaire", fleet="draw", max_steps=3).batch(1, seed=0)
    for _ in range(3):
        batch.step([1])  # draw
    stats = dict(zip(moondeck.load("solitaire").stat_names, batch.stats[0, 0], strict=True))
    assert batch.truncated[0] and (stats["moves"], stats["fleet_cards_seen"], stats["fleet_cards_played"]) == (3, 3, 0)


def test_gymnasium_gives_stats_on_the_last_step_alone(make):
    env, rng, over = make(), np.random.default_rng(0), False
    _, info = env.reset(seed=1)
    while not over:
        assert "stats" not in info
        *_, over, _, info = env.step(random_legal(info["action_mask"], rng))
    assert info["stats"] == env.unwrapped.game_state.stats(0) and any(info["stats"].values())


@pytest.mark.parametrize("kind", ["aec", "parallel"])
def test_pettingzoo_gives_each_agent_its_own_stats_at_the_end(kind):
    *_, last = walk(game := moondeck.load("alien"), 2)
    table = pettingzoo.make(kind, game.id)
    infos = (table.reset(seed=2) or [None, table.infos])[1]
    for action in last.history:
        assert not any("stats" in info for info in infos.values())
        if kind == "aec":
            table.step(action)
            infos = table.infos
        else:
            infos = table.step({f"player_{table.game_state.player}": action})[-1]
    assert [info["stats"] for info in infos.values()] == [last.stats(seat) for seat in range(5)]
    assert last.stats(0) != last.stats(1)


def test_a_game_that_declares_nothing_has_no_stats_and_unnamed_events(with_duel):
    game = moondeck.load("duel")
    *_, state = walk(game, 1)
    *moves, ending = state.event_records(0)
    assert game.stat_names == game.missions == game.characters == game.cards == () and state.stats(0) == {}
    assert moves and moves == [("event", {}, sentence) for sentence in state.events(0)[:-1]]
    assert ending.kind == "game_over"


def test_the_vector_environment_lays_stats_out_by_name():
    envs = gymnasium.make_vec("moondeck/LunarSolitaire-v0", 2, fleet="draw", max_steps=2)
    envs.reset(seed=1)
    envs.step([1, 1])  # draw
    envs.reset(options={"reset_mask": np.array([False, True])})
    info = envs.step([1, 1])[-1]
    assert info["_stats"].tolist() == info["stats"]["_moves"].tolist() == [True, False]
    assert info["stats"]["fleet_cards_seen"].tolist() == [2, 0]


@pytest.mark.parametrize("method", ["stats", "event_records"])
def test_a_seat_that_is_not_there_is_refused(method):
    with pytest.raises(ValueError, match="player must be a whole number from 0 to 0, not 1"):
        getattr(moondeck.load("solitaire").new_state(1), method)(1)
