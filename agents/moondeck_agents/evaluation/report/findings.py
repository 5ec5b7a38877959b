"""Tables of what lies behind a win rate: a language model's replies, regret, and the game's own measures."""

from collections.abc import Iterator, Mapping
from typing import Any

from moondeck_agents.evaluation.comparison import Comparison
from moondeck_agents.evaluation.report.tables import Table

WORST = 5  # moves for each agent
_USAGE = {
    "own moves": "understood",
    "moves at random": "not_understood",
    "illegal replies": "illegal_replies",
    "retries": "retries",
    "failed requests": "failed_requests",
    "resumed": "resumed_replies",
    "shortened": "shortened",
    "tokens in": "input_tokens",
    "cached": "cached_tokens",
    "tokens out": "output_tokens",
}


def language_models(found: Comparison) -> Iterator[Table]:
    """It stands right under the win rates, which say little of a model if many of its moves were drawn at random."""
    rows = []
    for result in found.results:
        others = {f"{name}, against {result.agent}": usage for name, usage in result.opponents_usage.items()}
        for name, usage in ({result.agent: result.usage} | others).items():
            rows += (
                [[name, *("unknown" if usage[key] is None else f"{usage[key]:,}" for key in _USAGE.values())]]
                if usage
                else []
            )
    if rows:
        yield Table("Language models", ["agent", *_USAGE], rows)


def regret(found: Comparison) -> Iterator[Table]:
    def cells(part: Mapping[str, Any]) -> list[str]:
        interval = "{:.4f} to {:.4f}".format(*part["ci95"]) if part["ci95"] else ""
        return [f"{part['moves']:,}", f"{part['mean']:.4f}", interval, f"{part['agreement']:.1%}"]

    rows, worst = [], []
    for result in (each for each in found.results if each.regret.get("moves")):
        roles = result.regret["by_role"] if len(result.regret["by_role"]) > 1 else {}
        rows.append([result.agent, *cells(result.regret)])
        rows += [[f"  as {role}", *cells(part)] for role, part in roles.items() if part["moves"]]
        costly = sorted((move for move in result.regret["by_move"] if move["regret"] > 0), key=lambda m: -m["regret"])
        worst += [
            [result.agent, *(str(move[key]) for key in ("game", "move", "played", "search")), f"{move['regret']:.3f}"]
            for move in costly[:WORST]
        ]
    if rows:
        title = f"Regret against search, in the first {found.results[0].regret['episodes']:,} games"
        yield Table(title, ["agent", "moves", "mean", "95% interval", "the same move"], rows)
    if worst:
        yield Table("The costliest moves", ["agent", "game", "move", "it played", "search plays", "regret"], worst)


def measures(found: Comparison, meanings: Mapping[str, str]) -> Iterator[Table]:
    def cell(part: Mapping[str, Any]) -> str:
        if not part["occasions"]:
            return "none"
        return "{:.0%} of {:,} ({:.0%} to {:.0%})".format(part["share"], part["occasions"], *part["ci95"])

    for result in (each for each in found.results if each.measures):
        roles = result.measures["by_role"] if len(result.measures["by_role"]) > 1 else {}
        columns = {"all": result.measures["overall"]} | {f"as {role}": part for role, part in roles.items()}
        rows = [[name.replace("_", " "), *(cell(part[name]) for part in columns.values())] for name in meanings]
        title = f"{result.agent}: the game's measures in the first {result.measures['episodes']:,} games"
        yield Table(title, ["share (95% interval)", *columns], rows)
