import numpy as np
import pytest
import torch

import moondeck
from moondeck_agents import Decisions, Views, compare, load
from moondeck_agents.agents.pretrained import pretrained_folder
from moondeck_agents.networks.model_config import read_model_config
from moondeck_agents.networks.modules import build_network
from moondeck_agents.networks.policy import DensePolicy
from moondeck_agents.networks.weights import weights_of
from moondeck_agents.training.configs import config_path, read_settings, shipped_configs
from moondeck_agents.training.settings import Settings, model_config_for


@pytest.mark.parametrize("network", ["moves", "flat"])
@pytest.mark.parametrize("parts", [{}, {"trunk": 2, "trunk_width": 9, "critic": "state", "role_weight": 1.0}], ids=str)
def test_numpy_gives_the_numbers_that_torch_does(with_mole, network, parts):
    game = moondeck.load("mole")
    config = model_config_for(
        game, Settings(game="mole", steps=1, network=network, width=7, inputs=["shirked", "is_mole"], **parts)
    )
    torch.manual_seed(1)
    theirs, batch = build_network(game, config).requires_grad_(False), game.batch(50, seed=1)
    for weight in theirs.parameters():
        weight.normal_(0, 0.5)
    for step in range(5):  # until some games accuse, and others have yet to
        batch.step(batch.random_actions())
        batch.set_state(step, game.new_state(step))
    ours, views = DensePolicy(game, config, weights_of(theirs)), Views.of(batch)
    privileged = torch.rand(50, config.critic_secrets) if parts else None
    decisions = Decisions.of(views, theirs.inputs)._replace(privileged=privileged)
    scores, value, _, *roles = theirs(decisions, torch.zeros(50, 0))
    np.testing.assert_allclose(ours.scores(views), scores, atol=1e-4)
    np.testing.assert_allclose(ours.value(views, privileged.numpy() if parts else None), value, atol=1e-4)
    if parts:
        np.testing.assert_allclose(ours.role_logits(views), roles[0][..., :3], atol=1e-4)


@pytest.mark.parametrize("name", [*moondeck.names(), "long-cold-coop"])
def test_a_pretrained_policy_is_small_and_is_what_its_config_describes(name):
    last_stage = "pretrained" if name.startswith("long-cold") else "second-stage"
    settings = read_settings(config_path(f"{name}-{last_stage}"))
    game = settings.load_game()
    config = read_model_config(pretrained_folder(game))
    assert config == model_config_for(game, settings).model_copy(update={"rules_revision": config.rules_revision})
    assert sum(path.stat().st_size for path in pretrained_folder(game).iterdir()) < 2_000_000


@pytest.mark.parametrize(
    ("name", "options", "episodes"), [("solitaire", {}, 2000), ("luna", {"mission": "all"}, 60), ("alien", {}, 1500)]
)
def test_a_pretrained_policy_beats_the_heuristic_in_every_role(name, options, episodes):
    [gap] = compare(["Pretrained", "heuristic"], moondeck.load(name, **options), episodes).differences
    assert all(part["ci95"][0] > 0 for part in (gap, *gap["by_role"].values()))


def test_a_game_without_one_says_so(with_mole):
    with pytest.raises(ValueError, match="mole has no pretrained policy"):
        load("pretrained", moondeck.load("mole"))


@pytest.mark.parametrize("name", ["solitaire", "luna"])
def test_a_greedy_policy_makes_the_same_move_alone_and_in_a_batch(name):
    game = moondeck.load(name)
    agent, batch = load("pretrained", game), game.batch(37, seed=1)
    for _ in range(20):
        actions = agent.act_batch(batch)
        assert actions.tolist() == [agent.act(batch.get_state(i)) for i in range(37)]
        batch.step(actions)


def test_probabilities_of_a_batch_are_those_of_its_states_padded_with_zeros():
    game = moondeck.load("luna")
    batch, agent = game.batch(6, seed=1, features=True), load("pretrained", game)
    rows = agent.probabilities(batch)
    assert rows.shape == batch.action_ids.shape and not rows[batch.action_ids < 0].any()
    for i, row in enumerate(rows):
        assert row[batch.action_ids[i] >= 0] == pytest.approx(agent.probabilities(batch.get_state(i)), abs=1e-5)
    for method, wrong in ((agent.act, batch), (agent.beliefs, batch), (agent.act_batch, game.new_state(1))):
        with pytest.raises(ValueError, match=r"expected (one state|a batch)"):
            method(wrong)


@pytest.mark.parametrize("name", shipped_configs())
def test_no_shipped_config_asks_for_a_precision_that_some_processors_lack(name):
    assert read_settings(config_path(name)).precision == "float32"
