"""Hidden information. `check_game` covers the games' own channels: here it is shown to, and agents are held to it."""

import dataclasses
import gc
import itertools
import random

import numpy as np
import pyspiel
import pytest

import moondeck
import moondeck_agents
from moondeck.authoring import ALL_FIELDS
from moondeck.engine.engine import Engine
from moondeck.engine.records import view
from moondeck.engine.vector import GameVector
from moondeck.openspiel.game import SpielGame, SpielState
from moondeck.openspiel.recall import Recalled
from moondeck.pictures import TABLE, Panel, Piece, Scene
from moondeck_agents.agents.language.conversation import Conversation, Style
from moondeck_agents.agents.rollouts import Rollouts
from moondeck_agents.match.players import Player
from moondeck_agents.match.runner import Runner
from tests.fixtures import fixtures_of
from tests.play import effort, mid_game, varied

OTHERS = dict.fromkeys(["good", "bad", "alien"], "heuristic")
SEEDS = range(effort(1, 5))


def watched(state, rng):
    """The seat to move and one other. All seats of a large table at every step would take minutes."""
    others = [seat for seat in range(state.engine.sizes.players) if seat != state.player]
    return [state.player, *rng.sample(others, min(len(others), 1))]


def scrambled_pairs(game, seeds=SEEDS, agent=None):
    rng = random.Random(0)
    for state in varied(game, seeds, agent):
        for seat in watched(state, rng):
            other = state.clone()
            fixtures_of(game.name).scramble(other, seat, rng)
            view(other.record)[0].core.rng.a = rng.getrandbits(32)
            other._relist()
            yield seat, state, other


def _secret(s):
    """A number that depends on everything in the state but its generator, which is its first 32 bytes."""
    return hash(tuple(s._raw[32:])) % 1000 / 1000


def _leak_into_event(apply):
    def leaky(s, t, action):
        apply(s, t, action)
        s.events[0].subject = int(_secret(s) * 4)

    return leaky


def _leak_into_last_float(rule):
    def leaky(s, t, detail, out):
        rule(s, t, detail, out, *[ALL_FIELDS] * ("wanted" in rule.__annotations__))
        out._raw[-4:] = np.float32(_secret(s)).tobytes()

    return leaky


@pytest.mark.parametrize(
    ("channel", "entry", "plant"),
    [
        ("observation", "observe", _leak_into_last_float),
        ("features", "features", _leak_into_last_float),
        ("events", "apply", _leak_into_event),
        ("text", "text", lambda text: lambda s, t, seat: f"{text(s, t, seat)} {_secret(s)}"),
        ("picture", "scene", lambda _: lambda s, t, seat, news: Scene(str(_secret(s)))),
        ("clicks", "clicks", lambda _: lambda s, t, action: (str(int(_secret(s) * 4)),)),
        ("progress", "progress", lambda _: lambda s, t, seat: int(1000 * _secret(s))),
    ],
)
def test_a_planted_leak_is_caught(plain_game, channel, entry, plant):
    game, spec = plain_game, plain_game.engine.spec
    plain = dataclasses.replace(  # the game's own words and pictures could not show a garbled event
        spec,
        scene=lambda *_: Scene("", [Piece(Panel(), TABLE, str(key), "") for key in range(4)]),
        clicks=lambda *_: (),
        sentence=lambda n, event: str(event.subject),
        event_arguments={},
    )
    leaky = dataclasses.replace(plain, **{entry: plant(getattr(spec, entry))})
    engine = Engine(leaky, game.options | {"max_steps": 8}, jit=False)
    with pytest.raises(moondeck.ContractError, match=f"'no leaks' .*'s {channel} "):
        moondeck.check_game(
            moondeck.Game(engine, game.id, game.adapter_options), scramble=fixtures_of(game.name).scramble
        )


def test_an_environment_leaks_nothing_in_its_observation_or_info(solo, make):
    env = make(obs_mode="features")
    for _, state, other in scrambled_pairs(solo, seeds=[2]):
        if not state.is_terminal:
            np.testing.assert_equal(env.reset(options={"state": state}), env.reset(options={"state": other}))


def test_prompts_and_openspiels_strings_and_tensors_leak_nothing(game):
    """Each seat that is watched is also resampled through OpenSpiel."""
    spiel, style, pairs = SpielGame(game, {}), Style.of(game, None, 0, True), 0
    for seat, state, other in itertools.islice(scrambled_pairs(game), effort(25, None)):
        theirs = [SpielState(spiel, Recalled(each)) for each in (state, other)]
        theirs.append(theirs[0].resample_from_infostate(seat, pyspiel.UniformProbabilitySampler(0, 0.0, 1.0)))
        seen = [
            (s.information_state_string(seat), s.observation_string(seat), s.observation_tensor(seat)) for s in theirs
        ]
        assert seen[0] == seen[1] == seen[2]
        if seat == state.player:
            chats, pairs = [Conversation(style, seat) for _ in range(2)], pairs + (state.to_dict() != other.to_dict())
            chats[0].tell(state)
            chats[1].tell(other)
            assert chats[0].messages() == chats[1].messages()
    assert pairs


def test_pixels_leak_nothing_unless_everything_is_asked_for(shipped_game):
    pairs = (pair for pair in scrambled_pairs(shipped_game, seeds=[1, 2]) if pair[1].to_dict() != pair[2].to_dict())
    told_apart = 0
    for seat, state, other in itertools.islice(pairs, 0, effort(15, 40), 7):
        assert np.array_equal(state.image(seat), other.image(seat))
        told_apart += not np.array_equal(state.image(None), other.image(None))
    assert told_apart


def test_a_resampled_state_has_no_seed_or_history(game):
    other = mid_game(game).resample(0, seed=1)
    assert other.seed is None and other.history == []


def test_resampling_deals_anew_and_redraws_future_chance(game):
    state = mid_game(game) if game.name == "airstrike" else game.new_state(1)  # its set-up asks before it deals
    others = [state.resample(0, seed=seed) for seed in range(20)]
    assert len({str(other.to_dict()) for other in others}) > 3
    assert len({each.record["core"]["rng"].tobytes() for each in (state, *others)}) == 21


def test_a_resampled_state_plays_to_the_end(game):
    other, rng = mid_game(game).resample(0, seed=1), random.Random(1)
    while not other.is_terminal:
        other.apply(rng.choice(other.legal_actions()))
        fixtures_of(game.name).assert_conserved(other)


def test_the_heuristic_does_not_peek(shipped_game):
    for seat, state, other in scrambled_pairs(shipped_game):
        if seat == state.player and not state.is_terminal:
            agents = (moondeck_agents.load("heuristic", shipped_game, seed=1) for _ in range(2))
            assert next(agents).act(state) == next(agents).act(other)


VIEW_FIELDS = [
    name for name in dir(moondeck_agents.Views) if name[0] != "_" and name not in ("of", "choose", "observe")
]


class Watcher:
    def __init__(self):
        self.seen = []

    def act_many(self, views):
        self.seen.append(views)
        return views.action_ids[:, 0]


def test_an_agents_views_are_the_same_whatever_is_hidden(several):
    compared = 0
    for seat, state, other in scrambled_pairs(several, seeds=[2]):
        if seat == state.player and len(state.legal_actions()) > 1:
            shown = []
            for each in (state, other):
                runner = Runner(GameVector(several.engine, 1), {1: Player("watcher", watcher := Watcher())})
                runner.vector.deal([7])
                runner.vector.set_states({0: each})
                runner.begin(np.arange(1), np.ones((1, several.num_players), np.int8))
                runner.step()
                [views] = watcher.seen
                shown.append({name: getattr(views, name) for name in VIEW_FIELDS} | vars(views))
                shown[-1]["alone"] = [views.observe([name]) for name in several.observation_fields]
            np.testing.assert_equal(*shown)
            if (compared := compared + 1) == effort(6, 200):
                break
    assert compared


def test_no_state_seed_or_other_agents_row_can_be_reached_from_views():
    game, watcher = moondeck.load("alien", max_steps=30), Watcher()
    moondeck_agents.evaluate(watcher, game, 40, opponents=Watcher())
    for views in (watcher.seen[0], watcher.seen[-1], moondeck_agents.Match(game, 8, {0: None} | OTHERS, 1).views()):
        for name in VIEW_FIELDS:
            getattr(views, name)
        for part in gc.get_referents(vars(views)):
            if part is game.engine.observation.whole or part is game.shown:  # which fields it has
                continue
            assert isinstance(part, str | np.ndarray | None) or (isinstance(part, int) and part < 2**20)
            if isinstance(part, np.ndarray):
                whole = part if part.base is None else part.base
                assert whole.dtype.names is None and whole.nbytes == part.nbytes and part.max() < 2**20


def test_slots_do_not_tell_an_agent_which_of_its_seats_share_a_table():
    """It plays the three Good seats of each table, and would learn who else is Good."""
    game, watcher = moondeck.load("alien", max_steps=150), Watcher()
    moondeck_agents.evaluate(watcher, game, 200, role="good", team=True)
    slots = np.unique(np.concatenate([views.slot for views in watcher.seen]))
    assert len(slots) > 550 and np.mean(np.bincount(slots // 5) == 3) < 0.5
    assert all((np.diff(views.slot) > 0).all() for views in watcher.seen)


def searches_that_differ(game, name, monkeypatch):
    """In pairs of states that the mover cannot tell apart: the move, or the worth of any roll-out behind it."""
    seen, values = [], Rollouts.values
    monkeypatch.setattr(Rollouts, "values", lambda *given: seen.append(values(*given)) or seen[-1])
    differing, searched = 0, 0
    # A search begins only once the whole fleet has been seen, which random play does not reach.
    guide = moondeck_agents.load("heuristic", game, seed=0) if game.options.get("fleet") == "draw" else None
    for number, (seat, state, other) in enumerate(scrambled_pairs(game, range(1, 9), guide)):
        if seat == state.player and not state.is_terminal:
            thoughts = []
            for each in (state, other):
                agent = moondeck_agents.load(name, game, seed=number)
                seen.clear()
                thoughts.append((agent.act(each), [table.tolist() for tables in seen for table in tables]))
            differing, searched = differing + (thoughts[0] != thoughts[1]), searched + bool(seen)
        if searched == effort(3, 12):
            break
    assert searched
    return differing


@pytest.mark.parametrize("policy", ["heuristic", "pretrained"])
def test_search_does_not_peek(shipped_game, monkeypatch, policy):
    assert searches_that_differ(shipped_game, f"search:rollouts=32,policy={policy}", monkeypatch) == 0


@pytest.mark.parametrize("name", ["pretrained", "search:rollouts=16"])
def test_an_analysis_does_not_peek(plain_game, name):
    if plain_game.name == "duel":
        pytest.skip("it hides nothing")
    pairs = ((a.clone(), b) for seat, a, b in scrambled_pairs(plain_game) if seat == a.player and not a.is_terminal)
    states, others = zip(*itertools.islice(pairs, 1, effort(9, 80), 3), strict=True)
    found = (moondeck_agents.load(name, plain_game).analyse(each) for each in (states, others))
    np.testing.assert_equal(*([vars(each) for each in analyses] for analyses in found))


def test_a_search_that_peeks_is_caught(monkeypatch):
    game = moondeck.load("solitaire")
    peeking = dataclasses.replace(game.engine.spec, resample=lambda s, t, seat: None)
    game = moondeck.Game(Engine(peeking, {"max_steps": 20}, jit=False), game.id, game.adapter_options)
    assert searches_that_differ(game, "search:rollouts=16,policy=heuristic", monkeypatch) > 0
