import pytest
import torch
from torch import nn

import moondeck
import moondeck_agents
from moondeck_agents.training.configs import read_config
from moondeck_agents.training.ppo.muon import Muon, matrices_of, orthogonalized
from moondeck_agents.training.run import build_learner
from moondeck_agents.training.settings import Settings
from tests.training.networks import Plain
from tests.training.tools import train


@pytest.mark.parametrize("shape", [(16, 40), (40, 16)])
@pytest.mark.parametrize("size", [1e-6, 1, 1e4])
def test_an_update_keeps_the_singular_vectors_and_has_singular_values_near_one(shape, size):
    torch.manual_seed(0)
    left, _, right = torch.linalg.svd(torch.randn(shape), full_matrices=False)
    found = left.T @ orthogonalized(size * left * torch.linspace(0.15, 1, 16) @ right) @ right.T
    assert (found - found.diag().diag()).abs().max() < 1e-3 and (found.diag() - 1).abs().max() < 0.18
    assert not orthogonalized(torch.zeros(shape)).any()


def outputs_after_steps(inputs, targets, first_weights):
    layer = nn.Linear(12, 10)
    layer.load_state_dict(dict(zip(("weight", "bias"), first_weights, strict=True)))
    optimizer = Muon([layer], weight_decay=0)
    optimizer.param_groups[0]["lr"] = 0.05
    optimizer.measure(lambda: layer(inputs))
    for _ in range(5):
        layer.zero_grad()
        nn.functional.mse_loss(layer(inputs), targets).backward()
        optimizer.step()
    return layer(inputs).detach()


def test_the_steps_do_not_depend_on_the_units_or_the_offsets_of_the_inputs():
    torch.manual_seed(0)
    inputs, weight, offsets = torch.randn(200, 12), torch.randn(10, 12) / 4, torch.rand(12)
    targets, bias = inputs @ torch.randn(12, 10) / 4, torch.zeros(10)
    plain = outputs_after_steps(inputs, targets, (weight, bias))
    shifted = outputs_after_steps(inputs / 10 + offsets, targets, (10 * weight, bias - 10 * weight @ offsets))
    assert shifted == pytest.approx(plain, abs=5e-3)
    assert (plain - targets).norm() < 0.9 * (inputs @ weight.T - targets).norm()


def test_it_leaves_heads_shared_and_frozen_layers_to_adam():
    hidden, head, frozen, tied = nn.Linear(8, 8), nn.Linear(8, 1), nn.Linear(8, 8), nn.Linear(8, 9)
    embedding, normed = nn.Embedding(9, 8), nn.utils.parametrizations.weight_norm(nn.Linear(8, 8))
    tied.weight = embedding.weight
    network = nn.ModuleList([hidden, hidden, head, frozen.requires_grad_(False), tied, embedding, normed])
    assert list(matrices_of(network)) == [hidden]


def test_a_users_network_learns_with_it_from_a_share_of_each_rollout(with_mole, tmp_path):
    recipe = {"optimizer": "muon", "actor_share": 0.4, "critic_share": 0.5, "final_entropy": 0, "learning_rate": 0.01}
    run = train("mole", tmp_path, network=Plain, heuristic_share=1, steps=12_000, **recipe)
    assert moondeck_agents.evaluate(run.agent(), moondeck.load("mole"), 400).by_role["crew"]["win_rate"] > 0.9


def test_the_entropy_bonus_goes_in_a_line_and_the_critic_has_a_lambda_of_its_own():
    def learner_with(**settings):
        small = {"num_envs": 8, "rollout_steps": 16, "options": {"reward": "shaped"}}
        return build_learner(Settings(game="solitaire", steps=1, **small | settings))

    falling, steady = learner_with(entropy=0.04, final_entropy=-0.04), learner_with(entropy=0.04)
    falling.share_done = steady.share_done = 0.75
    assert [falling.entropy_weight(), steady.entropy_weight()] == pytest.approx([-0.02, 0.04])
    both, low, high = (
        learner_with(**each).play().steps[0]
        for each in ({"gae_lambda": 0.2, "value_lambda": 1}, {"gae_lambda": 0.2}, {"gae_lambda": 1})
    )
    assert torch.equal(both.advantages, low.advantages) and torch.equal(both.returns, high.returns)
    assert not torch.equal(low.returns, high.returns)


def test_a_flag_that_turns_a_part_off_drops_the_configs_settings_for_it():
    plain = read_config("alien-pretrained").overridden({"optimizer": "adam", "critic": "seat", "pool_share": 0})
    plain.require_trainable()
    assert (plain.critic_inputs, plain.critic_seats, plain.exploiter_steps) == ([], 0, 0)
