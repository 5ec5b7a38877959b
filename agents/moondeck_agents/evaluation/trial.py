"""The games on which agents are scored, and who else plays in them."""

from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np

from moondeck import Game
from moondeck.authoring import choice, whole_number
from moondeck_agents.agents.loading import Given, Opponents, lineup_for, load, player_for, require_game
from moondeck_agents.engine import MAX_EPISODES, MAX_GAMES, MAX_THREADS, held_out_seeds
from moondeck_agents.evaluation.journal import RESUMING, Journals
from moondeck_agents.evaluation.measures import MAX_MEASURED, measures_of, regret_of
from moondeck_agents.evaluation.play import Games
from moondeck_agents.evaluation.protocol import row_for
from moondeck_agents.evaluation.replays import Recorder
from moondeck_agents.evaluation.result import Scoreboard
from moondeck_agents.match.lineup import Lineup
from moondeck_agents.match.players import Player, fault_in

DEALS_CHECKED = 100  # for a seat that is left empty, before anything is played or written


@dataclass(frozen=True)
class Trial:
    """The fields are the arguments of `evaluate`."""

    game: Game
    episodes: int = 1000
    seed: int = 0
    opponents: Opponents = "heuristic"
    greedy: bool | None = None
    role: str | None = None
    team: bool = False
    protocol: int | None = None
    threads: int = 1
    batch_size: int = 1024
    regret: int = 0
    measures: int | None = None
    usual_measures: int = 0  # what None stands for, unless the agent is a language model

    def checked(self) -> Self:
        """With its role's proper name, and all that its protocol fixes."""
        game = require_game(self.game)
        held_out_seeds(whole_number("episodes", self.episodes, 1, MAX_EPISODES), self.seed)
        whole_number("threads", self.threads, 1, MAX_THREADS)
        whole_number("batch_size", self.batch_size, 1, MAX_GAMES)
        for name in ("regret", "measures"):
            if not isinstance(games := getattr(self, name), bool) and (name, games) != ("measures", None):
                whole_number(f"{name}, as a number of games,", games, 0, MAX_MEASURED)
        if self.measures and not game.engine.spec.measures:
            raise ValueError(f"{game.name} has no measures of its own. Of our games, alien has")
        if self.protocol is None:
            named = self.role is not None and game.num_players > 1
            return replace(self, role=choice("role", self.role, game.role_names)) if named else self
        game, row = row_for(game, self.protocol)
        fixed: dict[str, Any] = {"role": None, "team": False, "episodes": row.episodes, "seed": row.seed}
        for name, value in (fixed := fixed | {"opponents": row.opponents}).items():
            if getattr(self, name) not in (value, getattr(Trial, name)):
                raise ValueError(f"the protocol fixes {name}: leave one of them out")
        return replace(self, game=game, **fixed)

    def player(self, given: Given) -> Player:
        """The agent that is scored. Unless it has several seats or games at once, one instance plays them all."""
        player = player_for(given, self.game, self.seed, self.greedy, side="agent")
        if player.one_by_one and not self.team and player.concurrency <= 1:
            player.build, player.is_shared = lambda _: player.agent, hasattr(player.agent, "reset")
        return player

    def lineup(self, own: Player, opponents: Opponents) -> Lineup:
        game, others = self.game, opponents if self.game.num_players > 1 else {}
        greedy = None if self.protocol and opponents is self.opponents else self.greedy  # a pool plays one way
        lineup = lineup_for(game, others, self.seed + 1, greedy, own=own, role=self.role, team=self.team)
        if game.num_players > 1 and not lineup.is_full:
            seeds = held_out_seeds(DEALS_CHECKED, self.seed)
            roles = np.array([game.new_state(seed).roles() for seed in seeds])
            lineup.seat(roles, np.array(seeds), turns=np.arange(len(seeds)))
        return lineup

    def play(
        self, own: Player, opponents: Opponents, journals: Journals, recorder: Recorder | None = None
    ) -> Scoreboard:
        game, lineup, seeds = self.game, self.lineup(own, opponents), held_out_seeds(self.episodes, self.seed)
        by_default = bool(own.concurrency and game.engine.spec.measures) or self.usual_measures
        measured, regretted = map(self._first, (by_default if self.measures is None else self.measures, self.regret))
        search = load("search", game) if regretted else None  # before the games, in case it cannot be
        board = Scoreboard(game, len(seeds), keeps=max(measured, regretted))
        conditions = game.id, game.options, game.rules_revision, self.role, self.team
        journal = journals.open(lineup.players, conditions, seeds) if lineup.has_models else None
        try:
            Games(lineup, seeds, board, recorder).play(self.batch_size, self.threads, journal)
        except (Exception, SystemExit) as error:
            if recorder and (fault := fault_in(error)):
                recorder.save(fault[1], "stopped", None)
            if journal:
                error.add_note(RESUMING)
            raise
        games = [board.kept[number] for number in range(board.keeps)]
        if measured:
            board.measures = measures_of(game, games[:measured], self.team)
        if search:
            board.regret = regret_of(game, games[:regretted], self.team, search, self.threads)
        return board

    def _first(self, games: int) -> int:
        """True stands for as many as can be measured."""
        return min(MAX_MEASURED if games is True else games, self.episodes)
