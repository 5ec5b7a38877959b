"""Tables of what lies behind a win rate: a language model's replies, regret, measures, endings and stats."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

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


class Stats(NamedTuple):
    role: str | None
    means: dict[str, list[list[str]]]  # by stat, then for each agent over its won and its lost games


def _first(games: int) -> str:
    return "the first game" if games == 1 else f"the first {games:,} games"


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
        note = (
            "A model is asked again after an illegal reply (a retry), and if it still names no legal move, one is "
            "drawn at random. Many such moves make its win rate say little. Resumed replies came from a journal, "
            '"shortened" counts the cuts to a long history, and cached tokens are a part of the tokens in.'
        )
        yield Table("Language models", ["agent", *_USAGE], rows, note, most_across=5)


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
        title = f"Regret against search, in {_first(found.results[0].regret['episodes'])}"
        note = (
            "Moondeck's search looks ahead from the same seat's view. A move's regret is the reward that search "
            "expects after its own move, minus that after the agent's move, so lower is better. "
            "Only moves that had an alternative are counted."
        )
        yield Table(title, ["agent", "moves", "mean regret", "95% interval", "same move as search"], rows, note)
    if worst:
        headings = ["agent", "game", "move", "it played", "search plays", "regret"]
        note = (
            "Games and moves are numbered as in the replays. One move's regret is noisy, so the largest are overstated."
        )
        yield Table("The costliest moves", headings, worst, note, text_columns=(3, 4))


def measures(found: Comparison, meanings: Mapping[str, str]) -> Iterator[Table]:
    def cell(part: Mapping[str, Any]) -> str:
        if not part["occasions"]:
            return "none"
        return "{:.0%} of {:,} ({:.0%} to {:.0%})".format(part["share"], part["occasions"], *part["ci95"])

    for result in (each for each in found.results if each.measures):
        roles = result.measures["by_role"] if len(result.measures["by_role"]) > 1 else {}
        columns = {"all": result.measures["overall"]} | {f"as {role}": part for role, part in roles.items()}
        rows = [[name.replace("_", " "), *(cell(part[name]) for part in columns.values())] for name in meanings]
        title = f"{result.agent}: the game's measures in {_first(result.measures['episodes'])}"
        note = "A cell is a share, the number of occasions that it is a share of, and a 95% interval."
        yield Table(title, ["measure", *columns], rows, note, most_across=4)


def endings(found: Comparison, sentences: Mapping[str, str]) -> dict[str, str]:
    """The name and the sentence of each way in which some game ended."""
    return {name: words for name, words in sentences.items() if any(r.end_reasons.get(name) for r in found.results)}


def stats(found: Comparison) -> Iterator[Stats]:
    """For each role that was played, as roles count different things. Stats that are all zero are left out."""

    def cells(means: Mapping[str, float | None]) -> list[str]:
        return ["no games" if means[games] is None else f"{means[games]:,.2f}" for games in ("won", "lost")]

    first = found.results[0] if found.results else None
    for role in (first.by_role if len(first.by_role) > 1 else [None]) if first else ():
        agents = [result.stats_by_role[role] if role else result.stats for result in found.results]
        if counted := [name for name in agents[0] if any(any(agent[name].values()) for agent in agents)]:
            yield Stats(role, {name: [cells(agent[name]) for agent in agents] for name in counted})
