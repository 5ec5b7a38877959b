"""Whole games, held against a plain reading of the rules over lists of card names."""

import itertools

import pytest

import moondeck
import moondeck_agents
from tests.play import walk

RANKS = ["A", *map(str, range(2, 11)), "J", "Q", "K"]
RULES = [{"empty_column": empty, "colony_return": back} for empty in ("king", "any") for back in (False, True)]


def rank(card):
    return RANKS.index(card[:-1])


def position_of(state):
    whole = state.to_dict()
    buried = tuple((column["region"], *column["terrain"]) if column["region"] else () for column in whole["columns"])
    runs = tuple(tuple(column["run"]) for column in whole["columns"])
    return (
        buried,
        runs,
        frozenset(whole["fleet"] + whole["discards"]),
        frozenset(itertools.chain(*whole["colonies"].values())),
    )


def moves_from(position, empty_column, colony_return):
    """Each legal move with an open fleet, and the position after it."""
    buried, runs, fleet, built = position
    heights = {suit: sum(card[-1] == suit for card in built) for suit in "SCHD"}
    pieces = [((card,), None) for card in fleet] + [(run[k:], c) for c, run in enumerate(runs) for k in range(len(run))]
    pieces += [((card,), None) for card in built if colony_return and rank(card) == heights[card[-1]] - 1]
    for piece, source in pieces:
        card, under, left = piece[0], list(buried), list(runs)
        if source is not None:
            left[source] = runs[source][: -len(piece)]
            if not left[source] and under[source]:
                left[source], under[source] = under[source][-1:], under[source][:-1]
        if len(piece) == 1 and rank(card) == heights[card[-1]]:
            yield f"{card} to colony", (tuple(under), tuple(left), fleet - {card}, built | {card})
        for c, run in enumerate(runs):
            if run:
                fits = rank(run[-1]) == rank(card) + 1 and (run[-1][-1] in "HD") != (card[-1] in "HD")
            else:
                fits = (empty_column == "any" or card[0] == "K") and (source is None or bool(left[source]))
            if fits:
                after = (*left[:c], run + piece, *left[c + 1 :])
                yield f"{card} to column {c + 1}", (tuple(under), after, fleet - {card}, built - {card})


def can_progress(start, **rules):
    """Whether any sequence of moves plays a fleet card, uncovers a buried one, or wins."""
    seen, queue = {start}, [start]
    while queue:
        for _, after in moves_from(queue.pop(), **rules):
            if (after[0], after[2]) != (start[0], start[2]) or len(after[3]) == 52:
                return True
            if after not in seen:
                seen.add(after)
                queue.append(after)
    return False


@pytest.mark.parametrize("rules", RULES, ids=str)
def test_legal_moves_their_results_and_lost_games(rules):
    game, dead_ends = moondeck.load("solitaire", max_steps=150, **rules), 0
    for seed in range(60):
        moves = {}
        for state in walk(game, seed, moondeck_agents.load("heuristic", game) if seed % 2 else None):
            position = position_of(state)
            assert not state.history or position == moves[state.action_name(state.history[-1])]
            moves = dict(moves_from(position, **rules))
            assert state.is_terminal or set(moves) == set(map(state.action_name, state.legal_actions()))
        ending = game.end_reasons[state.end_reason]
        assert (ending == "won") == (len(position[3]) == 52)
        assert ending == "won" or (ending == "no_moves") == (not moves)
        if ending == "dead_end":
            dead_ends += 1
            assert not can_progress(position, **rules)
    assert dead_ends > 5


def test_both_fleet_modes_reach_the_same_positions():
    games = [moondeck.load("solitaire", fleet=fleet) for fleet in ("open", "draw")]
    for seed in range(30):
        shown, drawn = ([*walk(game, seed, moondeck_agents.load("heuristic", game))][-1] for game in games)
        assert position_of(shown) == position_of(drawn) and shown.returns() == drawn.returns()
