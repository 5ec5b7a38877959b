"""An agent of your own. Run this file, or: moondeck evaluate solitaire --agents examples.my_agent:Digger"""

import random

import moondeck
import moondeck_agents


class Digger:
    """Plays the move that turns terrain if there is one, else to a colony, else at random."""

    def __init__(self, game: moondeck.Game, seed: int = 0) -> None:
        self.game, self.rng = game, random.Random(seed)

    def act(self, state: moondeck.State) -> int:
        return max(state.legal_actions(), key=lambda action: self.appeal(state, action))

    def appeal(self, state: moondeck.State, action: int) -> tuple[float, bool, float]:
        after = state.clone()
        after.apply(action)
        buried = self.game.decode(after.observation(0))["buried"].sum()
        return -buried, state.action_name(action).endswith("colony"), self.rng.random()


if __name__ == "__main__":
    solitaire = moondeck.load("solitaire", max_steps=150)
    for agent in (Digger(solitaire), moondeck_agents.load("random", solitaire)):
        result = moondeck_agents.evaluate(agent, solitaire, episodes=200)
        print(f"{result.agent} wins {result.win_rate:.1%}")
