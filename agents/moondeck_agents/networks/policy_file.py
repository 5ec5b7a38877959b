"""Reading a policy from its folder. Its files may name a user's network, but only the user can supply that code."""

import inspect
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path
from typing import Any

from moondeck import Game
from moondeck.authoring import brief
from moondeck_agents import extras
from moondeck_agents.networks.model_config import (
    MODEL_CONFIG,
    NETWORKS,
    WEIGHTS,
    WITHOUT_TORCH,
    ModelConfig,
    read_model_config,
)
from moondeck_agents.networks.policy import DensePolicy, Policy
from moondeck_agents.networks.provenance import arguments_of, other_arguments, require_same_arguments
from moondeck_agents.networks.tensor_file import Arrays, checksum, read_tensors
from moondeck_agents.user_code import IMPORT_PATH, imported, name_of_code, same_code

Build = Callable[[Game], Any]
_SUPPLIED: ContextVar[tuple[Build, ...]] = ContextVar("networks", default=())


def network_builder(given: object) -> Build:
    """What the user gave as a network of their own: a class, a function of the game, or the name of either."""
    if isinstance(given, str) and IMPORT_PATH.fullmatch(given.strip()):
        given = imported(given.strip(), "network", lambda value: inspect.isclass(value) and hasattr(value, "forward"))
    if hasattr(given, "state_dict") and not inspect.isclass(given):
        name = type(given).__name__
        raise ValueError(
            f"give the network's class, {name}, or a function that builds it from the game, not an instance"
        )
    if not callable(given):
        raise ValueError(
            f"a network of your own is a class, a function of the game, or module:Class, not {brief(given)}"
        )
    return given


@contextmanager
def supplied(*networks: object) -> Iterator[None]:
    """Meanwhile, runs with these networks open wherever a folder can be named: as agents, opponents, or in a search."""
    token = _SUPPLIED.set((*(network_builder(each) for each in networks if each is not None), *_SUPPLIED.get()))
    try:
        yield
    finally:
        _SUPPLIED.reset(token)


def policy_from(
    game: Game, config: ModelConfig, weights: Arrays, source: Path | str = "the policy", build: Build | None = None
) -> Policy:
    if config.network in WITHOUT_TORCH:
        return DensePolicy(game, config, weights, source)
    extras.require("train", f"playing the network {config.network}", "torch")
    from moondeck_agents.networks.torch_policy import TorchPolicy

    return TorchPolicy(game, config, weights, source, build)


def read_policy(folder: Path, game: Game) -> Policy:
    """A trainer may save between the reading of the two files, so a mismatch is believed only the second time."""
    policy = _read(folder, game)
    if policy.config.run and not policy.save and not (policy := _read(folder, game)).save:
        raise ValueError(
            f"{folder / WEIGHTS} is not of the run that its {MODEL_CONFIG} describes: put back the run's own"
        )
    return policy


def _read(folder: Path, game: Game) -> Policy:
    config = read_model_config(folder)
    config.require_fit(game, folder / MODEL_CONFIG)
    build = None if config.network in NETWORKS else _supplied_for(config, folder)
    weights, notes = read_tensors(folder / WEIGHTS)
    policy, found = policy_from(game, config, weights, folder / WEIGHTS, build), checksum(weights, notes)
    saves = config.run.saves if config.run else []
    policy.folder, policy.save = folder, next((save for save in reversed(saves) if save.weights == found), None)
    return policy


def _supplied_for(config: ModelConfig, folder: Path) -> Build:
    name, arguments = config.network, config.run.provenance.network if config.run else {}
    names = [(name_of_code(build), build) for build in _SUPPLIED.get()]
    fitting = [build for given, build in sorted(names, key=lambda pair: pair[0] != name) if same_code(given, name)]
    if not fitting:
        others = f", not {' or '.join(given for given, _ in names)}" * bool(names)
        raise ValueError(
            f"{folder} was trained with the network {name}{others}. A run's files never make code run, so name it "
            f"yourself: load(folder, game, network={name.partition(':')[2]}), or --network {name}. For an opponent in "
            "`moondeck train`, that flag is --opponent-network"
        )
    build = min(fitting, key=lambda build: bool(other_arguments(arguments, arguments_of(build))))
    require_same_arguments("network", arguments, arguments_of(build), folder)
    return build
