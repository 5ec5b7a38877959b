"""Scoring agents on held-out seeds: the games, the statistics, the protocol, and the files that record them."""

import os

from moondeck import Game
from moondeck_agents.agents.loading import Given, Opponents, name_of, policy_of
from moondeck_agents.evaluation.journal import Journals
from moondeck_agents.evaluation.result import Result
from moondeck_agents.evaluation.trial import Trial


def evaluate(
    agent: Given,
    game: Game,
    episodes: int = 1000,
    seed: int = 0,
    opponents: Opponents = "heuristic",
    *,
    greedy: bool | None = None,
    role: str | None = None,
    team: bool = False,
    protocol: int | None = None,
    threads: int = 1,
    batch_size: int = 1024,
    regret: int = 0,
    measures: int | None = None,
    journal: str | os.PathLike[str] | None = None,
) -> Result:
    """Score an agent on the held-out games `moondeck.evaluation_seeds(episodes, seed)`, which training never deals.

    With several players, game number k has the agent in seat k modulo the player count. An exception that the agent
    raises is passed on, with a note of the seed and the move.

    Args:
        agent: An object with `act_many(views)` or `act(state)`, or a name that `load` takes.
        game: From `moondeck.load`.
        episodes: How many games to play.
        seed: Which held-out games they are. It also seeds the agents that are given by name.
        opponents: Who has the other seats: an agent or its name; a list of those, from which each seat of each game is
            drawn; or a dict of either, by role or by seat. A solo game ignores it.
        greedy: As in `load`, for the agent and the opponents where they are given by name.
        role: One of `game.role_names`. The agent then takes only seats with that role, each in turn.
        team: It also takes all the other seats of its seat's role. A game still counts once, as that seat's result.
        protocol: 1 or 2. That benchmark protocol sets the game's options, the episodes, the seed and the line-up.
        threads: How many share the games, and our agents' work.
        batch_size: How many games a thread plays at once. Results depend on neither of these two.
        regret: In how many of the first games to set each of its moves against that of `search`. True is all.
        measures: In how many to take the game's own measures, such as lies. Default: all for a language model, else 0.
        journal: A file that keeps every reply of a language model, and from which the same games resume. Default: for
            `llm:` agents a private one, until the evaluation has finished.

    Example:
        >>> result = moondeck_agents.evaluate("heuristic", game, episodes=20)
        >>> result.episodes, result.win_rate == result.wins / 20
        (20, True)
    """
    how = threads, batch_size, regret, measures
    trial = Trial(game, episodes, seed, opponents, greedy, role, team, protocol, *how).checked()
    player = trial.player(agent)
    with Journals(journal) as journals:
        return trial.play(player, trial.opponents, journals).result(name_of(agent), policy_of(player.agent))
