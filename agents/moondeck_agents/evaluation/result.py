"""What an evaluation finds."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import compress
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from moondeck import Game
from moondeck.authoring import Scenario
from moondeck_agents.agents.language.usage import Usage
from moondeck_agents.evaluation.intervals import mean_interval, mean_score, paired_difference, wilson_interval
from moondeck_agents.evaluation.runs import training_of
from moondeck_agents.networks.policy import Policy

BLOCKS = 200  # the games are dealt out into these, for the bootstrap to draw from

Rate = dict[str, Any]  # episodes, win_rate and ci95
Means = dict[str, dict[str, float | None]]  # by a stat's name, then "won" or "lost"


@dataclass(frozen=True)
class Result:
    """One agent's score, from `evaluate`. It is also an entry of `results` in the file of `moondeck evaluate --json`.

    A rate, below, is a dict of `episodes`, `win_rate` and `ci95`.

    Attributes:
        agent: Its name.
        episodes, wins, draws, win_rate: Of its seat. A game stopped at the step cap is not won.
        ci95: Wilson's 95% interval of the win rate, as [low, high].
        mean_length: Steps per game, of all seats.
        end_reasons: How many games ended each way.
        by_role: A rate for every role, even one that it never drew. Empty in solo games.
        by_mission, by_character: A rate for each that was drawn. Empty in games without missions.
        by_mission_and_character: The same for each pair, as `[mission][character]`.
        campaign: How far it got: `episodes`, `mean_missions_won`, `ci95` and `games_by_missions_won`. Empty unless
            some games were campaigns.
        rules_revision: Of the game that was played.
        training: For a run's policy, its `steps`, `minutes`, `budget_steps`, `budget_minutes` and `finished`. The
            policy that did best in validation also has `best`.
        trained_with: The options that a policy was trained with, where these games had others.
        score: `mean` and `ci95`, in a game that pays a score.
        stats: For each of `game.stat_names`, its seat's mean over the games that it `won` and over those that it
            `lost`, or None if there were none. A game stopped at the step cap counts as lost, and a draw as neither.
        stats_by_role: The same for each role. Empty in solo games.
        usage: For a language model, the counts of its replies, illegal replies, retries, characters and tokens.
        opponents_usage: The same for each language model among the opponents, by name.
        regret: If asked for, what its moves lost against those of `search`.
        measures: The game's own, such as how many of its reports were lies.

    Example:
        >>> result = moondeck_agents.evaluate("heuristic", game, episodes=20)
        >>> low, high = result.ci95
        >>> low <= result.win_rate <= high, sum(result.end_reasons.values())
        (True, 20)
    """

    agent: str
    episodes: int
    wins: int
    win_rate: float
    ci95: list[float]
    mean_length: float
    end_reasons: dict[str, int]
    by_role: dict[str, Rate]
    by_mission: dict[str, Rate]
    by_character: dict[str, Rate]
    by_mission_and_character: dict[str, dict[str, Rate]]
    campaign: dict[str, Any]
    rules_revision: int = 0
    training: dict[str, Any] = field(default_factory=dict)
    trained_with: dict[str, Any] = field(default_factory=dict)
    draws: int = 0
    score: dict[str, Any] = field(default_factory=dict)
    stats: Means = field(default_factory=dict)
    stats_by_role: dict[str, Means] = field(default_factory=dict)
    usage: Usage = field(default_factory=dict)
    opponents_usage: dict[str, Usage] = field(default_factory=dict)
    regret: dict[str, Any] = field(default_factory=dict)
    measures: dict[str, Any] = field(default_factory=dict)


def _rate(wins: int, games: int) -> Rate:
    if not games:
        return {"episodes": 0, "win_rate": 0.0, "ci95": [0.0, 1.0]}
    return {"episodes": games, "win_rate": wins / games, "ci95": wilson_interval(wins, games)}


class Outcomes(NamedTuple):
    """For the agent's seat in one game, or in arrays of them."""

    won: ArrayLike
    drawn: ArrayLike
    returns: ArrayLike
    stats: ArrayLike


class Played(NamedTuple):
    seed: int
    seat: int  # the agent's
    actions: list[int]


class Scoreboard:
    """Counts, and for pairing one bit per game and role, or each game's score. The first `keeps` games are kept."""

    def __init__(self, game: Game, episodes: int, keeps: int = 0) -> None:
        self.game, self.steps, self.keeps, self.kept = game, 0, keeps, dict[int, Played]()
        self.usage: Usage = {}
        self.opponents_usage, self.regret, self.measures = dict[str, Usage](), dict[str, Any](), dict[str, Any]()
        self.by_role = np.zeros((len(game.role_names), 2), np.int64)  # losses and wins
        self.draws = np.zeros(len(game.role_names), np.int64)  # which `by_role` has among the losses
        self._scores = np.zeros(episodes if game.engine.spec.score else 0, np.float32)
        self._stats = np.zeros((len(game.role_names), 3, len(game.stat_names)))  # sums over losses, wins and draws
        self.by_block = np.zeros((BLOCKS, 2), np.int64)
        self._wins = np.zeros((len(game.role_names), episodes // 8 + 1), np.uint8)
        self.endings = np.zeros(len(game.end_reasons), np.int64)
        self.played, self.won = Counter[Scenario](), Counter[Scenario]()

    def add_scenarios(self, records: Any, games: list[int], seats: list[int], won: list[bool]) -> None:
        """From the State records of these finished games, in a game that has missions."""
        if scenario_of := self.game.engine.spec.scenario:
            narrator = self.game.engine.narrator
            found = [scenario_of(records[i], narrator, seat) for i, seat in zip(games, seats, strict=True)]
            self.played.update(found)
            self.won.update(compress(found, won))

    def add(
        self, number: ArrayLike, outcomes: Outcomes, role: ArrayLike, end_reason: ArrayLike, length: ArrayLike
    ) -> None:
        """One game, or arrays of them."""
        number, won, role = np.asarray(number), np.asarray(outcomes.won, np.intp), np.asarray(role)
        np.add.at(self.draws, role, np.asarray(outcomes.drawn, np.int64))
        if len(self._scores):
            self._scores[number] = outcomes.returns
        np.add.at(self.by_role, (role, won), 1)
        np.add.at(self._stats, (role, np.where(outcomes.drawn, 2, won)), np.asarray(outcomes.stats, np.float64))
        np.add.at(self.by_block, (number // self.game.num_players % BLOCKS, won), 1)
        np.bitwise_or.at(self._wins, (role, number // 8), (won << number % 8).astype(np.uint8))
        np.add.at(self.endings, np.asarray(end_reason), 1)
        self.steps += int(np.sum(length))

    def minus(self, other: "Scoreboard") -> dict[str, Any]:
        """The paired difference from another agent's results on the same games."""
        alone = [
            [
                int.from_bytes((first & ~second).tobytes()).bit_count()
                for first, second in ((ours, theirs), (theirs, ours))
            ]
            for ours, theirs in zip(self._wins, other._wins, strict=True)
        ]
        counts = np.column_stack([alone, self.by_role.sum(1)])
        by_role = zip(self.game.role_names, counts.tolist(), strict=True) if self.game.num_players > 1 else ()
        whole = paired_difference(*counts.sum(0).tolist())
        if bounds := self.game.engine.spec.score_range:
            whole["score"] = mean_score(self._scores - other._scores, bounds[0] - bounds[1], bounds[1] - bounds[0])
        return whole | {"by_role": {name: paired_difference(*part) for name, part in by_role}}

    def result(self, agent: str, policy: Policy | None = None) -> Result:
        """`policy` is the trained one that the agent played or searched with."""
        training = policy and training_of(policy)
        games, wins = int(self.by_role.sum()), int(self.by_role[:, 1].sum())
        by_role = {
            name: _rate(won, lost + won)
            for name, (lost, won) in zip(self.game.role_names, self.by_role.tolist(), strict=True)
            if self.game.num_players > 1
        }
        missions = sorted({scenario.mission for scenario in self.played})
        return Result(
            agent=agent,
            episodes=games,
            wins=wins,
            win_rate=wins / games,
            ci95=wilson_interval(wins, games),
            mean_length=self.steps / games,
            end_reasons=dict(zip(self.game.end_reasons[1:], self.endings[1:].tolist(), strict=True)),
            by_role=by_role,
            by_mission=self._rates("mission", self.played),
            by_character=self._rates("character", self.played),
            by_mission_and_character={
                mission[1]: self._rates("character", [each for each in self.played if each.mission == mission])
                for mission in missions
            },
            campaign=self._campaign(),
            rules_revision=self.game.rules_revision,
            training=training.progress if training else {},
            trained_with=policy.config.trained_with(self.game) if policy else {},
            draws=int(self.draws.sum()),
            score=mean_score(self._scores, *bounds) if (bounds := self.game.engine.spec.score_range) else {},
            stats=self._means(slice(None)),
            stats_by_role={name: self._means(slice(k, k + 1)) for k, name in enumerate(by_role)},
            usage=self.usage,
            opponents_usage=self.opponents_usage,
            regret=self.regret,
            measures=self.measures,
        )

    def _means(self, roles: slice) -> Means:
        (lost, won), sums = self.by_role[roles].sum(0).tolist(), self._stats[roles].sum(0).tolist()
        groups = {"won": (won, sums[1]), "lost": (lost - int(self.draws[roles].sum()), sums[0])}
        return {
            name: {ending: totals[k] / games if games else None for ending, (games, totals) in groups.items()}
            for k, name in enumerate(self.game.stat_names)
        }

    def _campaign(self) -> dict[str, Any]:
        """`games_by_missions_won` runs from none to all."""
        played = [(scenario.campaign, games) for scenario, games in self.played.items() if scenario.campaign]
        if not played:
            return {}
        counts = [0] * (1 + max(missions for (_, missions), _ in played))
        for (won, _), games in played:
            counts[won] += games
        mean, interval = mean_interval(counts)
        return {"episodes": sum(counts), "mean_missions_won": mean, "ci95": interval, "games_by_missions_won": counts}

    def _rates(self, by: str, scenarios: Iterable[Scenario]) -> dict[str, Rate]:
        """In the game's own order of missions or characters."""
        played, won = Counter[tuple[int, str]](), Counter[tuple[int, str]]()
        for scenario in scenarios:
            played[getattr(scenario, by)] += self.played[scenario]
            won[getattr(scenario, by)] += self.won[scenario]
        return {key[1]: _rate(won[key], played[key]) for key in sorted(played)}
