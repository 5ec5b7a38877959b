"""A network of your own, with a memory: python examples/own_network.py"""

from torch import Tensor, nn

import moondeck_agents
from moondeck import Game


class GRUNet(nn.Module):
    memory_size = 64  # floats that each seat carries from one decision to its next

    def __init__(self, game: Game, width: int = 64) -> None:
        super().__init__()
        self.encoder = nn.Sequential(nn.Linear(game.observation_size, width), nn.ReLU())
        self.gru = nn.GRUCell(width, self.memory_size)
        self.position, self.move = nn.Linear(self.memory_size, width), nn.Linear(game.feature_size, width)
        self.actor = nn.Sequential(nn.ReLU(), nn.Linear(width, width), nn.ReLU(), nn.Linear(width, 1))
        self.critic = nn.Sequential(nn.Linear(self.memory_size, width), nn.ReLU(), nn.Linear(width, 1))

    def forward(self, decisions: moondeck_agents.Decisions, memory: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        memory = self.gru(self.encoder(decisions.observation), memory)
        moves = self.move(decisions.action_features) + self.position(memory).index_select(0, decisions.row)
        return self.actor(moves).squeeze(1), self.critic(memory).squeeze(1), memory


if __name__ == "__main__":
    run = moondeck_agents.train("solitaire", network=GRUNet, steps=5_000_000)
    print(f"It wins {moondeck_agents.evaluate(run.agent(), run.game, protocol=1).win_rate:.1%}")
