"""Hidden Alien's balance: heuristics in every seat, with parts of the Good's play switched off, and scripted Aliens."""

import argparse
from collections.abc import Iterator
from enum import IntEnum
from functools import cache
from typing import Any

import numpy as np

import moondeck
from moondeck.authoring import one_of
from moondeck.engine.chance import FOR_AGENT, Generator, below, seed_generator
from moondeck.engine.core import NOBODY, RUNNING, Moves, has
from moondeck.engine.drivers import Drivers
from moondeck.engine.jit.compiler import rule
from moondeck.engine.jit.intrinsics import clear
from moondeck.engine.jit.kernel import Kernel
from moondeck.games.alien.content.sizes import SHUTTLE
from moondeck.games.alien.content.tables import Tables, Team
from moondeck.games.alien.rules.actions import Move
from moondeck.games.alien.rules.questions import decoded
from moondeck.games.alien.rules.state import Question, State
from moondeck_agents.agents.heuristics.alien import best_move
from moondeck_agents.agents.heuristics.alien.mind import Mind, mind_of
from moondeck_agents.apps.cli.common import print_table

SIDES = ("good", "bad", "alien", "nobody", "step_cap")


class Trial(IntEnum):
    HEURISTICS = 0
    GOOD_WITHOUT_SUSPICIONS = 1
    GOOD_WITHOUT_QUARANTINE = 2
    ALIEN_REVEALS_AT_ONCE = 3
    ALIEN_CAMPS_HIDDEN = 4
    ALIEN_CAMPS_REVEALED = 5  # at the shuttle, revealing once that is ready
    ALIEN_ACTS_GOOD = 6
    ALIEN_ACTS_GOOD_AND_INFECTS = 7
    ALIEN_KILLS_WHILE_HIDDEN = 8
    ALIEN_INFECTS_THEN_REVEALS = 9


leaves_the_alien_be = one_of(Trial.HEURISTICS, Trial.GOOD_WITHOUT_SUSPICIONS, Trial.GOOD_WITHOUT_QUARANTINE)


@rule
def urge(s: State, t: Tables, trial: int, move: Move, index: int) -> float:
    """Above 0 for a move that the Alien's script prescribes. Where there is none, it plays as the heuristic does."""
    seat = s.core.player
    here = s.seats[seat].room
    if move == Move.INFECT:
        return 3.0 * (trial != Trial.ALIEN_ACTS_GOOD)
    if s.question != Question.TURN:
        return 1.0 * (trial == Trial.ALIEN_ACTS_GOOD and s.question == Question.CONFERENCE)
    if trial == Trial.ALIEN_REVEALS_AT_ONCE:
        return 4.0 * (move == Move.REVEAL_TEAM)
    if trial == Trial.ALIEN_INFECTS_THEN_REVEALS:
        return 4.0 * (move == Move.REVEAL_TEAM and s.victim != NOBODY)
    if trial == Trial.ALIEN_KILLS_WHILE_HIDDEN:
        return 2.0 if move == Move.REVEAL else 1 / s.seats[index].health if move == Move.ATTACK else 0.0
    if trial == Trial.ALIEN_CAMPS_HIDDEN or trial == Trial.ALIEN_CAMPS_REVEALED:
        if move == Move.GO and t.distance[index][SHUTTLE] < t.distance[here][SHUTTLE]:
            return 2.0
        if move == Move.REVEAL_TEAM:
            return 2.0 * (trial == Trial.ALIEN_CAMPS_REVEALED and s.ready)
        if move == Move.ATTACK and has(s.revealed_alien, seat):
            return 1 + 1 / s.seats[index].health
        return 0.5 if move == Move.PASS else 1.0 * (move == Move.CALL_LAUNCH or move == Move.ATTACK_SMALL)
    return 0.0


@rule
def scripted(s: State, t: Tables, moves: Moves, rng: Generator, trial: int) -> int:
    good = s.seats[s.core.player].role == Team.GOOD
    deduces = not (good and trial == Trial.GOOD_WITHOUT_SUSPICIONS)
    m = mind_of(s, t, s.core.player, deduces, not (good and trial == Trial.GOOD_WITHOUT_QUARANTINE))
    if m.side != Team.ALIEN or leaves_the_alien_be(trial):
        return best_move(s, t, moves, rng, m)
    best, strongest = 0, 0.0
    for k in range(moves.count):
        move, index = decoded(s, t, moves.actions[k])
        strength = urge(s, t, trial, move, index) * (1 + below(rng, 100) / 1e4)
        if strength > strongest:
            best, strongest = moves.actions[k], strength
    if strongest > 0:
        return best
    acting = trial == Trial.ALIEN_ACTS_GOOD or trial == Trial.ALIEN_ACTS_GOOD_AND_INFECTS
    if acting and not has(s.revealed_alien, m.seat) and s.question != Question.CREW:
        action = best_move(s, t, moves, rng, Mind(m.seat, Team.GOOD.value, m.known, 0, 0, True, True))
        return 0 if trial == Trial.ALIEN_ACTS_GOOD and decoded(s, t, action)[0] == Move.INFECT else action
    return best_move(s, t, moves, rng, m)


@cache
def kernel(drivers: Drivers) -> Kernel:
    begin, list_moves, advance = drivers.begin, drivers.list_moves, drivers.advance

    def play(states: Any, tables: Any, moves: Any, rng: Any, reward: Any, seeds: Any, trial: int) -> None:
        for i in range(len(states)):
            s, t = states[i], tables[0]
            clear(s)
            begin(s, t, t, seeds[i])
            seed_generator(rng[0], seeds[i], FOR_AGENT)
            while s.core.end_reason == RUNNING:
                list_moves(s, t, moves[0])
                advance(s, t, scripted(s, t, moves[0], rng[0], trial), reward)

    return drivers.kernel(play)


def endings(players: int, trial: Trial, games: int, seed: int) -> tuple[dict[str, float], float]:
    """The share of each ending, and the mean number of rounds."""
    game = moondeck.load("alien", players=players)
    states, seeds = np.zeros(games, State.dtype), np.array(moondeck.evaluation_seeds(games, seed))
    scratch = (np.zeros(1, Moves.dtype), np.zeros(1, Generator.dtype), np.zeros(players, np.float32))
    kernel(game.engine.drivers).run(states, game.engine.tables, *scratch, seeds, int(trial))
    shares = np.bincount(states["core"]["end_reason"], minlength=len(game.end_reasons)) / games
    return dict(zip(game.end_reasons, shares.tolist(), strict=True)), float(states["round"].mean())


def rows(games: int, seed: int) -> Iterator[list[object]]:
    for trial in Trial:
        for players in range(4, 9) if trial == Trial.HEURISTICS else (4, 5, 8):
            shares, rounds = endings(players, trial, games, seed)
            name = trial.name.lower().replace("_", " ")
            yield [name, players, *(f"{shares[side]:.1%}" for side in SIDES), f"{rounds:.1f}"]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=10_000)
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    print_table(["trial", "players", *SIDES, "rounds"], list(rows(args.games, args.seed)))
