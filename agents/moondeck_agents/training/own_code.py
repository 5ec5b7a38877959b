"""The user's code in a run. Settings, and so files, hold only its names: the code itself must be given each time."""

import os
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from moondeck import Game
from moondeck_agents.agents.base import BuiltInAgent
from moondeck_agents.agents.heuristics import baseline
from moondeck_agents.agents.loading import Opponents, for_every_role, name_of, needs_consent, policy_of, proper_name
from moondeck_agents.agents.outside import checked_agent
from moondeck_agents.match.lineup import Lineup
from moondeck_agents.networks.model_config import NETWORKS
from moondeck_agents.networks.policy_file import Build, network_builder
from moondeck_agents.networks.provenance import arguments_of, digest_of
from moondeck_agents.networks.run_record import Provenance
from moondeck_agents.networks.tensor_file import checksum
from moondeck_agents.training.rewards import RewardFunction
from moondeck_agents.training.settings import Settings
from moondeck_agents.user_code import IMPORT_PATH, imported, name_of_code

AN_OBJECT = "object "  # begins the name of an opponent that was given as one


class OwnCode(NamedTuple):
    network: Build | None = None
    reward: RewardFunction | None = None
    opponents: Opponents | None = None

    def require_all(self, settings: Settings) -> None:
        """Refuse settings that name code which was not given."""
        game, missing = settings.load_game(), dict[str, Any]()
        if settings.network not in NETWORKS and self.network is None:
            missing["network"] = settings.network
        if isinstance(settings.reward, str) and self.reward is None:
            missing["reward"] = settings.reward
        for name in _leaves(settings.opponents) if self.opponents is None else ():
            if name.startswith(AN_OBJECT) or needs_consent(name, game):
                missing["opponents"] = name
        for key, name in missing.items():
            flag = "" if name.startswith(AN_OBJECT) else f", or with --{key} {name}"
            raise ValueError(
                f"the settings have {name} as the {key}. A config's or a run's files never make code run or call a "
                f"server, so name it yourself: with train(..., {key}=...){flag}"
            )

    def opponents_in(self, settings: Settings, game: Game) -> Opponents:
        """As `evaluate` takes them. A file has a seat's number as text."""
        given = settings.opponents if self.opponents is None else self.opponents
        if isinstance(given, Mapping):
            return for_every_role({int(k) if str(k).isdecimal() else k: each for k, each in given.items()}, game)
        return baseline(game) if given is None else given

    def provenance(self, lineup: Lineup | None) -> Provenance:
        players = list(lineup.players.values()) if lineup else []
        policies = {each.name: policy for each in players if (policy := policy_of(each.agent))}
        runs = {name: checksum(each.weights, {}) for name, each in policies.items() if each.config.run}
        outside = [each.agent for each in players if not isinstance(each.agent, BuiltInAgent | None)]
        network, reward = (arguments_of(each) if each else {} for each in (self.network, self.reward))
        digests = sorted({digest_of(each) for each in (self.network, self.reward, outside) if each})
        return Provenance(network=network, reward=reward, opponents=runs, digests=digests)


NO_CODE = OwnCode()


def apart(arguments: Mapping[str, Any]) -> tuple[dict[str, Any], OwnCode]:
    """The settings that a user gave, with names in place of code; and that code."""
    network, reward, opponents = (arguments.get(name) for name in OwnCode._fields)
    flags, code = dict(arguments), OwnCode(opponents=opponents)
    if network is not None and (not isinstance(network, str) or IMPORT_PATH.fullmatch(network.strip())):
        code = code._replace(network=(build := network_builder(network)))
        flags["network"] = name_of_code(build)
    if isinstance(reward, str) and IMPORT_PATH.fullmatch(reward.strip()):
        reward = imported(reward.strip(), "reward")
    if callable(reward):
        code, flags["reward"] = code._replace(reward=reward), name_of_code(reward)
    if opponents is not None:
        flags["opponents"] = _named(opponents)
    return flags, code


def _named(given: Any) -> Any:
    if isinstance(given, Mapping):
        return {str(key): _named(each) for key, each in given.items()}
    if isinstance(given, list | tuple):
        return [_named(each) for each in given]
    return proper_name(given) if isinstance(given, str | os.PathLike) else AN_OBJECT + name_of(checked_agent(given))


def _leaves(given: Any) -> Iterator[str]:
    if isinstance(given, dict | list):
        for each in given.values() if isinstance(given, dict) else given:
            yield from _leaves(each)
    elif given is not None:
        yield given
