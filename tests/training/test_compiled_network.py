"""The compiled layers against torch's own, forward and back."""

import pickle
from itertools import pairwise

import numpy as np
import pytest
import torch

from moondeck.engine.thread_pool import ThreadPool
from moondeck_agents.networks import compiled, perceptron
from moondeck_agents.networks.perceptron import Perceptron
from moondeck_agents.networks.sparse import RowStore, SparseRows
from moondeck_agents.training.run import build_learner
from moondeck_agents.training.settings import Settings

SHAPES = [(1, 1), (5, 3), (8, 1, 1), (31, 65, 3), (108, 64, 64, 1), (77, 96, 130, 21), (9, 130, 1)]


def example(sizes, count=150):
    rng = np.random.default_rng(0)

    def normal(*shape):
        return rng.normal(size=shape).astype(np.float32)

    layers = [(normal(after, before) / before**0.5, normal(after)) for before, after in pairwise(sizes)]
    rows = normal(count, sizes[0]) * (rng.random((count, sizes[0])) < 0.3)
    return layers, rows, normal(20, sizes[1]), np.sort(rng.integers(20, size=count)), normal(count, sizes[-1])


def in_torch(layers, rows, extra, which):
    for k, (weight, bias) in enumerate(layers):
        rows = rows.relu() @ weight.T + bias if k else rows @ weight.T + bias + extra[which]
    return rows


@pytest.mark.parametrize("size", [0, 1, 7, 8, 9, 100])
def test_sparse_rows_hold_every_number_through_growing_cutting_and_joining(size):
    rng, store, pool = np.random.default_rng(0), RowStore(), ThreadPool(2)
    dense = [(rng.normal(size=(n, size)) * (rng.random((n, size)) < 0.4)).astype(np.float32) for n in (3, 0, 500, 70)]
    dense[0][0, -1:] = np.nan
    joined, order = SparseRows.joined([store.add(each, pool) for each in dense]), rng.permutation(573)
    np.testing.assert_array_equal(joined[order][5:].dense(), np.concatenate(dense)[order][5:])
    assert len(store) == np.count_nonzero(np.concatenate(dense))


@pytest.mark.parametrize("jit", [True, False])
@pytest.mark.parametrize("sizes", SHAPES, ids=str)
def test_a_perceptron_multiplies_and_gives_a_row_the_same_bits_in_any_batch(monkeypatch, jit, sizes):
    monkeypatch.setattr(perceptron, "compiler_is_on", lambda: jit)
    layers, rows, extra, which, _ = example(sizes)
    network = pickle.loads(pickle.dumps(Perceptron(layers)))
    found = network(rows, extra, which)
    tensors = [tuple(map(torch.tensor, layer)) for layer in layers]
    np.testing.assert_allclose(found, in_torch(tensors, torch.tensor(rows), torch.tensor(extra), which), atol=1e-4)
    for part in (slice(5, 6), slice(63, 130), slice(0, 0)) if jit else ():
        assert np.array_equal(Perceptron(layers, ThreadPool(2))(rows[part], extra, which[part]), found[part])


@pytest.mark.parametrize("threads", [1, 3])
@pytest.mark.parametrize("count", [1, 150])
@pytest.mark.parametrize("sizes", SHAPES, ids=str)
def test_its_gradients_are_torchs(sizes, count, threads):
    layers, rows, extra, which, of_outputs = example(sizes, count)
    of_outputs[1::4] = 0  # which it may skip
    tensors = [[torch.tensor(each, requires_grad=True) for each in layer] for layer in (*layers, [extra])]
    in_torch(tensors[:-1], torch.tensor(rows), tensors[-1][0], which).backward(torch.tensor(of_outputs))
    network = Perceptron(layers, ThreadPool(threads))
    of_layers, of_extra = network.gradients(network.traced(RowStore().add(rows), extra, which)[1], of_outputs)
    for found, expected in zip((*of_layers, [of_extra]), tensors, strict=True):
        for array, tensor in zip(found, expected, strict=True):
            np.testing.assert_allclose(array, tensor.grad, atol=3e-3)


@pytest.mark.parametrize("network", ["moves", "flat"])
@pytest.mark.parametrize("shares", [{}, {"actor_share": 0.5, "critic_share": 0.5}], ids=str)
def test_an_update_is_the_one_that_torch_alone_makes(with_mole, monkeypatch, network, shares):
    heads = {"critic": "state", "trunk": 2, "trunk_width": 70, "role_weight": 1, "warm_start": 0.5, "network": network}
    settings = Settings(game="mole", steps=1, num_envs=40, rollout_steps=6, minibatch=40, threads=2, **heads | shares)
    found = []
    for widest in (compiled.WIDEST, 0):
        monkeypatch.setattr(compiled, "WIDEST", widest)
        learner = build_learner(settings)
        assert isinstance(learner.model, compiled.CompiledNetwork) == bool(widest)
        # Adam would blow a rounding error in a gradient of zero up to a whole step.
        learner.optimizers = {"optimizer": torch.optim.SGD(learner.network.parameters())}
        before = torch.nn.utils.parameters_to_vector(learner.network.parameters())
        losses = [learner.iterate(0.1) for _ in range(2)][-1]
        found.append((losses, torch.nn.utils.parameters_to_vector(learner.network.parameters()) - before))
    (losses, change), (expected, expected_change) = found
    assert losses == pytest.approx(expected, abs=1e-4) and (change - expected_change).norm() < 1e-2 * change.norm()


def test_a_rollout_that_is_kept_outlasts_the_next():
    learner = build_learner(Settings(game="solitaire", steps=1, num_envs=8, rollout_steps=4))
    learner.play()
    kept = learner.play().steps[0].choices
    before = kept.decisions.action_features
    learner.play()
    assert torch.equal(kept.decisions.action_features, before)
