"""Where the findings of `moondeck evaluate` go: the terminal, --json and --report."""

import argparse
from collections.abc import Mapping
from contextlib import ExitStack
from dataclasses import asdict
from typing import Any

from moondeck_agents.agents.loading import name_of, policy_folder
from moondeck_agents.apps.cli.common import print_table
from moondeck_agents.engine import write_json
from moondeck_agents.evaluation.comparison import Comparison, Study
from moondeck_agents.evaluation.report import findings, tables, write_report
from moondeck_agents.typed_text import as_typed

NO_RESULT = {"episodes": 0, "win_rate": None, "ci95": None}


def publish(study: Study, args: argparse.Namespace, complete: bool) -> None:
    game, seed, version = study.trial.game, study.trial.seed, study.trial.protocol
    conditions = tables.conditions(study.trial)
    conditions += "" if complete else f". {_interruption(study)}"
    with ExitStack() as each_in_any_case:  # neither a closed pipe nor a full disk costs the other copies
        if args.report:
            runs = {name: folder for name, given in study.agents.items() if (folder := policy_folder(str(given), game))}
            facts = {"command": as_typed(args.words), "conditions": conditions, "seed": seed, "protocol": version}
            each_in_any_case.callback(write_report, args.report, game, study.found, runs, **facts)
        if args.json:
            each_in_any_case.callback(write_json, args.json, _contents(study) | {"complete": complete})
        if study.found.results:
            _print(conditions, study.found, game.engine.spec.measures)


def _interruption(study: Study) -> str:
    played = {result.agent for result in study.found.results} | {each["agent"] for each in study.found.failures}
    missing = [name for name in study.agents if name not in played]
    return f"Interrupted before {', '.join(missing)} had a score" if missing else "Interrupted in the comparisons"


def _print(conditions: str, found: Comparison, measures: Mapping[str, str]) -> None:
    scenarios = map(tables.by_scenario, filter(tables.has_scenarios, found.results))
    first = [tables.win_rates(conditions, found.results), *findings.language_models(found), *tables.policies(found)]
    last = [*findings.regret(found), *findings.measures(found, measures)]
    for number, table in enumerate([*first, *scenarios, *tables.across_agents(found), *last]):
        print("\n" * (number > 0) + table.title)
        print_table(table.headings, table.rows)


def _contents(study: Study) -> dict[str, Any]:
    game, found = study.trial.game, asdict(study.found)
    contents = {
        "game": game.name,
        "rules_revision": game.rules_revision,
        "options": game.options,
        "seed": study.trial.seed,
    }
    contents |= {"greedy": study.trial.greedy, "protocol": study.trial.protocol}
    if game.num_players > 1:
        contents |= {"opponents": name_of(study.trial.opponents), "role": study.trial.role, "team": study.trial.team}
    # An agent that failed keeps its place, so that the results stay in the order of --agents.
    failed = [{"agent": each["agent"], **NO_RESULT, "error": each["message"]} for each in found["failures"]]
    entries = {entry["agent"]: entry for entry in [*failed, *found["results"]]}
    return contents | found | {"results": [entries[name] for name in study.agents if name in entries]}
