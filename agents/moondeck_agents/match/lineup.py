"""Who sits where."""

import os
from collections.abc import Callable, Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from moondeck import Game
from moondeck.authoring import NOBODY, choice, folded, whole_number
from moondeck_agents.engine import flag
from moondeck_agents.match.kernels import CALLER, draw_kernel
from moondeck_agents.match.players import Player, outside_seed

MAX_LISTED = 64  # in a list, and different agents in all
MAX_DEALS = 1000  # in a row that are of no use, before a line-up is given up


class Lineup:
    """`given` is an agent, None for the caller, a list to draw from for each seat, or a dict of those by role or seat.

    `own` is the agent that is scored or trained. It takes one seat of each game, which has `role` if one is given, or
    with `team` all the seats of that one's role.
    """

    def __init__(
        self,
        game: Game,
        given: Any,
        load: Callable[[Any], Player],
        own: Player | None = None,
        role: str | None = None,
        team: bool = False,
    ) -> None:
        self.game, self.team, self.players = game, flag("team", team), {CALLER: Player("the caller", index=CALLER)}
        if game.num_players == 1 and (role is not None or team):
            raise ValueError(f"{game.name} has one player, and so no roles or teams")
        self.role = None if role is None else choice("role", role, game.role_names)
        self.own = self._added(own) if own else None
        self._listed = np.full((game.num_players, len(game.role_names), MAX_LISTED), NOBODY, np.int8)
        self._counts, known = np.ones(self._listed.shape[:2], np.int64), dict[object, int]()
        entries = given if isinstance(given, Mapping) else dict.fromkeys(game.role_names, given)
        if len(roles := [folded(key) for key in entries if isinstance(key, str)]) > len(set(roles)):
            raise ValueError(f"the line-up names the role {max(roles, key=roles.count)!r} twice")
        for key in sorted(entries, key=lambda key: not isinstance(key, str)):  # a seat's entry overrides its role's
            where, listed = self._where(key), entries[key] if isinstance(entries[key], list | tuple) else [entries[key]]
            self._counts[where] = whole_number("the length of a list of agents", len(listed), 1, MAX_LISTED)
            for k, each in enumerate(listed):
                if each is None and own:
                    raise ValueError("None stands for the caller's seats in a Match, and is no opponent")
                if (name := each if isinstance(each, str | os.PathLike) else id(each)) not in known:
                    known[name] = CALLER if each is None else self._added(load(each))
                self._listed[(*where, k)] = known[name]

    @property
    def has_caller(self) -> bool:
        return self.own == CALLER or bool((self._listed == CALLER).any())

    @property
    def has_models(self) -> bool:
        """Language models."""
        return any(player.concurrency for player in self.players.values())

    @property
    def is_full(self) -> bool:
        """Else it depends on the deals whether a seat is left empty."""
        return bool((self._listed[:, :, 0] != NOBODY).all())

    def seat(
        self, roles: NDArray[np.int64], seeds: NDArray[np.int64], turns: Any = None, movers: Any = None
    ) -> tuple[NDArray[np.int8], NDArray[np.intp]]:
        """For games just dealt: each seat's agent index, and `own`'s seat, or NOBODY where none has its role.

        Of the seats that will do, it takes that of `movers`, else the one that `turns` counts to, else a random one.
        """
        games, seats = np.arange(len(roles)), np.arange(self.game.num_players)
        draws, own = np.empty((len(roles), 1 + len(seats)), np.int64), np.zeros(len(roles), np.intp)
        draw_kernel(self.game.engine.drivers).run(seeds, draws)
        seating = self._listed[seats, roles, draws[:, 1:] % self._counts[seats, roles]]
        if self.own is not None:
            fit = roles >= 0 if self.role is None else roles == self.game.role_names.index(self.role)
            turns = (draws[:, 0] if turns is None else turns) % np.maximum(fit.sum(1), 1)
            own = (fit.cumsum(1) > turns[:, None]).argmax(1)
            own = own if movers is None else np.where(fit[games, movers], movers, own)
            seating[roles == roles[games, own, None] if self.team else seats == own[:, None]] = self.own
            own[~fit.any(1)] = NOBODY
        for game, seat in np.argwhere((seating == NOBODY) & (own != NOBODY)[:, None])[:1]:
            role = self.game.role_names[roles[game, seat]]
            raise ValueError(f"the line-up leaves a seat empty: it has no agent for the role {role!r}, in seat {seat}")
        return seating, own

    def reseed(self, seed: int) -> None:
        """An outside agent can only be seeded by building it anew. The referee does so for one that has only `act`."""
        for player in self.players.values():
            if player.build and not (player.grain or player.one_by_one):
                player.agent = player.build(outside_seed(seed, 0))

    def failure(self, chosen_state: bool = False) -> ValueError:
        who = "the learner" if self.role is None else f"a seat with the role {self.role!r}"
        if chosen_state:
            return ValueError(f"{who} gets no move in the game that follows from this state")
        return ValueError(f"{who} got no move in {MAX_DEALS:,} deals of {self.game!r}: check those options")

    def _where(self, key: object) -> tuple[int | slice, int | slice]:
        if isinstance(key, str):
            return slice(None), self.game.role_names.index(choice("role", key, self.game.role_names))
        return whole_number("a seat of the line-up", key, 0, self.game.num_players - 1), slice(None)

    def _added(self, player: Player) -> int:
        for index, other in self.players.items():
            if (
                other.agent is player.agent is not None and not player.one_by_one
            ):  # its memory is one, so its slots must be
                return index
        index = max(self.players) + 1 if player.index is None else player.index
        self.players[whole_number("the number of agents", index, -2, MAX_LISTED + 1)] = player
        return index
