"""Compiling the trainer's own kernels ahead, which needs no torch."""

import numpy as np

from moondeck_agents.engine import compiler_is_on
from moondeck_agents.match.sampling import sampled
from moondeck_agents.networks.perceptron import Perceptron
from moondeck_agents.networks.sparse import RowStore
from moondeck_agents.training.ppo.advantages import Trajectories, estimate_advantages


def compile_kernels() -> None:
    """A kernel takes its types from its first call."""
    if compiler_is_on():
        one, count = np.ones((1, 1), np.float32), np.ones((1, 1), np.int64)
        sampled(count[0], one[0], one[0])
        estimate_advantages(Trajectories(count - 1, one, one[None], count > 0, one[None]), one, 1, 1)
        network = Perceptron([(one, one[0])])
        network.gradients(network.traced(RowStore().add(one), None, None)[1], one)
