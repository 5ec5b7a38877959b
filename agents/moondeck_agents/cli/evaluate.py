"""Score agents on the same held-out seeds."""

import argparse
import os
from dataclasses import asdict, replace
from pathlib import Path

import moondeck
from moondeck.engine.chance import MAX_EPISODES, MAX_EVALUATION_SEED
from moondeck.engine.checks import advice, brief, folded, whole_number
from moondeck.engine.files import claim_output, write_json
from moondeck.games import CATALOG, short_name
from moondeck_agents.cli.common import add_option_flag, parsed_options, print_table, typed
from moondeck_agents.evaluation import evaluate
from moondeck_agents.evaluation.result import Rate, Result
from moondeck_agents.loading import BUILT_IN, load
from moondeck_agents.training.policy_card import read_card
from moondeck_agents.training.settings import changed_options


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("target", metavar="GAME|RUN_DIR", help="a run's folder gives its game, options and policy")
    parser.add_argument(
        "--agents", action="extend", nargs="+", metavar="AGENT", help="default: heuristic random. See `moondeck list`"
    )
    parser.add_argument("--opponents", metavar="AGENT", help="for the other seats, if any; default: heuristic")
    add_option_flag(parser)
    parser.add_argument("--episodes", type=typed, default=1000, metavar="N", help="default: 1000")
    parser.add_argument("--seed", type=typed, default=0, metavar="S", help="which set of held-out seeds; default: 0")
    style = parser.add_mutually_exclusive_group()
    style.add_argument("--greedy", action="store_const", const=True, help="policies take their likeliest move")
    style.add_argument("--sample", action="store_const", const=False, dest="greedy", help="policies sample")
    parser.add_argument("--json", type=Path, metavar="FILE", help="also write the results here")
    parser.add_argument("--overwrite", action="store_true", help="replace that file if it exists")


def run(args: argparse.Namespace) -> bool:
    game, names = _game_and_agents(args)
    episodes = whole_number("--episodes", args.episodes, 1, MAX_EPISODES)
    seed = whole_number("--seed", args.seed, 0, MAX_EVALUATION_SEED)
    if args.opponents and game.num_players == 1:
        raise ValueError(f"--opponents does not apply: {game.name} has one player")
    agents = [load(name, game, seed, greedy=args.greedy) for name in names]
    if args.json:
        claim_output(args.json, args.overwrite)
    opponents = _proper(args.opponents or "heuristic")
    results = [
        replace(evaluate(agent, game, episodes, seed, opponents, greedy=args.greedy), agent=_proper(name))
        for name, agent in zip(names, agents, strict=True)
    ]
    try:
        _print(game, results, opponents)
    finally:  # neither a closed pipe nor a full disk costs both copies
        if args.json:
            contents = {"game": game.name, "options": game.options, "seed": seed}
            if game.num_players > 1:
                contents["opponents"] = opponents
            write_json(args.json, contents | {"results": [asdict(result) for result in results]})
    return True


def _proper(name: str) -> str:
    return folded(name) if folded(name) in BUILT_IN else name


def _game_and_agents(args: argparse.Namespace) -> tuple[moondeck.Game, list[str]]:
    options, names = parsed_options(args.option), args.agents or ["heuristic", "random"]
    if short_name(args.target):
        return moondeck.load(args.target, **options), names
    if not os.path.isdir(args.target):  # noqa: PTH112 (Path.is_dir raises on an overlong name)
        raise ValueError(f"unknown game or run {brief(args.target)}. {advice(args.target, CATALOG)}, or a run's folder")
    card = read_card(Path(args.target))
    if not short_name(card.id):
        raise ValueError(f"{args.target} holds a policy for {card.id}, which this version of Moondeck does not have")
    own = f"./{args.target}" if folded(args.target) in BUILT_IN else args.target
    return moondeck.load(card.id, **changed_options(card.id, card.options, options)), [own, *names]


def _print(game: moondeck.Game, results: list[Result], opponents: str) -> None:
    options = " ".join(f"{name}={_shown(value)}" for name, value in game.options.items() if value is not None)
    against = f", against {opponents}" if game.num_players > 1 else ""
    print(f"{game.name}, {results[0].episodes:,} held-out games each{against} ({options})")
    rows = []
    for result in results:
        endings = [f"{name} {games / result.episodes:.1%}" for name, games in result.end_reasons.items() if games]
        rows.append(
            [result.agent, *_rate(result.win_rate, result.ci95), f"{result.mean_length:.1f}", ", ".join(endings)]
        )
        for role, part in result.by_role.items():
            rows.append(
                [f"  as {role}", *(_rate(part["win_rate"], part["ci95"]) if part["episodes"] else ["no games"])]
            )
    print_table(["agent", "win rate", "95% interval", "moves", "endings"], rows)
    for result in results:
        if len(result.by_mission) > 1 or len(result.by_character) > 1:
            _print_breakdown(result)


def _shown(option: object) -> object:
    if isinstance(option, dict):
        return "(given)"
    return ",".join(option) if isinstance(option, list) else option


def _print_breakdown(result: Result) -> None:
    def cells(by_character: dict[str, Rate]) -> list[str]:
        return [f"{by_character[name]['win_rate']:.1%}" if name in by_character else "" for name in result.by_character]

    rows = [
        [name, *cells(result.by_mission_and_character[name]), *_rate(part["win_rate"], part["ci95"]), part["episodes"]]
        for name, part in result.by_mission.items()
    ]
    if len(rows) > 1:
        rows.append(["all", *cells(result.by_character), *_rate(result.win_rate, result.ci95), result.episodes])
    print(f"\n{result.agent}, by mission and character")
    print_table(["mission", *result.by_character, "all", "95% interval", "games"], rows)


def _rate(rate: float, interval: list[float]) -> tuple[str, str]:
    return f"{rate:.1%}", f"{interval[0]:.1%} to {interval[1]:.1%}"
