"""Agents by name."""

import os
import re
from pathlib import Path

from moondeck import Game
from moondeck.authoring import brief, folded
from moondeck_agents.agents import pretrained
from moondeck_agents.agents.base import Agent, BatchAgent, RandomAgent
from moondeck_agents.agents.heuristics import HeuristicAgent, has_heuristic
from moondeck_agents.agents.learned import LearnedAgent
from moondeck_agents.agents.outside import imported_agent
from moondeck_agents.agents.search import SearchAgent
from moondeck_agents.agents.search.settings import SearchSettings, search_settings
from moondeck_agents.engine import FOR_AGENT, advice, derived_seed
from moondeck_agents.networks.policy import Policy

Name = str | os.PathLike[str]
BUILT_IN = (RandomAgent.name, HeuristicAgent.name, pretrained.NAME, SearchAgent.name)
_CLASS_PATH = re.compile(r"[^\W\d][\w.]*:[^\W\d]\w*")


def load(name: Name, game: Game, seed: int | None = 0, *, greedy: bool | None = None) -> Agent:
    """Build an agent by name.

    Ours have `act(state)` and `act_batch(batch)`. Trained ones also have `probabilities(state)` and `beliefs(state)`.

    Args:
        name: "random", "heuristic", "pretrained", "search" or "search:rollouts=200", a run's folder, or "module:Class",
            which is built as `Class(game, seed=seed)`.
        game: The game that it plays, from `moondeck.load`.
        seed: For the agent's own random choices, or None for a fresh one.
        greedy: Whether a trained policy takes its likeliest move, or samples. Default: greedy in solo games only.

    Example:
        >>> agent = moondeck_agents.load("pretrained", game)
        >>> len(agent.probabilities(state)) == len(state.legal_actions())
        True
        >>> state.apply(agent.act(state))
        >>> agent.act_batch(game.batch(4, seed=1)).shape
        (4,)
    """
    return _load(name, game, seed, seed, greedy)


def load_for_evaluation(name: Name, game: Game, seed: int, greedy: bool | None) -> Agent:
    """`seed` names the deals, so an outside agent gets a hash of it, short enough for any library's generator."""
    return _load(name, game, seed, derived_seed(seed, 0, FOR_AGENT) % 2**31, greedy)


def _load(name: Name, game: Game, seed: int | None, outside_seed: int | None, greedy: bool | None) -> Agent:
    require_game(game)
    if not isinstance(name, str | os.PathLike):
        raise ValueError(f"an agent is named by text or a path, not {brief(name)}")
    if (options := _search_options(name)) is not None:
        agent: BatchAgent | None = _search(search_settings(options, game), game, seed)
    else:
        agent = _plain_agent(name, game, seed, greedy)
    if agent:
        agent.name = proper_name(name)
        return agent
    if _CLASS_PATH.fullmatch(str(name)):
        return imported_agent(str(name), game, outside_seed)
    raise ValueError(f"unknown agent {brief(str(name))}. {advice(name, BUILT_IN)}, a run's folder, or module:Class")


def policy_of(agent: Agent) -> Policy | None:
    """The trained policy that an agent plays, or searches with."""
    guide = agent.guide if isinstance(agent, SearchAgent) else agent
    return guide.policy if isinstance(guide, LearnedAgent) else None


def proper_name(name: Name) -> str:
    return folded(name) if isinstance(name, str) and folded(name) in BUILT_IN else str(name)


def policy_folder(name: Name, game: Game) -> Path | None:
    """Where the trained policy of this name is kept, if it names one."""
    if isinstance(name, str) and folded(name) in BUILT_IN:
        return pretrained.pretrained_folder(game) if folded(name) == pretrained.NAME else None
    return Path(name) if os.path.isdir(name) else None  # noqa: PTH112 (Path.is_dir raises on an overlong name)


def _search(settings: SearchSettings, game: Game, seed: int | None) -> SearchAgent:
    kind, searched = SearchAgent, game
    if game.name == "solitaire" and game.options["fleet"] == "draw" and proper_name(settings.policy) in BUILT_IN:
        from moondeck_agents.agents.open_fleet import TurningSearch, open_game  # it imports the game

        kind, searched = TurningSearch, open_game(game)
    guide = _plain_agent(settings.policy, searched, seed, greedy=True)
    if not guide or (isinstance(guide, RandomAgent) and has_heuristic(game.engine.spec)):
        hint = advice(settings.policy, (HeuristicAgent.name, pretrained.NAME))
        raise ValueError(f"search cannot use the policy {brief(settings.policy)}. {hint}, or a run's folder")
    return kind(guide, game, seed, settings)


def _plain_agent(name: Name, game: Game, seed: int | None, greedy: bool | None) -> BatchAgent | None:
    if folder := policy_folder(name, game):
        player: type[LearnedAgent] = LearnedAgent
        if game.name == "solitaire" and isinstance(name, str) and folded(name) == pretrained.NAME:
            from moondeck_agents.agents.open_fleet import PretrainedSolitaire  # it imports the game

            player = PretrainedSolitaire
        return player(str(name), Policy.read(folder, game), game, seed, greedy)
    kind = {RandomAgent.name: RandomAgent, HeuristicAgent.name: HeuristicAgent}.get(proper_name(name))
    return kind(game, seed) if kind and isinstance(name, str) else None


def _search_options(name: Name) -> str | None:
    """None for any other agent, even a class in a user's module that is called `search`."""
    first, _, rest = str(name).partition(":")
    if not isinstance(name, str) or folded(first) != SearchAgent.name:
        return None
    return None if _CLASS_PATH.fullmatch(name) and folded(rest) not in SearchSettings.model_fields else rest


def require_game(game: object) -> None:
    if not isinstance(game, Game):
        raise ValueError(f"expected a game from moondeck.load, not {brief(game)}")
