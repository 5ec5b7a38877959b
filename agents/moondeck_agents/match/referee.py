"""The game-by-game runner. It alone can serve an agent that has only `act`, and plays the same games as the other."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from moondeck import State
from moondeck_agents.match.kernels import HEURISTIC, noise_at
from moondeck_agents.match.memory import Numbering
from moondeck_agents.match.players import Place, Player, outside_seed
from moondeck_agents.match.views import Slots, Views, positions_of


class Referee:
    """An agent that has only `act` has an instance for each seat, and is handed resampled states."""

    def __init__(
        self, players: Mapping[int, Player], num_slots: int, first_slot: int = 0, numbering: Numbering | None = None
    ) -> None:
        """Referees whose games run side by side share a `numbering`, and each has its own slots."""
        self.players, self.num_slots = players, num_slots
        self._first_slot, self._numbering = first_slot, numbering or Numbering()
        self._instances: dict[int, list[Any]] = {}

    def begin(self, state: State, seed: int, seating: list[int], afresh: bool) -> None:
        """`afresh` builds those instances anew, which is the only way to seed them."""
        self.seed, self.seating, self._asked = seed, seating, set[int]()
        self.names = [self.players[index].name for index in seating]
        for index, player in self.players.items():
            if player.build and index == HEURISTIC:
                self._heuristic = player.build(seed)
            elif player.build and player.one_by_one and (afresh or index not in self._instances):
                self._instances[index] = [player.build(outside_seed(seed, 1 + k)) for k in range(len(seating))]
        for seat, index in enumerate(seating):
            if index in self._instances and hasattr(agent := self._instances[index][seat], "reset"):
                try:
                    agent.reset(seat)
                except (Exception, SystemExit) as error:
                    self.players[index].blame(error, agent, Place(seed, 0, seat, state.history, self.names))
                    raise

    def instance(self, seat: int) -> Any:
        """The agent in this seat, if it has only `act`."""
        return self._instances[index][seat] if (index := self.seating[seat]) in self._instances else None

    def place(self, state: State) -> Place:
        return Place(self.seed, state._core.steps + 1, state.player, state.history, self.names)

    def move(self, state: State) -> None:
        """Play the move of the agent whose turn it is."""
        seat, steps = state.player, state._core.steps
        index, place = self.seating[seat], self.place(state)
        if index in self._instances:
            agent, shown = self._instances[index][seat], state.resample(seat, place.resample_seed)
            try:
                state.apply(agent.act(shown))
            except (Exception, SystemExit) as error:
                self.players[index].blame(error, agent, place)
                raise
        elif len(legal := state.legal_actions()) == 1:
            state.apply(legal[0])
        elif index == HEURISTIC:
            state.apply(self._heuristic.act(state))
        else:
            noise, is_first = np.array([noise_at(self.seed, steps)]), np.array([seat not in self._asked])
            slots = Slots(np.array([self._first_slot + seat]), self.num_slots, is_first, self._numbering)
            views = Views(positions_of(state), noise, slots)
            state.apply(self.players[index].ask(views, lambda _: place)[0])
            self._asked.add(seat)
