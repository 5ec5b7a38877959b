import json
import signal
from pathlib import Path

import numpy as np
import pytest
import torch

import moondeck
import moondeck_agents
from moondeck.engine.engine import Engine
from moondeck.engine.records import view
from moondeck_agents.match.kernels import CALLER, HEURISTIC
from moondeck_agents.training.metrics import role_results
from moondeck_agents.training.ppo.collector import Collector
from moondeck_agents.training.ppo.league import FIRST_FROZEN, draw_seating
from moondeck_agents.training.ppo.learner import PPO
from moondeck_agents.training.ppo.rollout import Minibatch, Samples
from moondeck_agents.training.run import build_learner
from moondeck_agents.training.settings import Settings
from tests.training.tools import during_rollout, rows, weights

pytestmark = pytest.mark.usefixtures("with_mole", "with_duel")
SMALL = {"game": "mole", "steps": 1, "num_envs": 64, "rollout_steps": 8, "minibatch": 128, "width": 16, "threads": 1}
HEADS = {"critic": "state", "trunk": 1, "trunk_width": 32, "role_weight": 1}
MIXED = """
game = "mole"
steps = 1024
num_envs = 16
rollout_steps = 8
minibatch = 32
width = 8
threads = 1
trunk = 1
critic = "state"
role_weight = 0.5
warm_start = 0.6
heuristic_share = 0.3
pool_share = 0.4
seats_vs_pool = 2
pool_size = 2
pool_every = 128
exploiter_steps = 128
optimizer = "muon"
actor_share = 0.5
critic_share = 0.5
vary.players = [3, 4, 4]
"""


def learner_with(**settings):
    return build_learner(Settings(**SMALL | settings))


def with_constant_critic(value, **settings):
    learner = learner_with(gamma=1, gae_lambda=0, **settings)
    with torch.no_grad():
        learner.network.critic[-1].weight.zero_()
        learner.network.critic[-1].bias.fill_(value)
    return learner


def column(rollout, name):
    return torch.cat([getattr(step, name) for step in rollout.steps])


def observed(learner, rollout):
    return learner.game.decode(torch.cat([step.choices.decisions.observation for step in rollout.steps]).numpy())


def test_the_seating_follows_the_shares_and_is_fair_to_rare_roles():
    settings = Settings(**SMALL, heuristic_share=0.5, pool_share=0.3, seats_vs_pool=3)
    rng = np.random.default_rng(0)
    roles = rng.permuted(np.tile([0, 0, 0, 1, 2], (20_000, 1)), axis=1)
    agent_indices = draw_seating(roles, settings, 2, rng)
    heuristic, pool, own = (
        (agent_indices == HEURISTIC).any(1),
        (agent_indices >= FIRST_FROZEN).any(1),
        agent_indices == CALLER,
    )
    assert [heuristic.mean(), pool.mean(), own.all(1).mean()] == pytest.approx([0.5, 0.3, 0.2], abs=0.02)
    assert set(own[heuristic].sum(1)) == {1} and set(own[pool].sum(1)) == {1, 2, 3} and agent_indices.max() == 2
    assert np.bincount(roles[own & heuristic[:, None]]) / heuristic.sum() == pytest.approx([1 / 3] * 3, abs=0.02)
    assert draw_seating(roles, settings, None, rng).max() == CALLER


@pytest.mark.parametrize("opponents", ["heuristic_share", "pool_share"])
def test_only_the_learners_moves_are_rows_and_a_result_on_anothers_move_reaches_them(opponents):
    learner = with_constant_critic(0, num_envs=1, rollout_steps=200, **{opponents: 1})
    if opponents == "pool_share":
        learner.pool.add(learner.network, 0)
        learner.games[0].deal(0)
    rollout = learner.play()
    accusing, returns = observed(learner, rollout)["accusing"] == 1, column(rollout, "returns").numpy()
    assert accusing.tolist() == [False, True] * 100  # of each game's eight moves, the two of one seat
    assert not returns[~accusing].any() and set(returns[accusing][:-1]) == {-1, 1}  # only seat 3 ends a game itself
    assert (returns == 1).sum() == learner.tally["wins"] and learner.tally["seats"] == learner.tally["games"] >= 99


def test_shaped_rewards_add_up_over_the_opponents_moves():
    learner = with_constant_critic(0, heuristic_share=1, options={"reward": "shaped"})
    rollout = learner.play()
    first_moves = column(rollout, "returns")[observed(learner, rollout)["accusing"] == 0]
    assert first_moves.numpy() == pytest.approx(0.04)


def test_the_step_cap_and_the_rollouts_end_bootstrap_for_every_seat_of_the_learners():
    learner = with_constant_critic(0.5, heuristic_share=0.5, seats_vs_heuristic=3, options={"max_steps": 6})
    rollout = learner.play()
    assert column(rollout, "returns").tolist() == [0.5] * 512 and learner.tally["games"] > 64
    assert set(rollout.value_only.returns.tolist()) == {0.5} and len(rollout.value_only.returns) > 64


def test_the_critic_also_learns_from_the_seats_that_wait():
    learner = learner_with(heuristic_share=0.5, seats_vs_heuristic=3, critic="state")
    rollout = learner.play()
    value_only = rollout.value_only._replace(returns=torch.full_like(rollout.value_only.returns, 50))
    with_them, without = (
        learner.loss(Minibatch(rollout.steps[0], [1]), given)[1]["value_loss"] for given in (value_only, None)
    )
    assert with_them > 100 > without


def test_games_that_never_give_the_learner_a_choice_stop_the_run(monkeypatch):
    monkeypatch.setattr("moondeck_agents.training.ppo.self_play.MAX_DEALS", 2)
    with pytest.raises(ValueError, match="raise the option max_steps"):
        learner_with(num_envs=1, rollout_steps=100, heuristic_share=1, options={"max_steps": 1}).play()


def test_a_forced_move_is_no_decision():
    assert min(step.choices.counts.min() for step in learner_with(game="duel").play().steps) == 2


@pytest.mark.parametrize("network", ["moves", "flat", "recurrent", "attention"])
def test_hidden_state_reaches_the_critic_and_never_the_actor(network):
    learner = learner_with(**HEADS, network=network)
    outputs = []
    for hidden_mole in (1, 3):
        for record in view(learner.vector.arrays.states):
            record.mole = hidden_mole
        seats = learner.games[0].turn(64)
        assert seats.roles[0].tolist() == [seat == hidden_mole for seat in (1, 2, 3)]
        outputs.append(learner.model(*Collector(learner.games[0], learner.model, learner.stopwatch).inputs(seats)))
    equal = {name: torch.equal(*pair) for name, *pair in zip(outputs[0]._fields, *outputs, strict=True)}
    assert equal == {"scores": True, "value": False, "memory": True, "role_logits": True}


@pytest.mark.parametrize("precision", ["float32", "bfloat16"])
def test_it_learns_each_role_and_who_the_mole_is_and_plays_at_any_player_count(tmp_path, capsys, precision):
    moondeck_agents.train(**SMALL | HEADS | {"steps": 30_000}, out=tmp_path, heuristic_share=1, precision=precision)
    game, last = moondeck.load("mole"), rows(tmp_path)[-1]
    ours, heuristic = (moondeck_agents.evaluate(agent, game, 2000).by_role for agent in (tmp_path, "heuristic"))
    assert ours["mole"]["win_rate"] > 0.2 and heuristic["mole"]["win_rate"] == 0 and ours["crew"]["win_rate"] > 0.95
    assert float(last["role_accuracy"]) > 0.9 and float(last["role_loss"]) < 0.2
    assert float(last["win_rate_as_crew"]) > 0.8 and 0.1 < float(last["win_rate_as_mole"]) < 0.4
    printed = capsys.readouterr().out
    assert f"wins vs heuristic crew {float(last['win_rate_as_crew']):.1%}" in printed and "win rate" not in printed

    agent, heuristic = moondeck_agents.load(tmp_path, game), moondeck_agents.load("heuristic", game)
    for seed in range(12):
        state = game.new_state(seed)
        for _ in range(4 + seed % 4):
            state.apply(heuristic.act(state))
        beliefs = agent.beliefs(state)
        assert beliefs.argmax(1).tolist() == state.roles() and beliefs.sum(1) == pytest.approx(1)
        assert np.array_equal(agent.beliefs(state.resample(state.player, seed)), beliefs)
    for players in (3, 6):
        other = moondeck.load("mole", players=players)
        assert moondeck_agents.evaluate(tmp_path, other, 300).by_role["crew"]["win_rate"] > 0.8
        assert moondeck_agents.load(tmp_path, other).beliefs(other.new_state(1)).shape == (players, 2)


def test_a_policy_without_a_role_head_has_no_beliefs(tmp_path):
    moondeck_agents.train(**SMALL, out=tmp_path)
    game = moondeck.load("mole")
    with pytest.raises(ValueError, match="role_weight"):
        moondeck_agents.load(tmp_path, game).beliefs(game.new_state(1))


def test_a_warm_start_copies_the_heuristic_and_then_stops():
    learner = learner_with(warm_start=0.5, warm_start_weight=10, entropy=0)
    imitation = [learner.iterate(1e-2)["imitation_loss"] for _ in range(16)]
    rollout = learner.play()
    early = observed(learner, rollout)["accusing"] == 0
    agrees = column(rollout, "places")[early].numpy() == observed(learner, rollout)["is_mole"][early]
    assert imitation[-1] < imitation[0] / 2 and agrees.mean() > 0.95
    learner.share_done = 0.25
    assert learner.imitation_weight() == 5
    learner.share_done = 0.5
    assert "imitation_loss" not in learner.iterate(1e-2)


def test_an_anchor_outlasts_the_warm_start():
    learner, weights = learner_with(warm_start=0.5, warm_start_weight=10, anchor_weight=2), []
    for learner.share_done in (0, 0.25, 0.45, 0.9):
        weights.append(learner.imitation_weight())
    assert weights == [10, 5, 2, 2] and "imitation_loss" in learner.iterate(1e-2)


@pytest.mark.parametrize(
    ("network", "precision"), [("moves", "bfloat16"), ("flat", "float32"), ("recurrent", "float32")]
)
def test_resuming_gives_the_weights_of_an_unbroken_run(cli, monkeypatch, network, precision):
    Path("mixed.toml").write_text(f'{MIXED}precision = "{precision}"')
    cli("train", "mixed.toml", "--network", network, "--out", "whole")
    during_rollout(monkeypatch, PPO, 3, lambda _: signal.raise_signal(signal.SIGINT))
    cli("train", "mixed.toml", "--network", network, "--out", "cut", status=130)
    cli("train", "cut", "--resume")
    assert weights("cut") == weights("whole")
    assert json.loads(Path("cut/policy.json").read_text())["roles"] == ["crew", "mole"]
    monkeypatch.setattr(Engine, "fingerprint", "a later version's")
    assert "Saved 1,152 steps" in cli("train", "cut", "--resume", "--steps", 1100)


def test_interpreted_rules_give_the_same_rollout():
    compiled, interpreted = (
        learner_with(num_envs=4, heuristic_share=0.5, **HEADS, options={"jit": jit}).play() for jit in (True, False)
    )
    ours, theirs = (Samples.joined(rollout.steps) for rollout in (compiled, interpreted))
    assert torch.equal(ours.returns, theirs.returns) and torch.equal(
        *(each.choices.decisions.privileged for each in (ours, theirs))
    )


def test_a_roles_win_rate_reaches_back_only_as_far_as_it_needs():
    earlier = [{"seats_as_crew": 1000, "wins_as_crew": wins} for wins in (0, 500, 600)]
    row = role_results(["crew", "mole"], {"seats_as_crew": 500, "wins_as_crew": 400}, earlier)
    assert row["win_rate_as_crew"] == 1500 / 2500 and "win_rate_as_mole" not in row


@pytest.mark.parametrize(
    ("game", "flags", "message"),
    [
        ("solitaire", "--pool-share 0.5", "'pool_share' is for games of several players"),
        ("solitaire", "--critic state", "'critic' is for games of several players"),
        ("solitaire", "--role-weight 1", "'role_weight' is for games of several players"),
        ("mole", "--pool-share 0.6 --heuristic-share 0.6", "heuristic_share and pool_share add up to 1.2"),
        ("mole", "--heuristic-share 1.5", "'heuristic_share' should be less than or equal to 1"),
        ("mole", "--seats-vs-pool 4", "'seats_vs_pool' must leave a seat for an opponent: at most 3"),
        ("mole", "--role-weight 1", "set 'trunk'"),
        ("mole", "--algo sb3 --warm-start 0.1", "'warm_start' is for algo 'ppo' only"),
        ("mole", "--pool-share 1 --pool-size 64 --width 4096", "lower pool_size"),
        ("mole", "--exploiter-steps 100", "'exploiter_steps' needs a league"),
        ("mole", "--muon-scale 2", "'muon_scale' needs optimizer = 'muon'"),
        ("mole", "--vary players=4,5 --vary Players=6", "--vary names an option twice"),
        ("mole", "--critic-seats 8", "'critic_seats' needs critic = 'state'"),
        ("mole", "--vary players=4,99", "in vary: "),
        ("mole", "--vary player=4,5", "players"),
        ("mole", "--vary players=", "from 1 to 16 combinations"),
        ("mole", "--vary reward=win,shaped", "the same reward"),
        ("mole", "--vary players=4,5 --role crew", "'vary' does not go with role"),
        ("solitaire", "--vary fleet=open,draw", "'vary' is for games of several players"),
        ("solitaire", "--curriculum 0.5", "'curriculum' is for games that draw missions"),
        ("luna", "--restart-share 0.5", "luna has none"),
        ("luna", "--actor-share 0", "'actor_share' should be greater than 0"),
        ("duel", "--heuristic-share 0.5", "duel has no heuristic"),
    ],
)
def test_bad_settings_are_refused_by_name(cli, game, flags, message):
    Path("mine.toml").write_text(f'game = "{game}"')
    error = cli("train", "mine.toml", *flags.split(), status=2)
    assert message in error and error.count("\n") == 1 and not Path("runs").exists()
