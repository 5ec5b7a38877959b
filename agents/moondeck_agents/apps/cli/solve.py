"""Solve Lunar solitaire with every card in view."""

import argparse
from collections import Counter
from dataclasses import asdict
from pathlib import Path
from time import monotonic
from typing import Any

import moondeck
from moondeck.authoring import whole_number
from moondeck_agents.agents.solver import checked_seconds, solve
from moondeck_agents.apps.cli.common import add_option_flag, parsed_options
from moondeck_agents.engine import MAX_EVALUATION_SEED, MAX_SEED, claim_output, held_out_seeds, write_json
from moondeck_agents.evaluation.intervals import wilson_interval
from moondeck_agents.typed_text import typed

MAX_DEALS = 100_000
VERDICTS = {"lost": "lost: no line wins", "unknown": "unknown: no win was found within the time and the step cap"}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "--deal",
        nargs="+",
        metavar='"AS 2H ..."',
        help="52 cards: each column from its region to its scout, then the fleet",
    )
    add("--seed", type=typed, metavar="S", help="the game of this seed; with --deals, which set of held-out seeds")
    add("--deals", type=typed, metavar="N", help="the deals that `evaluate --episodes N` plays")
    add_option_flag(parser)
    add("--seconds", type=typed, default=10, metavar="S", help="the most for one deal; default: 10")
    add("--json", type=Path, metavar="FILE", help="also write the result here")
    add("--overwrite", action="store_true", help="replace that file if it exists")


def run(args: argparse.Namespace) -> bool:
    game, seconds = moondeck.load("solitaire", **parsed_options(args.option)), checked_seconds(args.seconds)
    if (args.deal is None) == (args.seed is None and args.deals is None):
        raise ValueError("give --deal, or else --seed, --deals or both")
    if args.deals is not None:
        return _solve_many(game, seconds, args)
    if args.deal:
        state = game.new_state(deal=" ".join(args.deal))
    else:
        state = game.new_state(whole_number("--seed", args.seed, 0, MAX_SEED))
    if args.json:
        claim_output(args.json, args.overwrite)
    solution = solve(state, seconds)
    if args.json:
        write_json(args.json, asdict(solution))
    print(VERDICTS.get(solution.status, f"won, in {len(solution.line)} moves:"))
    for number, move in enumerate(solution.line, start=1):
        print(f"{number}. {move}")
    return True


def _solve_many(game: moondeck.Game, seconds: float, args: argparse.Namespace) -> bool:
    first = whole_number("--seed", 0 if args.seed is None else args.seed, 0, MAX_EVALUATION_SEED)
    seeds = held_out_seeds(whole_number("--deals", args.deals, 1, MAX_DEALS), first)
    if args.json:
        claim_output(args.json, args.overwrite)
    deals: list[dict[str, Any]] = []
    solve(game.new_state(0), 1e-9)  # compiles, so that no deal is charged for that
    try:
        for seed in seeds:
            start, solution = monotonic(), solve(game.new_state(seed), seconds)
            deals.append({"seed": seed, **asdict(solution), "seconds": round(monotonic() - start, 4)})
    finally:  # an interruption keeps the deals that are done
        if deals:
            _publish(deals, {"options": game.options, "seed": first}, args.json)
    return True


def _publish(deals: list[dict[str, Any]], facts: dict[str, Any], path: Path | None) -> None:
    found, total = Counter(deal["status"] for deal in deals), len(deals)
    counts = {status: found[status] for status in ("won", "lost", "unknown")}
    least, most = found["won"], total - found["lost"]
    low, high = wilson_interval(least, total)[0], wilson_interval(most, total)[1]
    if path:
        write_json(
            path, facts | counts | {"winnable": [least / total, most / total], "ci95": [low, high], "deals": deals}
        )
    times = [deal["seconds"] for deal in deals]
    print(f"{total:,} deals: " + ", ".join(f"{count:,} {status}" for status, count in counts.items()))
    share = " to ".join(dict.fromkeys(f"{count / total:.1%}" for count in (least, most)))
    print(f"{share} can be won (95% interval: {low:.1%} to {high:.1%})")
    print(f"{sum(times):.1f} seconds in all, and {max(times):.2f} for the slowest")
