"""Policies as ONNX files, each checked against its original on 300 positions: python with_onnx.py [GAME] [RUN]"""

import sys
from typing import Any

import numpy as np
import onnxruntime
import torch
from sb3_contrib import MaskablePPO
from torch import Tensor, nn
from torch.export import Dim

import moondeck
import moondeck_agents
from moondeck_agents import Decisions, Views
from moondeck_agents.sb3 import MoveScoringPolicy

TABLES, STEPS = 10, 30


class Ours(nn.Module):
    def __init__(self, network: nn.Module) -> None:
        super().__init__()
        self.network = network

    def forward(self, observation: Tensor, action_ids: Tensor, features: Tensor, row: Tensor, memory: Tensor) -> Any:
        scores, _, memory, *_ = self.network(Decisions(observation, action_ids, features, row), memory)
        return scores, memory.clone()  # an output that is an input would take its name


class Exported:
    """An agent that needs no torch."""

    def __init__(self, path: str, columns: Any, memory_size: int, num_slots: int) -> None:
        self.session, self.columns = onnxruntime.InferenceSession(path), columns
        self.memory = np.zeros((num_slots, memory_size), np.float32)

    def act_many(self, views: Views) -> Any:
        self.memory[views.slot[views.is_first]] = 0
        given: dict[str, Any] = {"observation": views.observation[:, self.columns], "memory": self.memory[views.slot]}
        given |= {"action_ids": views.move_ids, "features": views.move_features, "row": views.move_row}
        scores, self.memory[views.slot] = self.session.run(None, given)
        return views.choose(scores, greedy=True)


def export_ours(game: moondeck.Game, name: str, path: str) -> int:
    agent, match = moondeck_agents.load(name, game, greedy=True), moondeck_agents.Match(game, TABLES, seed=1)
    network, rows, moves = agent.network, {0: Dim.DYNAMIC}, {0: Dim.DYNAMIC}
    example = *Decisions.of(match.views(), network.inputs)[:4], torch.zeros(TABLES, network.memory_size)
    torch.onnx.export(
        Ours(network).eval(), example, path, dynamic_shapes=(rows, moves, moves, moves, rows), verbose=False
    )

    fields = game.decode(np.arange(game.observation_size))
    columns = np.concatenate([fields[field].ravel() for field in network.inputs])
    exported, agreed = Exported(path, columns, network.memory_size, match.num_slots), 0
    for _ in range(STEPS):
        actions = agent.act_many(views := match.views())
        agreed += int((exported.act_many(views) == actions).sum())
        match.step(actions)
    return agreed


class Theirs(nn.Module):
    def __init__(self, policy: nn.Module) -> None:
        super().__init__()
        self.policy = policy

    def forward(self, observation: Tensor, action_ids: Tensor, action_features: Tensor) -> Any:
        given = {"observation": observation, "action_ids": action_ids, "action_features": action_features}
        return self.policy(given, deterministic=True)[0]


def export_sb3(game: moondeck.Game, path: str) -> int:
    env = moondeck_agents.make_sb3_env(game, TABLES, obs_mode="features")
    names = "observation", "action_ids", "action_features"
    model = MaskablePPO(MoveScoringPolicy, env, n_steps=64, seed=0).learn(2000)
    observations: Any = env.reset()
    example = tuple(torch.tensor(observations[name][:2]) for name in names)
    torch.onnx.export(Theirs(model.policy).eval(), example, path, dynamic_shapes=[{0: Dim.DYNAMIC}] * 3, verbose=False)

    session, agreed = onnxruntime.InferenceSession(path), 0
    for _ in range(STEPS):
        actions, _ = model.predict(observations, deterministic=True)
        agreed += int((session.run(None, {name: observations[name] for name in names})[0] == actions).sum())
        observations = env.step(actions)[0]
    return agreed


if __name__ == "__main__":
    game, name = moondeck.load(sys.argv[1] if sys.argv[1:] else "luna"), sys.argv[2] if sys.argv[2:] else "pretrained"
    ours, theirs = export_ours(game, name, "policy.onnx"), export_sb3(game, "sb3.onnx")
    print(f"policy.onnx chooses as {name} does in {ours} of {TABLES * STEPS} positions")
    print(f"sb3.onnx chooses as MoveScoringPolicy does in {theirs} of {TABLES * STEPS} positions")
