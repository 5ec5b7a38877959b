"""Each expected number is worked out on paper, with gamma = lambda = 1/2."""

import math
from itertools import pairwise

import numpy as np
import pytest
import torch

from moondeck.engine.core import NOBODY
from moondeck_agents.networks.choices import Choices
from moondeck_agents.training.ppo.advantages import Trajectories, estimate_advantages
from moondeck_agents.training.ppo.maths import losses
from moondeck_agents.training.ppo.rollout import (
    Rollout,
    Samples,
    filtered_minibatches,
    minibatches,
    sequence_minibatches,
)


def one_game(player, value, reward, ended, final_value, last_value, wanted="advantages"):
    columns = [np.array(player), np.float32(value), np.float32(reward), np.array(ended, bool), np.float32(final_value)]
    steps = Trajectories(*(column[:, None] for column in columns))
    return (
        getattr(estimate_advantages(steps, np.float32([last_value]), gamma=0.5, gae_lambda=0.5), wanted)
        .ravel()
        .tolist()
    )


def test_a_rollout_that_stops_mid_game_bootstraps_from_the_next_value():
    # TD errors: 1 + 4/2 - 2 = 1, and 0 + 12/2 - 4 = 2. The first advantage adds a quarter of the second.
    assert one_game([0, 0], [2, 4], [[1], [0]], [0, 0], [[0], [0]], [12]) == [1.5, 2]


def test_an_ending_cuts_off_the_next_game():
    # TD errors: 0 + 4/2 - 2 = 0; 1 - 4 = -3 at the ending; 0 + 12/2 - 8 = -2 in the next game.
    assert one_game([0] * 3, [2, 4, 8], [[0], [1], [0]], [0, 1, 0], [[0]] * 3, [12]) == [-0.75, -3, -2]


def test_a_truncation_bootstraps_from_the_game_that_was_cut_and_not_the_next():
    # As above, but the cut game was still worth 10: 1 + 10/2 - 4 = 2.
    assert one_game([0] * 3, [2, 4, 8], [[0], [1], [0]], [0, 1, 0], [[0], [10], [0]], [12]) == [0.5, 2, -2]


def test_advantages_follow_each_seats_own_decisions():
    # Seat 0 decides at steps 0 and 2, and loses on seat 1's move at step 3: -1 - 4 = -5, and 0 + 4/2 - 2 - 5/4.
    # Seat 1: 1 - 8 = -7, and (paid 3 on seat 0's move) 3 + 8/2 - 6 - 7/4.
    reward = [[0, 0], [0, 0], [0, 3], [-1, 1]]
    assert one_game([0, 1, 0, 1], [2, 6, 4, 8], reward, [0, 0, 0, 1], [[0, 0]] * 4, [99, 99]) == [-1.25, -0.75, -5, -7]


def test_an_opponents_step_only_passes_on_pay_and_endings():
    # Seat 1 decides once, and loses two steps later: -1 - 2. In the next game seat 0 decides: 0 + 12/2 - 4.
    reward = [[0, 0], [0, 0], [1, -1], [0, 0], [0, 0]]
    game = ([1, NOBODY, NOBODY, 0, NOBODY], [2, 0, 0, 4, 0], reward, [0, 0, 1, 0, 0], [[0, 0]] * 5, [12, 99])
    assert one_game(*game) == [-3, 0, 0, 2, 0]
    assert one_game(*game, wanted="initial_returns") == [1, -1]  # seat 0 is paid without having moved


def test_the_loss_terms():
    # Both moves had probability 1/2, and now have 3/4 and 1/4: ratios 1.5 and 0.5, clipped to 1.2 and 0.8.
    log_probabilities = torch.tensor([0.75, 0.25] * 2).log().requires_grad_()
    taken = (torch.tensor([0, 3]), torch.tensor([0.5, 0.5]).log())
    terms = losses(
        log_probabilities, *taken, torch.tensor([2.0, 1.0]), torch.tensor([1.0, 0.0]), torch.tensor([0.0, 3.0]), 0.2
    )
    entropy = -0.75 * math.log(0.75) - 0.25 * math.log(0.25)
    expected = [-(2 * 1.2 + 1 * 0.5) / 2, (1 + 9) / 2, entropy, -math.log(1.5 * 0.5) / 2, 1]
    assert [term.item() for term in terms] == pytest.approx(expected)
    terms.policy_loss.backward()
    assert log_probabilities.grad.flatten().tolist() == pytest.approx([0, 0, 0, -0.25])  # none through the clipped one


def ragged():
    actions = torch.tensor([10, 11, 20, 30, 31, 32])
    return Choices(torch.tensor([[1.0], [2.0], [3.0]]), torch.tensor([2, 1, 3]), actions, actions[:, None].float())


def test_the_softmax_runs_over_each_positions_own_moves():
    probabilities = ragged().log_probabilities(torch.tensor([1.0, 3, 9, 1, 1, 2]).log()).exp()
    assert probabilities.flatten().tolist() == pytest.approx([0.25, 0.75, 1, 0.25, 0.25, 0.5])


def numbered(numbers):
    """Three decisions, whose moves taken are 11, 20 and 32."""
    return Samples(ragged(), numbers[:, None], torch.tensor([1, 0, 2]), numbers, advantages=numbers, returns=numbers)


def assert_rows_are_whole(samples):
    choices, number = samples.choices, samples.returns
    assert choices.action_at(samples.places).tolist() == [(11, 20, 32)[k % 3] for k in number]
    assert choices.observation.flatten().tolist() == (number % 3 + 1).tolist()
    assert choices.features.flatten().tolist() == choices.action_ids.tolist()
    assert samples.memory.flatten().tolist() == number.tolist()


@pytest.mark.parametrize(("size", "sizes"), [(2, [1, 1, 1, 2, 2, 2]), (3, [3, 3, 3]), (7, [3, 6])])
def test_minibatches_hold_each_decision_once_with_its_own_moves(size, sizes):
    batches = [batch.samples for batch in minibatches(list(map(numbered, torch.arange(9).view(3, 3))), size)]
    assert sorted(map(len, batches)) == sizes
    assert sorted(torch.cat([batch.returns for batch in batches]).tolist()) == list(range(9))
    for batch in batches:
        assert_rows_are_whole(batch)


@pytest.mark.parametrize("size", [2, 4, 100])
def test_steps_of_unequal_size_give_no_small_minibatch(size):
    torch.manual_seed(0)
    whole = map(numbered, torch.arange(18).view(6, 3))
    steps = [step[0:rows] for step, rows in zip(whole, (3, 1, 2, 3, 1, 3), strict=True)]
    batches = [batch.samples for batch in minibatches(steps, size)]
    assert sorted(torch.cat([batch.returns for batch in batches]).tolist()) == Samples.joined(steps).returns.tolist()
    for batch in batches:
        assert 0.7 * min(size, 13) <= len(batch) <= 2 * size + 1
        assert_rows_are_whole(batch)


def test_a_sequence_follows_one_seat_through_one_game_and_every_two_neighbours_meet():
    """Decision k is of slot k % 3, and slot 1 begins a new game at decision 13."""
    torch.manual_seed(0)
    rollout = Rollout(list(map(numbered, torch.arange(30).view(10, 3))), np.arange(30) % 3, np.arange(30) == 13, None)
    links = set()
    for _ in range(20):
        batches = list(sequence_minibatches(rollout, size=15, length=4))
        assert len(batches) == 2 and sorted(k for batch in batches for k in batch.samples.returns) == list(range(30))
        for samples, counts, _ in batches:
            assert_rows_are_whole(samples)
            assert len(counts) <= 4 and counts == sorted(counts, reverse=True)
            for earlier, later in pairwise(samples.returns.split(counts)):
                links |= set(zip(earlier.tolist(), later.tolist(), strict=False))
    assert links == {(k, k + 3) for k in range(27)} - {(10, 13)}


def test_sampling_follows_the_probabilities_and_never_takes_a_move_that_has_none():
    torch.manual_seed(0)
    choices = Choices.joined([ragged()] * 20_000)
    places, log_probabilities = choices.sample(torch.tensor([1.0, 3, 9, 0, 1, 0]).log().repeat(20_000))
    assert places[::3].float().mean() == pytest.approx(0.75, abs=0.015)
    assert set(places[1::3].tolist()) == {0} and set(places[2::3].tolist()) == {1}
    assert log_probabilities[::3].exp() == pytest.approx(0.25 + 0.5 * places[::3]) and not log_probabilities[1::3].any()


def test_the_actor_is_given_large_advantages_more_often_and_their_sum_has_no_bias():
    """Of the six decisions, 1 and 4 have one move. The others' advantages add up to 12 in size, and 2 are wanted."""
    torch.manual_seed(0)
    advantages, draws = torch.tensor([1.0, 99, -2, 3, 99, -6]), 1500
    steps = list(map(numbered, torch.arange(6).view(2, 3)))
    steps[0].advantages, steps[1].advantages = advantages.split(3)
    seen, sums, judged = torch.zeros(3, 6)
    for _ in range(draws):
        [batch] = filtered_minibatches(steps, 8, actor_share=1 / 3, critic_share=0.5)
        for samples in (batch.samples, batch.for_critic):
            assert_rows_are_whole(samples)
        seen[batch.samples.returns] += 1
        sums[batch.samples.returns] += batch.samples.advantages
        judged[batch.for_critic.returns] += 1
    assert seen / draws == pytest.approx([1 / 6, 0, 2 / 6, 3 / 6, 0, 1], abs=0.04) and not seen[[1, 4]].any()
    assert 3 * sums / draws == pytest.approx([1, 0, -2, 3, 0, -6], abs=0.2)  # a third as many rows, for the same mean
    assert judged / draws == pytest.approx([0.5] * 6, abs=0.04)
