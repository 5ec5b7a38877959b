"""Our games as a taskset and an environment of `verifiers`. With this folder on PYTHONPATH:

vf-eval with_verifiers --env.taskset.game luna -n 8 -m MODEL --client.base-url URL --no-push
"""

from collections.abc import Iterator
from typing import Any

import verifiers.v1 as vf
from pydantic import Field

import moondeck
import moondeck_agents

__all__ = ["GameEnv", "GameTaskset"]


class GameConfig(vf.TasksetConfig):
    game: str = "luna"
    options: dict[str, Any] = Field({})
    opponents: str = "heuristic"
    games: int = 1000
    held_out: bool = True  # the games of `moondeck evaluate`. Turn it off to train.


class Deal(vf.TaskData):
    seed: int


class GameTask(vf.Task[Deal, vf.State, vf.TaskConfig]):
    pass


def text_env(config: GameConfig) -> moondeck_agents.TextEnv:
    return moondeck_agents.TextEnv(moondeck.load(config.game, **config.options), config.opponents)


class GameTaskset(vf.Taskset[GameTask, GameConfig]):
    def load(self) -> Iterator[GameTask]:
        env, games = text_env(self.config), self.config.games
        for seed in moondeck.evaluation_seeds(games) if self.config.held_out else range(games):
            rules, first = (message["content"] for message in env.reset(seed=seed)[0])
            yield GameTask(Deal(name=str(seed), system_prompt=rules, prompt=first, seed=seed), self.config.task)


class GameEnvConfig(vf.EnvConfig):
    # A plain chat on this machine. By default, verifiers gives the model a shell in a rented sandbox.
    player: vf.AgentConfig = vf.AgentConfig(harness={"id": "null"}, runtime={"type": "subprocess"})


class GameEnv(vf.Env[GameEnvConfig]):
    async def run(self, task: GameTask, agents: Any) -> None:
        env, total, illegal, info = text_env(self.config.taskset), 0.0, 0, dict[str, Any]()
        env.reset(seed=task.data.seed)
        async with agents.player.interaction(task) as interaction:
            segment = await interaction.turn()
            while not segment.terminated:
                messages, reward, terminated, truncated, info = env.step(segment.last_reply or "")
                total, illegal = total + reward, illegal + info["illegal_reply"]
                if terminated or truncated:
                    break
                segment = await interaction.turn(messages[-1]["content"])
        if "won" not in info:  # the model failed or ran out of turns, which must not pass for a lost or a drawn game
            raise RuntimeError("the conversation ended before the game did")
        interaction.trace.record_reward("return", total, 1.0)
        interaction.trace.record_metric("won", float(info["won"][info["player"]]))
        interaction.trace.record_metric("illegal_replies", illegal)
