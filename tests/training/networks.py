"""Networks as a user would write them."""

import torch
from torch import nn


class Plain(nn.Module):
    def __init__(self, game, width=16):
        super().__init__()
        self.position, self.move = nn.Linear(game.observation_size, width), nn.Linear(game.feature_size, width)
        self.score, self.value = nn.Linear(width, 1), nn.Linear(width, 1)

    def forward(self, decisions, memory):
        return *self.heads(decisions, self.position(decisions.observation)), memory

    def heads(self, decisions, position):
        moves = torch.tanh(self.move(decisions.action_features) + position[decisions.row])
        return self.score(moves)[:, 0], self.value(position.tanh())[:, 0]


class Remembering(Plain):
    memory_size = 16

    def __init__(self, game):
        super().__init__(game)
        self.gru = nn.GRUCell(game.observation_size, 16)

    def forward(self, decisions, memory):  # `position` and `score` go unused
        memory = self.gru(decisions.observation, memory)
        scores = (self.move(decisions.action_features) * memory[decisions.row]).sum(1)
        return scores, self.value(memory.detach())[:, 0], memory


class Fancy(nn.Module):
    """With its own fields, lazy and random layers, running statistics, a mask, a privileged critic and a role head."""

    inputs = ("shirked", "is_mole")

    def __init__(self, game):
        super().__init__()
        self.body = nn.Sequential(nn.LazyLinear(8), nn.BatchNorm1d(8), nn.Dropout(0.1), nn.Tanh())
        self.score, self.value = nn.Bilinear(8, game.feature_size, 1), nn.LazyLinear(1)
        self.roles = nn.Linear(8, len(game.role_names) * 7)
        self.register_buffer("mask", torch.tensor([0, -torch.inf]))

    def forward(self, decisions, memory):
        body, hidden = self.body(decisions.observation), decisions.privileged
        value = body[:, 0] if hidden is None else self.value(torch.cat([body, hidden], 1))[:, 0]
        scores = self.score(body[decisions.row], decisions.action_features)[:, 0]
        return scores, value, None, self.roles(body).view(len(body), -1, 7)
