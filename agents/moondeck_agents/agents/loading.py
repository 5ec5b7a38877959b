"""Agents by name, and line-ups of them."""

import os
from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from moondeck import Game
from moondeck.authoring import Checked, brief, choice, folded
from moondeck_agents.agents import pretrained
from moondeck_agents.agents.base import Agent, BatchedAgent, BuiltInAgent, RandomAgent
from moondeck_agents.agents.heuristics import HeuristicAgent, has_heuristic
from moondeck_agents.agents.language import endpoint
from moondeck_agents.agents.language.agent import LanguageModelAgent
from moondeck_agents.agents.learned import LearnedAgent
from moondeck_agents.agents.outside import checked_agent, copied, for_one_seat, imported_agent
from moondeck_agents.agents.rollouts import Rollouts
from moondeck_agents.agents.search import SearchAgent
from moondeck_agents.agents.search.settings import SearchSettings, search_settings
from moondeck_agents.engine import advice
from moondeck_agents.match.lineup import Lineup
from moondeck_agents.match.players import Player, outside_seed
from moondeck_agents.networks.policy import Policy
from moondeck_agents.networks.policy_file import Build, read_policy, supplied
from moondeck_agents.user_code import IMPORT_PATH

Name = str | os.PathLike[str]
Given = Agent | BatchedAgent | Name
Opponents = Given | Sequence[Given | None] | Mapping[Any, Given | Sequence[Given | None] | None]
OTHER_ROLES = "*"  # in a line-up from a command line
BUILT_IN = (RandomAgent.name, HeuristicAgent.name, *pretrained.NAMES, SearchAgent.name)
_SETTINGS: dict[str, type[Checked]] = {SearchAgent.name: SearchSettings, endpoint.NAME: endpoint.EndpointSettings}


def load(
    name: Name,
    game: Game,
    seed: int | None = 0,
    *,
    greedy: bool | None = None,
    policy: BatchedAgent | None = None,
    opponents: BatchedAgent | None = None,
    network: Build | str | None = None,
) -> Any:
    """Build an agent by name.

    Ours have `act(state)`, `act_batch(batch)` and `act_many(views)`. Trained ones and searches also have
    `analyse(states)`, and trained ones `probabilities(state)`, `beliefs(state)` and their torch `network`.

    Args:
        name: "random", "heuristic", "pretrained", "search" or "search:rollouts=200", "llm:model=NAME,url=URL", a run's
            folder, or "module:Class", which is built as `Class(game, seed=seed)`.
        game: The game that it plays, from `moondeck.load`.
        seed: For the agent's own random choices, or None for a fresh one.
        greedy: Whether a trained policy takes its likeliest move, or samples. Default: greedy in solo games only.
        policy, opponents: For a search, objects with `act_many` in place of the options of these names. It plays
            copies of them as they are now.
        network: For a run that trained a network of your own, or a search with one: the same as `train` was given.

    Example:
        >>> agent = moondeck_agents.load("pretrained", game)
        >>> len(agent.probabilities(state)) == len(state.legal_actions())
        True
        >>> state.apply(agent.act(state))
        >>> agent.act_batch(game.batch(4, seed=1)).shape
        (4,)
    """
    given = {key: each for key, each in {"policy": policy, "opponents": opponents}.items() if each is not None}
    options = _options_of(SearchAgent.name, name)
    if given and (options is None or any(f"{key}=" in folded(options).replace(" ", "") for key in given)):
        raise ValueError(
            f"{' and '.join(given)} can be given only to a search whose name does not set it, not {name!r}"
        )
    with supplied(network):
        if not given or options is None:
            return _load(name, game, seed, seed, greedy)
        agent = _search(search_settings(options, require_game(game)), game, seed, seed, given)
    agent.name = f"{proper_name(name)} with {', '.join(map(name_of, given.values()))}"
    return agent


def player_for(given: Given, game: Game, seed: int, greedy: bool | None = None, side: str = "opponent") -> Player:
    """A named agent is built anew, so that no result depends on what was played before it.

    One of ours draws from each game's own noise, and needs no seed. An outside one gets a hash of `seed`.
    """
    named = isinstance(given, str | os.PathLike)
    agent = _load(given, game, 0, outside_seed(seed, 0), greedy) if named else checked_agent(given)  # type: ignore[arg-type]
    if isinstance(agent, BuiltInAgent):
        game.engine.require_same_rules(agent.game.engine, f"the {side}")
    player = agent.player() if isinstance(agent, BuiltInAgent) else Player(name_of(given), agent)
    if isinstance(agent, LanguageModelAgent):
        game.engine.require_same_rules(agent.game.engine, f"the {side}")
        player.concurrency = agent._model.concurrency
        named = named and _options_of(endpoint.NAME, given) is None  # its copies share a client and a limit
    if not player.grain and (named or player.one_by_one):
        player.build = partial(load, given, game, greedy=greedy) if named else partial(for_one_seat, agent)  # type: ignore[arg-type]
    player.side = side
    return player


def lineup_for(game: Game, given: Opponents | None, seed: int, greedy: bool | None = None, **own: Any) -> Lineup:
    """`own` is as `Lineup` takes it. The game's `fields` are the caller's, so the agents are built without them."""
    theirs = game
    if not require_game(game).shown.is_whole:
        theirs = Game(game.engine, game.id, game.adapter_options.model_copy(update={"fields": None}))
    return Lineup(game, given, partial(player_for, game=theirs, seed=seed, greedy=greedy), **own)


def for_every_role(lineup: Opponents, game: Game) -> Opponents:
    """With its roles' proper names, and OTHER_ROLES spelled out."""
    if not isinstance(lineup, Mapping):
        return lineup
    rest = dict.fromkeys(game.role_names, lineup[OTHER_ROLES]) if OTHER_ROLES in lineup else {}
    given = {key: each for key, each in lineup.items() if key != OTHER_ROLES}
    return rest | {choice("role", k, game.role_names) if isinstance(k, str) else k: each for k, each in given.items()}


def name_of(given: Any) -> Any:
    """Of an agent, or in the same shape those of a list or a dict of them."""
    if isinstance(given, Mapping):
        return {folded(key) if isinstance(key, str) else str(key): name_of(each) for key, each in given.items()}
    if isinstance(given, list | tuple):
        return [name_of(each) for each in given]
    if isinstance(given, str | os.PathLike):
        return proper_name(given)
    return str(getattr(given, "name", type(given).__name__))


def _load(name: Name, game: Game, seed: int | None, class_seed: int | None, greedy: bool | None) -> Any:
    require_game(game)
    if not isinstance(name, str | os.PathLike):
        raise ValueError(f"an agent is named by text or a path, not {brief(name)}")
    if (options := _options_of(SearchAgent.name, name)) is not None:
        agent: Any = _search(search_settings(options, game), game, seed, class_seed, {})
    elif (options := _options_of(endpoint.NAME, name)) is not None:
        agent = endpoint.endpoint_agent(options, game, class_seed)
    else:
        agent = _plain_agent(name, game, seed, greedy)
    if agent:
        agent.name = proper_name(name)
        return agent
    if IMPORT_PATH.fullmatch(str(name)):
        return imported_agent(str(name), game, class_seed)
    hint = advice(name, BUILT_IN)
    raise ValueError(
        f"unknown agent {brief(str(name))}. {hint}, llm:model=NAME,url=URL, a run's folder, or module:Class"
    )


def policy_of(agent: object) -> Policy | None:
    """The trained policy that an agent plays, or searches with."""
    guide = agent.guide if isinstance(agent, SearchAgent) else agent
    return guide.policy if isinstance(guide, LearnedAgent) else None


def needs_consent(name: str, game: Game) -> bool:
    """Whether an agent of this name would import a module that it names, or send a key to an address that it names."""
    if _options_of(endpoint.NAME, name) is not None:
        return True
    if (options := _options_of(SearchAgent.name, name)) is None:
        return bool(IMPORT_PATH.fullmatch(name)) and not policy_folder(name, game)
    settings, usual = search_settings(options, game), search_settings("", game)
    named = {settings.policy, settings.opponents} - {usual.policy, usual.opponents}
    return any(IMPORT_PATH.fullmatch(each) and not policy_folder(each, game) for each in named)


def proper_name(name: Name) -> str:
    return folded(name) if isinstance(name, str) and folded(name) in (*BUILT_IN, *pretrained.POOL_NAMES) else str(name)


def policy_folder(name: Name, game: Game) -> Path | None:
    """Where the trained policy of this name is kept, if it names one."""
    if isinstance(name, str) and folded(name) in (*pretrained.NAMES, *pretrained.POOL_NAMES):
        return pretrained.pretrained_folder(game, folded(name))
    if isinstance(name, str) and folded(name) in BUILT_IN:
        return None
    return Path(name) if os.path.isdir(name) else None  # noqa: PTH112 (Path.is_dir raises on an overlong name)


def _search(
    settings: SearchSettings, game: Game, seed: int | None, class_seed: int | None, objects: Mapping[str, Any]
) -> SearchAgent:
    policy, opponents = (objects.get(key, getattr(settings, key)) for key in ("policy", "opponents"))

    def plain(of: Game) -> SearchAgent:
        guide = _in_rollouts("policy", policy, of, class_seed)
        own = others = guide if guide.grain else _in_rollouts("policy", policy, of, class_seed)  # two memories
        if not (isinstance(opponents, str) and folded(opponents) == "policy"):
            named = _in_rollouts("opponents", opponents, of, class_seed)
            others = named if of.num_players > 1 else own
        return SearchAgent(guide, Rollouts(of, own, others, policy_of(own.agent), settings.depth), of, seed, settings)

    ours = isinstance(policy, str) and proper_name(policy) in BUILT_IN
    if game.name == "solitaire" and game.options["fleet"] == "draw" and ours:
        from moondeck_agents.agents.open_fleet import TurningSearch, open_game  # it imports the game

        return TurningSearch(plain(open_game(game)), plain(game), seed)
    return plain(game)


def _in_rollouts(option: str, given: Any, game: Game, seed: int | None) -> Player:
    if not isinstance(given, str | os.PathLike):
        player = player_for(given if isinstance(given, BuiltInAgent) else copied(given), game, 0, side=option)
    elif (agent := _plain_agent(given, game, 0, greedy=option == "policy" or None)) and not (
        option == "policy" and isinstance(agent, RandomAgent) and has_heuristic(game.engine.spec)
    ):
        player = agent.player()
    elif IMPORT_PATH.fullmatch(str(given)) and _options_of(SearchAgent.name, given) is None:
        player = Player(str(given), imported_agent(str(given), game, seed))
    else:
        names = [HeuristicAgent.name, pretrained.NAME, *[RandomAgent.name, "policy"] * (option == "opponents")]
        hint = advice(given, names)
        raise ValueError(f"search cannot use the {option} {brief(given)}. {hint}, a run's folder, or module:Class")
    if player.one_by_one:
        raise ValueError(f"search plays many roll-outs at once, so its {option} {player.name} needs a method act_many")
    return player


def _plain_agent(name: Name, game: Game, seed: int | None, greedy: bool | None) -> BuiltInAgent | None:
    if folder := policy_folder(name, game):
        player: type[LearnedAgent] = LearnedAgent
        if game.name == "solitaire" and isinstance(name, str) and folded(name) in pretrained.NAMES:
            from moondeck_agents.agents.open_fleet import PretrainedSolitaire  # it imports the game

            player = PretrainedSolitaire
        return player(str(name), read_policy(folder, game), game, seed, greedy)
    kind = {RandomAgent.name: RandomAgent, HeuristicAgent.name: HeuristicAgent}.get(proper_name(name))
    return kind(game, seed) if kind and isinstance(name, str) else None


def _options_of(kind: str, name: object) -> str | None:
    """What follows "search:" or "llm:". None for any other agent, even a class in a user's module of that name."""
    first, _, rest = str(name).partition(":")
    if not isinstance(name, str) or folded(first) != kind:
        return None
    return None if IMPORT_PATH.fullmatch(name) and folded(rest) not in _SETTINGS[kind].model_fields else rest


def require_game(game: object) -> Game:
    if not isinstance(game, Game):
        raise ValueError(f"expected a game from moondeck.load, not {brief(game)}")
    return game
