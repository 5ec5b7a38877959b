"""The games on which agents are scored, and who else plays in them."""

from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np

from moondeck import Game
from moondeck.authoring import choice, whole_number
from moondeck_agents.agents.loading import Given, Opponents, lineup_for, player_for, require_game
from moondeck_agents.engine import MAX_EPISODES, MAX_GAMES, MAX_THREADS, held_out_seeds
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

    def checked(self) -> Self:
        """With its role's proper name, and all that its protocol fixes."""
        game = require_game(self.game)
        held_out_seeds(whole_number("episodes", self.episodes, 1, MAX_EPISODES), self.seed)
        whole_number("threads", self.threads, 1, MAX_THREADS)
        whole_number("batch_size", self.batch_size, 1, MAX_GAMES)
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
        """The agent that is scored. Unless it has several seats, one instance plays all of its games."""
        player = player_for(given, self.game, self.seed, self.greedy, side="agent")
        if player.one_by_one and not self.team:
            player.build = lambda _: player.agent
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

    def play(self, own: Player, opponents: Opponents, recorder: Recorder | None = None) -> Scoreboard:
        lineup, seeds = self.lineup(own, opponents), held_out_seeds(self.episodes, self.seed)
        board = Scoreboard(self.game, len(seeds))
        try:
            Games(lineup, seeds, board, recorder).play(self.batch_size, self.threads)
        except (Exception, SystemExit) as error:
            if recorder and (fault := fault_in(error)):
                recorder.save(fault[1], "stopped", None)
            raise
        return board
