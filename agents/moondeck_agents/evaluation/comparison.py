"""Several agents on the same games: their results, and all that is worked out across them."""

import os
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import asdict, dataclass, field, replace
from itertools import product
from pathlib import Path
from typing import Any

import numpy as np

from moondeck import Game
from moondeck.authoring import brief, choice, whole_number
from moondeck_agents import extras
from moondeck_agents.agents.loading import Given, Opponents, name_of, policy_of
from moondeck_agents.engine import flag
from moondeck_agents.evaluation.intervals import interquartile_mean
from moondeck_agents.evaluation.journal import Journals
from moondeck_agents.evaluation.ratings import ratings
from moondeck_agents.evaluation.replays import MAX_REPLAYS, Recorder
from moondeck_agents.evaluation.result import Result, Scoreboard
from moondeck_agents.evaluation.runs import seed_groups
from moondeck_agents.evaluation.trial import Trial
from moondeck_agents.match.kernels import CALLER
from moondeck_agents.match.players import Player, fault_in
from moondeck_agents.networks.policy import Policy

MAX_AGENTS = 64
MAX_EXPLOIT_STEPS = 10**12
Entry = dict[str, Any]


@dataclass
class Comparison:
    """What `compare` finds. Each attribute is a list, as under its key in the file of `moondeck evaluate --json`.

    Attributes:
        results: A `Result` for each agent, in order. Unlike the file, it leaves out agents that failed.
        failures: A dict for each failure, with the `agent`, a `message`, and the `seed` and `actions` that led to it.
        differences: For each pair, the win rate of `agent` minus that of `versus`: `difference`, `ci95` and `p_value`.
        groups: For each `group` of `agents`, the interquartile mean of their win rates: `iqm` and `ci95`.
        cross_play: For each `agent` against each as `opponents`: `episodes`, `win_rate`, `ci95` and `by_role`.
        ratings: From cross-play, each `agent`'s `rating` on Elo's scale, and its `ci95`.
        exploitability: For each `agent`: `own_win_rate` against itself, a best response's `response_win_rate`, and
            their difference, `gain`.

    Example:
        >>> found = moondeck_agents.compare(["heuristic", "random"], game, episodes=20)
        >>> [result.agent for result in found.results], found.failures
        (['heuristic', 'random'], [])
    """

    results: list[Result] = field(default_factory=list)
    failures: list[Entry] = field(default_factory=list)
    differences: list[Entry] = field(default_factory=list)
    groups: list[Entry] = field(default_factory=list)
    cross_play: list[Entry] = field(default_factory=list)
    ratings: list[Entry] = field(default_factory=list)
    exploitability: list[Entry] = field(default_factory=list)


class Study:
    """Checks everything when it is made. `found` then fills as `run` goes, so that an interruption loses little."""

    def __init__(
        self,
        agents: Mapping[str, Given],
        trial: Trial,
        groups: Mapping[str, Sequence[str]] | None,
        cross_play: bool,
        exploit: int,
        journals: Journals,
        replays: Path | None = None,
    ) -> None:
        trial = trial.checked()
        whole_number("the number of agents", len(agents), 1, MAX_AGENTS)
        self.agents, self.trial, self.journals, self.replays = agents, trial, journals, replays
        self.cross_play = flag("cross_play", cross_play)
        self.exploit = whole_number("exploit", exploit, 0, MAX_EXPLOIT_STEPS)
        self.groups = {name: self._members(name, members) for name, members in (groups or {}).items()}
        if trial.game.num_players == 1 and (cross_play or exploit):
            raise ValueError(f"cross-play and exploitability need several players, and {trial.game.name} has one")
        if cross_play and len(agents) < 2:
            raise ValueError("cross-play needs two agents or more")
        if replays and trial.episodes > MAX_REPLAYS:
            raise ValueError(f"replays are saved of at most {MAX_REPLAYS:,} episodes, not {trial.episodes:,}")
        if exploit:
            extras.require("train", "training a best response", "torch")
        self._loaded = {name: self._player(name) for name in agents}
        if exploit and (models := [name for name, player in self._loaded.items() if player.concurrency]):
            raise ValueError(f"a best response would ask the language model {models[0]} for millions of moves")
        if groups is None:
            self.groups = seed_groups({name: player.agent for name, player in self._loaded.items()})
        trial.lineup(Player("any agent", index=CALLER), trial.opponents)
        self.found, self._boards = Comparison(), dict[str, Scoreboard]()

    def _player(self, name: str) -> Player:
        player = self.trial.player(self.agents[name])
        player.name = name
        return player

    def _members(self, group: str, members: Sequence[str]) -> list[str]:
        if isinstance(members, str) or len(set(members)) < 2:
            raise ValueError(f"the group {brief(group)} needs two different agents or more, not {brief(members)}")
        return list(
            dict.fromkeys(name if name in self.agents else choice("agent", name, self.agents) for name in members)
        )

    def run(self, announce: Callable[[str], None] = lambda _: None) -> Comparison:
        for place, name in enumerate(self.agents):
            announce(f"playing {name}")
            recorder = Recorder(self.replays, place, name, self.trial.game) if self.replays else None
            with self._faults_noted(name, name_of(self.trial.opponents)):
                player = self._loaded.pop(name)
                board = self.trial.play(player, self.trial.opponents, self.journals, recorder)
                self._add(name, board, policy_of(player.agent))
        self.found.differences.sort(key=lambda entry: list(self.agents).index(entry["agent"]))
        for name, members in self.groups.items():
            self._sum_up(name, [member for member in members if member in self._boards])
        if self.cross_play:
            self._play_across(announce)
        for name in self._boards if self.exploit else ():
            announce(f"training a best response to {name}")
            with self._faults_noted(name, "a best response"):
                self._exploit(name)
        return self.found

    @contextmanager
    def _faults_noted(self, agent: str, opponents: Any) -> Iterator[None]:
        try:
            yield
        except (Exception, SystemExit) as error:
            if not (fault := fault_in(error)):
                raise
            against = {"opponents": opponents} if self.trial.game.num_players > 1 else {}
            (message, place), self.journals.unfinished = fault, True
            found = {"message": message, **place._asdict(), "resample_seed": place.resample_seed}
            self.found.failures.append({"agent": agent, **against, **found})

    def _add(self, name: str, board: Scoreboard, policy: Policy | None) -> None:
        self.found.results.append(board.result(name, policy))
        for earlier, theirs in self._boards.items():
            self.found.differences.append({"agent": earlier, "versus": name, **theirs.minus(board)})
        self._boards[name] = board

    def _sum_up(self, group: str, members: list[str]) -> None:
        if len(members) > 1:
            counts = np.stack([self._boards[member].by_block for member in members])
            played = counts[0].sum(1) > 0
            summary = interquartile_mean(counts[:, played, 1], counts[0, played].sum(1))
            self.found.groups.append({"group": group, "agents": members, **summary})

    def _unmeasured(self, own: Player, opponents: Given) -> Scoreboard:
        return replace(self.trial, regret=0, measures=0).play(own, opponents, self.journals)

    def _play_across(self, announce: Callable[[str], None]) -> None:
        names = list(self._boards)
        counts = np.zeros((len(names), len(names), len(self.trial.game.role_names), 2))
        for (row, name), (column, others) in product(enumerate(names), repeat=2):
            announce(f"playing {name} against {others}")
            with self._faults_noted(name, others):
                board = self._unmeasured(self._player(name), self.agents[others])
                counts[row, column] = board.by_role + board.draws[:, None] * [-0.5, 0.5]  # a draw is half a win
                result = asdict(board.result(name))
                rate = {key: result[key] for key in ("episodes", "win_rate", "ci95", "by_role")}
                rate |= {key: result[key] for key in ("usage", "opponents_usage") if result[key]}
                self.found.cross_play.append({"agent": name, "opponents": others, **rate})
        if len(names) > 1:
            rated = zip(names, ratings(counts[..., 1], counts.sum(-1)), strict=True)
            self.found.ratings = [{"agent": name, **rating} for name, rating in rated]

    def _exploit(self, name: str) -> None:
        from moondeck_agents.training.ppo.response import best_response

        trial, target = self.trial, self.agents[name]
        own = self._unmeasured(self._player(name), target)
        response = best_response(
            trial.lineup(Player("a best response", index=CALLER), target), self.exploit, trial.seed
        )
        theirs = self._unmeasured(trial.player(response.agent), target)
        rates = {"own_win_rate": own.result(name).win_rate, "response_win_rate": theirs.result(name).win_rate}
        budget = {"steps": response.steps, "started_from": response.started_from}
        self.found.exploitability.append({"agent": name, **budget, **rates, "gain": theirs.minus(own)})


def by_name(agents: Sequence[Given] | Mapping[str, Given]) -> dict[str, Given]:
    """An agent that is listed again gets a number."""
    if isinstance(agents, Mapping):
        return {str(name): agent for name, agent in agents.items()}
    if isinstance(agents, str | os.PathLike) or not isinstance(agents, Sequence):
        raise ValueError(f"expected a list of agents, or a dict of them by name, not {brief(agents)}")
    named: dict[str, Given] = {}
    for agent in agents:
        name = str(name_of(agent))
        named[f"{name} ({len(named) + 1})" if name in named else name] = agent
    return named


def compare(
    agents: Sequence[Given] | Mapping[str, Given],
    game: Game,
    episodes: int = 1000,
    seed: int = 0,
    opponents: Opponents = "heuristic",
    *,
    greedy: bool | None = None,
    groups: Mapping[str, Sequence[str]] | None = None,
    cross_play: bool = False,
    exploit: int = 0,
    role: str | None = None,
    team: bool = False,
    protocol: int | None = None,
    threads: int = 1,
    batch_size: int = 1024,
    regret: int = 0,
    measures: int | None = None,
    journal: str | os.PathLike[str] | None = None,
) -> Comparison:
    """Score several agents on the same held-out games, and test the difference of each pair.

    An agent that raises, exits or plays an illegal move is listed in `failures`, and the others play on.

    Args:
        agents: Up to 64, each as `evaluate` takes it, in a list or in a dict by name.
        game, episodes, seed, opponents, greedy, role, team, protocol, threads, batch_size: As in `evaluate`.
        regret, measures, journal: Likewise.
        groups: Sets of agents to sum up by their interquartile mean, as `{group: [agents' names]}`. Default: the
            finished training runs that differ only in their seed.
        cross_play: Also play each agent against each in all the other seats, and rate them. It needs several players.
        exploit: The steps for which to train a best response to each agent, or 0 for none. It needs several players,
            and the extra `train`.

    Example:
        >>> found = moondeck_agents.compare({"ours": "heuristic", "baseline": "random"}, game, episodes=20)
        >>> [pair] = found.differences
        >>> pair["agent"], pair["versus"], pair["difference"] > 0
        ('ours', 'baseline', True)
    """
    trial = Trial(game, episodes, seed, opponents, greedy, role, team, protocol, threads, batch_size, regret, measures)
    with Journals(journal) as journals:
        return Study(by_name(agents), trial, groups, cross_play, exploit, journals).run()
