"""Playing all of protocol 2, and summing it up."""

from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass, field, replace
from importlib import metadata
from typing import Any

import numpy as np

from moondeck_agents.agents.loading import name_of, policy_of
from moondeck_agents.evaluation.intervals import mean_of_tasks
from moondeck_agents.evaluation.journal import Journals
from moondeck_agents.evaluation.protocol import Protocol
from moondeck_agents.evaluation.result import Result
from moondeck_agents.evaluation.suite.tasks import TASKS, VERSION, Entry, game_of, task_rows
from moondeck_agents.evaluation.trial import Trial

_KEPT = ("agent", "wins", "win_rate", "ci95", "by_role", "by_mission", "campaign", "training")  # of each Result


def row_name(task: str, row: Protocol) -> str:
    return " ".join([TASKS[task], *(f"{key}={value}" for key, value in row.options.items())])


@dataclass
class Suite:
    """`found` fills a task at a time, so that an interruption loses little."""

    entries: Sequence[Entry]
    tasks: Sequence[str]
    episodes: int | None = None  # only the first so many of each row
    detailed: bool = False
    greedy: bool | None = None
    threads: int = 1
    found: dict[tuple[str, str], list[list[Result]]] = field(default_factory=dict)  # by entry and task: [runs][rows]

    def run(self, announce: Callable[[str], None], journals: Journals) -> None:
        for task in self.tasks:
            trials = [self._trial(task, row) for row in task_rows(task)]
            for entry in (each for each in self.entries if task in each.agents):
                announce(f"playing {task} with {entry.name}")
                runs = [[_play(name, each, journals) for each in trials] for name in entry.agents[task]]
                self.found[entry.name, task] = runs

    def _trial(self, task: str, row: Protocol) -> Trial:
        game = game_of(task, row, self.detailed)
        whole = Trial(game, greedy=self.greedy, protocol=VERSION, threads=self.threads).checked()
        return replace(whole, episodes=min(self.episodes or row.episodes, row.episodes), measures=0)

    def summary(self) -> dict[str, Any]:
        """The contents of summary.json."""
        rows = [self._row(task, row) for task in self.tasks for row in task_rows(task)]
        wanted = [(entry.name, task) for entry in self.entries for task in entry.agents]
        return {
            "protocol": VERSION,
            "moondeck": metadata.version("moondeck"),
            "complete": all(each in self.found for each in wanted),
            "shortened": any(row["episodes"] < row["protocol_episodes"] for row in rows),
            "greedy": self.greedy,
            "rows": rows,
            "entries": [self._entry(entry) for entry in self.entries],
        }

    def _row(self, task: str, row: Protocol) -> dict[str, Any]:
        trial = self._trial(task, row)
        return {
            "name": row_name(task, row),
            "task": task,
            "id": trial.game.id,
            "options": row.options,
            "rules_revision": trial.game.rules_revision,
            "episodes": trial.episodes,
            "protocol_episodes": row.episodes,
            "seed": row.seed,
            "opponents": row.opponents if trial.game.num_players > 1 else None,
        }

    def _entry(self, entry: Entry) -> dict[str, Any]:
        played = {task: self.found[entry.name, task] for task in self.tasks if (entry.name, task) in self.found}
        rows = {
            row_name(task, row): _score([[run[k]] for run in runs]) | {"runs": [_kept(run[k]) for run in runs]}
            for task, runs in played.items()
            for k, row in enumerate(task_rows(task))
        }
        return {
            "name": entry.name,
            "track": entry.track,
            "steps_checked": entry.steps_checked,
            "overall": _score(*played.values()) if played.keys() == TASKS.keys() else None,
            "tasks": {task: _score(runs) | {"runs": len(runs)} for task, runs in played.items()},
            "rows": rows,
        }


def _play(name: str, trial: Trial, journals: Journals) -> Result:
    player = trial.player(name)
    return trial.play(player, trial.opponents, journals).result(name_of(name), policy_of(player.agent))


def _kept(result: Result) -> dict[str, Any]:
    return {key: value for key, value in asdict(result).items() if key in _KEPT or (key == "usage" and value)}


def _score(*tasks: list[list[Result]]) -> dict[str, Any]:
    if len(results := [result for runs in tasks for run in runs for result in run]) == 1:
        return {"win_rate": results[0].win_rate, "ci95": results[0].ci95}
    rates = [np.array([[result.win_rate for result in run] for run in runs]) for runs in tasks]
    return mean_of_tasks(list(zip(rates, ([result.episodes for result in runs[0]] for runs in tasks), strict=True)))
