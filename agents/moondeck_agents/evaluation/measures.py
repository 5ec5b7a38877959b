"""What only an engine can tell of finished games: the game's own measures, and each move's regret."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any

import numpy as np
from numpy.typing import NDArray

from moondeck import Game, State
from moondeck_agents.agents.search import SearchAgent
from moondeck_agents.evaluation.intervals import mean_over_games, share_over_games
from moondeck_agents.evaluation.result import Played

MAX_MEASURED = 100_000  # games
POSITIONS_AT_ONCE = 256


def _own_seats(roles: list[int], played: Played, team: bool) -> list[int]:
    return [seat for seat, role in enumerate(roles) if seat == played.seat or (team and role == roles[played.seat])]


def _walk(state: State, actions: Sequence[int]) -> Iterator[int]:
    for action in actions:
        yield action
        state.apply(action)


def measures_of(game: Game, games: Sequence[Played], team: bool) -> dict[str, Any]:
    """`by_game` has the moves, counted from 1 as in a replay, at which each measure held for the agent."""
    spec, names = game.engine.spec, list(game.engine.spec.measures)
    assert spec.judge
    counts = np.zeros((2, len(game.role_names), len(names), 2, len(games)), np.int32)  # others and own; false and true
    by_game = []
    for number, played in enumerate(games):
        state, held = game.new_state(played.seed), defaultdict(set)
        own = _own_seats(roles := state.roles(), played, team)
        for measure, seat, move, holds in spec.judge(state._t, ((state._s, a) for a in _walk(state, played.actions))):
            if measure not in names:
                raise ValueError(
                    f"the judge of {game.name} gave a verdict on {measure!r}, which is not in its measures"
                )
            counts[int(seat in own), roles[seat], names.index(measure), int(bool(holds)), number] += 1
            if holds and seat in own:
                held[measure].add(move + 1)
        by_game.append({"seed": played.seed, "seats": own, "moves": {name: sorted(held[name]) for name in held}})

    def shares(part: NDArray[Any]) -> dict[str, Any]:
        return {name: share_over_games(part[k, 1], part[k].sum(0)) for k, name in enumerate(names)}

    others, own_by_role = ({role: shares(side[k]) for k, role in enumerate(game.role_names)} for side in counts)
    found = {"episodes": len(games), "overall": shares(counts[1].sum(0)), "by_role": own_by_role}
    return found | {"opponents_by_role": others, "by_game": by_game}


def regret_of(game: Game, games: Sequence[Played], team: bool, search: SearchAgent, threads: int) -> dict[str, Any]:
    """Over the agent's moves that had an alternative."""

    def decisions() -> Iterator[tuple[int, int, State, int]]:
        for number, played in enumerate(games):
            state = game.new_state(played.seed)
            own = _own_seats(roles := state.roles(), played, team)
            for action in _walk(state, played.actions):
                if state.player in own and len(state.legal_actions()) > 1:
                    yield number, roles[state.player], state.clone(), int(action)

    waiting, by_move = decisions(), []
    sums = np.zeros((3, len(game.role_names), len(games)))  # moves, regret, and moves that were the search's own
    while part := list(islice(waiting, POSITIONS_AT_ONCE)):
        found = search.regrets([state for _, _, state, _ in part], [action for *_, action in part], threads)
        for (number, role, state, action), (best, regret) in zip(part, found, strict=True):
            sums[:, role, number] += 1, regret, best == action
            where = {"game": number, "seed": state.seed, "move": len(state.history) + 1, "seat": state.player}
            names = {"played": state.action_name(action), "search": state.action_name(best)}
            by_move.append(where | names | {"regret": regret})

    def summary(moves: NDArray[Any], regret: NDArray[Any], same: NDArray[Any]) -> dict[str, Any]:
        agreement = float(same.sum() / moves.sum()) if moves.any() else None
        return {"moves": int(moves.sum()), **mean_over_games(regret, moves), "agreement": agreement}

    roles = {name: summary(*sums[:, k]) for k, name in enumerate(game.role_names) if game.num_players > 1}
    found_in = {"episodes": len(games), "search": search.settings.model_dump()}
    return found_in | summary(*sums.sum(1)) | {"by_role": roles, "by_move": by_move}
