"""Protocol 2 as a whole: its tasks, its tracks, and which of an entry's agents plays each task."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

import moondeck
from moondeck.authoring import brief
from moondeck_agents.agents.loading import BUILT_IN, load, policy_of, proper_name
from moondeck_agents.engine import short_name
from moondeck_agents.evaluation.protocol import Protocol, rows_of
from moondeck_agents.evaluation.runs import seed_groups, training_of
from moondeck_agents.networks.model_config import MODEL_CONFIG, read_model_config
from moondeck_agents.training.folder import BEST
from moondeck_agents.user_code import IMPORT_PATH

VERSION = 2
TRACKS = {"10M": 10**7, "100M": 10**8}  # the most training steps, for each task
LEAST_SEEDS, MAX_SEEDS = 3, 64
# One policy plays all the rows of a task. Each is named as the config that trains ours.
TASKS = {
    "solitaire": "solitaire",
    "luna": "luna",
    "luna-generalist": "luna",
    "alien": "alien",
    "long-cold": "long-cold",
    "long-cold-coop": "long-cold",
    "airstrike": "airstrike",
}


def task_of(game: str, options: dict[str, Any]) -> str:
    if game == "luna" and options.get("card_sets") is not None:
        return "luna-generalist"
    return "long-cold-coop" if game == "long-cold" and options.get("players", 1) > 1 else game


def task_rows(task: str) -> list[Protocol]:
    return [row for row in rows_of(TASKS[task], VERSION) if task_of(TASKS[task], row.options) == task]


class Entry(NamedTuple):
    """A column of the summary."""

    name: str
    agents: dict[str, list[str]]  # by task: one agent, or one for each training seed
    track: str | None = None
    steps_checked: bool = False  # against the runs' own records. Else the track is the user's word.


def entry_for(name: str, members: Sequence[str], tasks: Sequence[str], track: str | None, detailed: bool) -> Entry:
    """`members` are agents that play every task, or folders of runs. All are loaded once now, to fail before play."""
    agents: dict[str, list[str]] = {task: [] for task in tasks}
    for member in map(proper_name, members):
        is_folder = member not in BUILT_IN and os.path.isdir(member)  # noqa: PTH112 (no error on a long name)
        for task, agent in _runs_in(Path(member)) if is_folder else [(task, member) for task in tasks]:
            agents.get(task, []).append(agent)
    if not (agents := {task: names for task, names in agents.items() if names}):
        raise ValueError(f"{name} has no run for the tasks {', '.join(tasks)}")
    is_ours = all(each in BUILT_IN or each.startswith("search:") for each in map(proper_name, members))
    track, checked = None if is_ours else track, True
    for task, names in agents.items():
        checked &= _require_seeds(name, task, names, track, game_of(task, task_rows(task)[0], detailed))
    return Entry(name, agents, track, bool(track and checked))


def game_of(task: str, row: Protocol, detailed: bool) -> moondeck.Game:
    return moondeck.load(TASKS[task], **row.options, **{"detailed": True} if detailed and TASKS[task] == "luna" else {})


def _runs_in(folder: Path) -> list[tuple[str, str]]:
    """Each with its task: the folder itself, or those up to two levels inside it."""
    found = [path.parent for depth in range(3) for path in sorted(folder.glob("*/" * depth + MODEL_CONFIG))]
    runs = [run for run in found if not (run.name == BEST and run.parent in found)]
    if not runs:
        raise ValueError(f"{folder} holds no run: there is no {MODEL_CONFIG} in it, or up to two folders down")
    configs = {run: read_model_config(run) for run in runs}
    return [(task_of(short_name(each.id) or each.id, each.options), _as_path(run)) for run, each in configs.items()]


def _as_path(run: Path) -> str:
    return f"./{run}" if proper_name(str(run)) in BUILT_IN else str(run)


def _require_seeds(entry: str, task: str, names: list[str], track: str | None, game: moondeck.Game) -> bool:
    """Returns whether they are all runs with a record of their training."""
    if len(set(names)) < len(names) or len(names) > MAX_SEEDS:
        raise ValueError(f"{entry} has {brief(names)} for {task}: give up to {MAX_SEEDS} agents, each once")
    if track and len(names) < LEAST_SEEDS:
        raise ValueError(
            f"a track needs {LEAST_SEEDS} training seeds or more, and {entry} has {len(names)} for {task}: name a "
            "folder of runs, or list the agents with --group"
        )
    agents = {name: load(name, game) for name in names}
    trainings = {name: (policy := policy_of(agent)) and training_of(policy) for name, agent in agents.items()}
    recorded = {name: training for name, training in trainings.items() if training}
    if len(recorded) > 1 and [*seed_groups({name: agents[name] for name in recorded}).values()] != [[*recorded]]:
        raise ValueError(
            f"the runs of {entry} for {task} are averaged, so they must be finished, and differ in their seed and in "
            f"nothing else: {', '.join(recorded)}"
        )
    for name, (settings, progress) in recorded.items():
        if "best" in progress and str(settings["eval_options"].get("card_sets")).startswith("test"):
            raise ValueError(f"{name} was picked by its wins on test sets: score its run, or pick on 'validation'")
    for name, training in trainings.items() if track else ():
        if training:
            _require_within(name, training.settings, training.progress["steps"], str(track))
        elif not IMPORT_PATH.fullmatch(name):
            raise ValueError(f"{name} has no record of its training, so it is on no track")
    return len(recorded) == len(names)


def _require_within(run: str, settings: dict[str, Any], steps: int, track: str) -> None:
    if steps > TRACKS[track]:
        rollout = settings["num_envs"] * settings["rollout_steps"]
        raise ValueError(
            f"{run} was trained for {steps:,} steps, and the track {track} allows {TRACKS[track]:,}. Runs end on a "
            f"whole rollout, so train with --steps {TRACKS[track] // rollout * rollout}"
        )
    for setting in ("start_from", "exploiter_steps"):
        if settings.get(setting):
            raise ValueError(f"{run} has steps that its own count leaves out, through {setting}, so it is on no track")
