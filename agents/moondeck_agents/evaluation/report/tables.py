"""A comparison as tables of text, for the terminal and the page alike."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from moondeck_agents.agents.loading import name_of
from moondeck_agents.evaluation.comparison import Comparison
from moondeck_agents.evaluation.result import Rate, Result
from moondeck_agents.evaluation.trial import Trial

MOST_PAIRS = 15  # with more, only the first agent's are shown
_GAP_HEADINGS = ["95% interval", "p-value", "is it luck?"]
_P_VALUE = (
    "The p-value is the chance of a gap at least this large if the two were equally strong. "
    'Luck is called "unlikely" if that is below 0.05, and "very unlikely" below 0.001.'
)


class Table(NamedTuple):
    title: str
    headings: list[str]
    rows: list[list[str]]
    # The rest is for the page.
    note: str = ""  # how to read it
    text_columns: tuple[int, ...] = ()  # those after the first that hold names or words, and not figures
    most_across: int = 8  # the columns that fit on paper beside the first. Further ones continue below.


def conditions(trial: Trial) -> str:
    game, seats = trial.game, f", as {trial.role}" * bool(trial.role) + ", in all the seats of its role" * trial.team
    options = " ".join(f"{name}={_shown(value)}" for name, value in game.options.items() if value is not None)
    against = f"{seats}, against {in_words(name_of(trial.opponents))}" if game.num_players > 1 else ""
    games = f"{trial.episodes:,} held-out games each"
    return f"{game.name}, {games}{against} ({options}), rules revision {game.rules_revision}"


def in_words(opponents: Any) -> str:
    """Their names, alone or in a list or a dict."""
    if isinstance(opponents, dict):
        return "; ".join(
            f"{in_words(names)} {'in seat' if key.isdecimal() else 'as'} {key}" for key, names in opponents.items()
        )
    return " or ".join(opponents) if isinstance(opponents, list) else str(opponents)


def _shown(option: object) -> object:
    if isinstance(option, dict):
        is_weights = all(isinstance(value, int | float) for value in option.values())
        return ",".join(f"{name}:{weight:g}" for name, weight in option.items()) if is_weights else "(given)"
    return ",".join(map(str, option)) if isinstance(option, list) and option else option


def rate_cells(rate: float, interval: Sequence[float]) -> list[str]:
    return [f"{rate:.1%}", f"{interval[0]:.1%} to {interval[1]:.1%}"]


def win_rates(title: str, results: Sequence[Result]) -> Table:
    rows = []
    for result in results:
        endings = [f"{name} {games / result.episodes:.1%}" for name, games in result.end_reasons.items() if games]
        rate = rate_cells(result.win_rate, result.ci95)
        rows.append([result.agent, *rate, f"{result.mean_length:.1f}", ", ".join(endings)])
        for role, part in result.by_role.items() if len(result.by_role) > 1 else ():
            rows.append(
                [f"  as {role}", *(rate_cells(part["win_rate"], part["ci95"]) if part["episodes"] else ["no games"])]
            )
    return Table(title, ["agent", "win rate", "95% interval", "moves", "endings"], rows)


def policies(found: Comparison) -> Iterator[Table]:
    """It stands right under the win rates, if any agent is a run or was trained on another game than this."""
    rows = [
        [result.agent, *_training_cells(result.training), _trained_with(result.trained_with)]
        for result in found.results
        if result.training or result.trained_with
    ]
    if rows:
        headings = ["agent", "steps", "minutes", "budget", "trained with other options"]
        note = (
            "For a training run, how long it trained, beside its budget. "
            "The last column lists the options of a policy's training that differ from those of these games."
        )
        if any("best" in result.training for result in found.results):
            note += ' "Its best" marks the checkpoint of a run that did best in validation.'
        yield Table("Trained policies", headings, rows, note, text_columns=(3, 4))


def _training_cells(training: Mapping[str, Any]) -> list[str]:
    if not training:
        return [""] * 3
    budget = f"{training['budget_minutes']:g} minutes" if training["budget_minutes"] else ""
    budget = budget or f"{training['budget_steps']:,} steps"
    return [
        f"{training['steps']:,}" + ", its best" * ("best" in training),
        f"{training['minutes']:.1f}",
        budget + ", unfinished" * (not training["finished"]),
    ]


def _trained_with(options: Mapping[str, Any]) -> str:
    return " ".join(f"{name}={'none' if value is None else _shown(value)}" for name, value in options.items())


def has_scenarios(result: Result) -> bool:
    return len(result.by_mission) > 1 or len(result.by_character) > 1


def by_scenario(result: Result) -> Table:
    def cells(by_character: dict[str, Rate]) -> list[str]:
        return [f"{by_character[name]['win_rate']:.1%}" if name in by_character else "" for name in result.by_character]

    rows = [
        [
            name,
            *cells(result.by_mission_and_character[name]),
            *rate_cells(part["win_rate"], part["ci95"]),
            str(part["episodes"]),
        ]
        for name, part in result.by_mission.items()
    ]
    if len(rows) > 1:
        rows.append(
            ["all", *cells(result.by_character), *rate_cells(result.win_rate, result.ci95), str(result.episodes)]
        )
    headings = ["mission", *result.by_character, "all", "95% interval", "games"]
    return Table(f"{result.agent}, by mission and character", headings, rows)


def across_agents(found: Comparison) -> Iterator[Table]:
    kinds = (_draws, _scores, _campaigns, _differences, _groups, _cross_play, _ratings, _exploitability)
    tables = (kind(found) for kind in kinds)
    return (table for table in tables if table.rows)


def _draws(found: Comparison) -> Table:
    rows = []
    for each in found.results if any(result.draws for result in found.results) else ():
        counts = (each.wins, each.draws, each.episodes - each.wins - each.draws)
        rows.append([each.agent, *(f"{count / each.episodes:.1%}" for count in counts)])
    return Table("Draws", ["agent", "won", "drawn", "lost or stopped"], rows, "A draw is not counted in a win rate.")


def _scores(found: Comparison) -> Table:
    scores = [(each.agent, each.score) for each in found.results]
    scores += [(f"{pair['agent']} minus {pair['versus']}", pair.get("score", {})) for pair in _pairs_shown(found)]
    scores += [(f"a response minus {each['agent']}", each["gain"].get("score", {})) for each in found.exploitability]
    rows = [
        [name, f"{score['mean']:.4g}", "{:.4g} to {:.4g}".format(*score["ci95"])] for name, score in scores if score
    ]
    note = "This game pays a score. These are its means for each game, and their differences on the same games."
    return Table("Scores", ["agent", "mean", "95% interval"], rows, note)


def _campaigns(found: Comparison) -> Table:
    rows = []
    for result in found.results:
        if campaign := result.campaign:
            counts, interval = campaign["games_by_missions_won"], "{:.2f} to {:.2f}".format(*campaign["ci95"])
            shares = [f"{sum(counts[won:]) / sum(counts):.1%}" for won in range(1, len(counts))]
            rows.append([result.agent, f"{campaign['mean_missions_won']:.2f}", interval, *shares])
    headings = [f"{won} or more" for won in range(1, max(map(len, rows), default=0) - 2)]
    note = "The mean number of missions won, and the share of campaigns in which at least so many were won."
    return Table("Missions won in a campaign", ["agent", "mean", "95% interval", *headings], rows, note, most_across=7)


def _gap_rows(first: list[str], gap: Mapping[str, Any]) -> list[list[str]]:
    def cells(part: Mapping[str, Any]) -> list[str]:
        (low, high), p = part["ci95"], part["p_value"]
        return [
            f"{100 * part['difference']:+.1f}",
            f"{100 * low:+.1f} to {100 * high:+.1f}",
            "<0.001" if p < 0.001 else f"{p:.3f}",
            "very unlikely" if p < 0.001 else "unlikely" if p < 0.05 else "could be",
        ]

    blanks = [""] * (len(first) - 1)
    parts = gap["by_role"].items() if len(gap["by_role"]) > 1 else ()
    roles = [[f"  as {role}", *blanks, *cells(part)] for role, part in parts if part["episodes"]]
    return [[*first, *cells(gap)], *roles]


def _pairs_shown(found: Comparison) -> list[dict[str, Any]]:
    pairs = found.differences
    return [pair for pair in pairs if len(pairs) <= MOST_PAIRS or pair["agent"] == pairs[0]["agent"]]


def _differences(found: Comparison) -> Table:
    rows = [row for pair in _pairs_shown(found) for row in _gap_rows([pair["agent"], pair["versus"]], pair)]
    note = (
        "The lead is the first agent's win rate minus the second's, in percentage points. "
        f"{_P_VALUE} No allowance is made for the number of rows, or for the luck of training."
    )
    if len(_pairs_shown(found)) < len(found.differences):
        note += f" Of the {len(found.differences):,} pairs, only the first agent's are shown: --json has them all."
    headings = ["agent", "compared with", "lead in points", *_GAP_HEADINGS]
    return Table("Differences on the same games", headings, rows, note, text_columns=(1, 5))


def _groups(found: Comparison) -> Table:
    rows = [[each["group"], str(len(each["agents"])), *rate_cells(each["iqm"], each["ci95"])] for each in found.groups]
    note = (
        "The interquartile mean is the mean win rate of a group's runs, without the best and the worst quarter. "
        "Its interval covers the luck of training too, but is too narrow with fewer than five runs."
    )
    return Table("Over training runs", ["group", "runs", "interquartile mean", "95% interval"], rows, note)


def _cross_play(found: Comparison) -> Table:
    names = [each["agent"] for each in found.ratings]
    cells = {
        (cell["agent"], cell["opponents"]): "{} ({})".format(*rate_cells(cell["win_rate"], cell["ci95"]))
        for cell in found.cross_play
    }
    rows = [[name, *(cells.get((name, others), "failed") for others in names)] for name in names]
    headings = ["agent", *(f"against {name}" for name in names)]
    games = max((cell["episodes"] for cell in found.cross_play), default=0)
    note = (
        f"A cell is the win rate of its row's agent in {games:,} games, with a 95% interval. "
        "The column's agent has the other seats, those of any teammates too."
    )
    return Table("Cross-play: each agent against each", headings, rows, note, most_across=4)


def _ratings(found: Comparison) -> Table:
    rows = [
        [
            each["agent"],
            f"{each['rating']:+z.0f}",
            "{:+z.0f} to {:+z.0f}".format(*each["ci95"]),
            _odds(each["rating"]),
        ]
        for each in sorted(found.ratings, key=lambda each: -each["rating"])
    ]
    headings = ["agent", "rating", "95% interval", "its odds of a win, beside an average agent's"]
    note = (
        "A rating sums up an agent's cross-play in one number, on the Elo scale of chess. Higher is stronger, "
        "the average of these agents is 0, and 400 points more multiply the odds of a win by ten. "
        "An agent that never wins or never loses stretches the scale. Ratings of different reports cannot be compared."
    )
    return Table("Ratings from cross-play, strongest first", headings, rows, note, text_columns=(3,))


def _odds(rating: float) -> str:
    times = 10 ** (abs(rating) / 400)
    shown = f"{times:.1f}" if times < 10 else f"{times:,.0f}"
    return "about the same" if shown == "1.0" else f"{shown} times {'as high' if rating > 0 else 'lower'}"


def _exploitability(found: Comparison) -> Table:
    rows = []
    for each in found.exploitability:
        rates = [f"{each[key]:.1%}" for key in ("own_win_rate", "response_win_rate")]
        rows += _gap_rows(
            [each["agent"], f"{each['steps']:,}", each["started_from"] or "nothing", *rates], each["gain"]
        )
    headings = ["agent", "steps", "started from", "agent wins", "response wins", "gain in points", *_GAP_HEADINGS]
    note = (
        "A best response is a policy that was trained for these steps to beat the agent. The agent and then the "
        "response play the same games, with the agent in the other seats, and the gain is the gap between their win "
        f"rates. A gain shows a weakness, and longer training may find a greater one. {_P_VALUE}"
    )
    title = "Exploitability: what a best response gains against each agent"
    return Table(title, headings, rows, note, text_columns=(2, 8))
