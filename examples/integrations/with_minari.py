"""Record any agent as a Minari data set, with masks: python with_minari.py GAME AGENT EPISODES DATASET_ID

It goes where Minari keeps its data sets, or under MINARI_DATASETS_PATH. With several players it holds the agent's own
seat, against the heuristic.
"""

import sys
from typing import Any

import gymnasium as gym
import minari

import moondeck
import moondeck_agents


def record(name: str, agent_name: str, episodes: int, dataset_id: str) -> Any:
    if dataset_id in minari.list_local_datasets():
        raise ValueError(f"the data set {dataset_id} exists")
    game = moondeck.load(name, obs_mode="dict")
    agent = moondeck_agents.load(agent_name, game)
    solo = game.num_players == 1
    env: Any = gym.make(game.id, obs_mode="dict") if solo else moondeck_agents.single_agent(game)
    collector = minari.DataCollector(env)
    for seed in range(episodes):  # none of these is a held-out seed, so evaluation stays fair
        collector.reset(seed=seed)
        state, over = env.unwrapped.game_state, False
        if hasattr(agent, "reset"):
            agent.reset(state.player)
        while not over:
            shown = state.resample(state.player, seed=len(state.history))  # so that no agent can peek
            shown.apply(agent.act(shown.clone()))  # which turns a move's name into its number
            _, _, terminated, truncated, _ = collector.step(shown.history[-1])
            over = terminated or truncated
    return collector.create_dataset(dataset_id, algorithm_name=agent_name, description=game.rules_text())


if __name__ == "__main__":
    game_name, player, count, dataset = sys.argv[1:] or ("luna", "pretrained", "100", "moondeck/luna/pretrained-v0")
    recorded = record(game_name, player, int(count), dataset)
    wins = sum(episode.rewards.sum() > 0 for episode in recorded)
    print(f"{dataset}: {recorded.total_episodes} episodes, {recorded.total_steps:,} steps, {wins} wins")
