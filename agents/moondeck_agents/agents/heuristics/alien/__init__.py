"""Hidden Alien by rules of thumb, for every role, from the seat's own view.

The Good keep suspicions by Bayes' rule, spend their tests where they doubt most, tell the truth, and name the safest
crew. The Bad and the Alien do the same work, lie about what they have seen, and reveal when hiding no longer pays.
"""

from moondeck.authoring import Generator, Moves, below, has, rule
from moondeck.games.alien.content.tables import Tables
from moondeck.games.alien.rules.questions import decoded
from moondeck.games.alien.rules.state import Question, State
from moondeck_agents.agents.heuristics.alien.answers import answer_score
from moondeck_agents.agents.heuristics.alien.human import human_score
from moondeck_agents.agents.heuristics.alien.mind import Mind, mind_of
from moondeck_agents.agents.heuristics.alien.plan import goal_of
from moondeck_agents.agents.heuristics.alien.revealed_alien import alien_score

NOISE = 0.05  # breaks ties, so that no seat number is favoured


@rule
def best_move(s: State, t: Tables, moves: Moves, rng: Generator, m: Mind) -> int:
    revealed = has(s.revealed_alien, m.seat)
    goal = goal_of(s, t, m) if s.question == Question.TURN and not revealed else 0
    best, best_score = 0, -1e9
    for k in range(moves.count):
        move, index = decoded(s, t, moves.actions[k])
        if s.question != Question.TURN:
            score = answer_score(s, t, m, move, index)
        elif revealed:
            score = alien_score(s, t, m, move, index)
        else:
            score = human_score(s, t, m, goal, move, index)
        score += NOISE * below(rng, 1000) / 1000
        if score > best_score:
            best, best_score = moves.actions[k], score
    return best


@rule
def choose(s: State, t: Tables, moves: Moves, rng: Generator) -> int:
    if moves.count == 1:
        return moves.actions[0]
    return best_move(s, t, moves, rng, mind_of(s, t, s.core.player, True, True))
