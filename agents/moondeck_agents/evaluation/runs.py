"""What results say of the training behind a policy, and which policies are seeds of one experiment."""

from collections import defaultdict
from collections.abc import Mapping
from typing import Any, NamedTuple

from moondeck.authoring import read_toml
from moondeck_agents.agents.learned import LearnedAgent
from moondeck_agents.networks.policy import Policy
from moondeck_agents.networks.run_record import Provenance, how_far
from moondeck_agents.networks.tensor_file import read_tensors
from moondeck_agents.training.folder import CHECKPOINT, CONFIG
from moondeck_agents.training.settings import DEFAULTS


class Training(NamedTuple):
    settings: dict[str, Any]
    progress: dict[str, Any]  # as `Result.training`


def training_of(policy: Policy) -> Training | None:
    """None for a policy that ships, or that has no record and lacks its run's other files."""
    if policy.config.run and policy.save:
        settings, best = policy.config.run.settings, policy.config.run.best
        progress = how_far(settings, policy.save.steps, policy.save.seconds)
        return Training(settings, progress | ({"finished": best.run_finished, "best": True} if best else {}))
    if policy.folder is None:
        return None
    try:  # a run of the first release
        settings, done = read_toml(policy.folder / CONFIG), read_tensors(policy.folder / CHECKPOINT)[1]["progress"]
        return Training(settings, how_far(settings, done["steps"], done["seconds"]))
    except (ValueError, KeyError, TypeError):
        return None


def _given(settings: Mapping[str, Any]) -> list[Any]:
    """In a fixed order, and without those that are None, which config.toml leaves out."""
    given = sorted((key, value) for key, value in settings.items() if value is not None)
    return [(key, _given(value) if key == "options" else value) for key, value in given]


def seed_groups(agents: Mapping[str, object]) -> dict[str, list[str]]:
    """The finished runs whose settings differ only in the seed, and whose code and opponents are alike."""
    alike: dict[str, dict[object, str]] = defaultdict(dict)
    for name, agent in agents.items():
        if isinstance(agent, LearnedAgent) and (run := training_of(agent.policy)) and run.progress["finished"]:
            config = agent.policy.config
            revisions = [*(config.run.earlier_rules_revisions if config.run else ()), config.rules_revision]
            kind = (
                _given(DEFAULTS | run.settings | {"seed": None, "game_threads": None}),
                revisions,
                agent.greedy,
                "best" in run.progress,
            )
            code = (config.run.provenance if config.run else Provenance()).model_dump()
            shapes = sorted((key, weights.shape) for key, weights in agent.policy.weights.items())
            alike[str((kind, code, shapes))].setdefault(run.settings.get("seed", 0), name)
    groups = [list(by_seed.values()) for by_seed in alike.values() if len(by_seed) > 1]
    return {f"{members[0]} and its other seeds": members for members in groups}
