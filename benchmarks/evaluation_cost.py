"""The time to evaluate a solitaire policy against the time to train it, and memory by episodes."""

import resource
from statistics import median
from time import perf_counter

import moondeck
import moondeck_agents
from moondeck_agents.training.configs import config_path, read_settings
from moondeck_agents.training.run import build_learner

ROUNDS = 3
GAME = moondeck.load("solitaire")


def evaluation_speed(episodes: int) -> float:
    start = perf_counter()
    result = moondeck_agents.evaluate("pretrained", GAME, episodes)
    return result.mean_length * episodes / (perf_counter() - start)


if __name__ == "__main__":
    for episodes in (2000, 10_000, 100_000):
        evaluation_speed(episodes)
        print(f"Peak after {episodes:,} episodes: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024:.1f} MB")
    settings = read_settings(config_path("solitaire-pretrained")).overridden({})
    learner, speeds = build_learner(settings), []
    learner.iterate(settings.learning_rate)
    for _ in range(ROUNDS):
        start = perf_counter()
        for _ in range(2):
            learner.iterate(settings.learning_rate)
        speeds.append((2 * settings.rollout_size / (perf_counter() - start), evaluation_speed(10_000)))
    training, evaluation = map(median, zip(*speeds, strict=True))
    ratio = median(ours / theirs for theirs, ours in speeds)
    print(f"Steps a second: training {training:,.0f}, evaluating 10,000 deals {evaluation:,.0f} ({ratio:.1f}x)")
