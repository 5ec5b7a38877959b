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
from moondeck_agents.engine import DETAILED, AdapterOptions
from moondeck_agents.networks.model_config import (
    MODEL_CONFIG,
    NETWORKS,
    WEIGHTS,
    WITHOUT_TORCH,
    ModelConfig,
    read_model_config,
)
from moondeck_agents.networks.policy import DensePolicy, Policy
from moondeck_agents.networks.provenance import arguments_of, digest_of, other_arguments, require_same_arguments
from moondeck_agents.networks.run_record import Provenance
from moondeck_agents.networks.tensor_file import Arrays, checksum, read_tensors
from moondeck_agents.user_code import IMPORT_PATH, imported, name_of_code, same_code

Build = Callable[[Game], Any]
_SUPPLIED: ContextVar[tuple[tuple[Build, str | None], ...]] = ContextVar("networks", default=())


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
def supplied(*networks: object, only_same_code: bool = False) -> Iterator[None]:
    """Meanwhile, runs with these networks open wherever a folder can be named: as agents, opponents, or in a search.

    With `only_same_code` a run must have this very code's digest, as the user did not give it for that run.
    """
    builds = [network_builder(each) for each in networks if each is not None]
    token = _SUPPLIED.set((*((each, digest_of(each) if only_same_code else None) for each in builds), *_SUPPLIED.get()))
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
    if (engine := game.engine.with_details(config.options.get(DETAILED) is True)) is not game.engine:
        game = Game(engine, game.id, AdapterOptions())
    config.require_fit(game, folder / MODEL_CONFIG)
    build = None if config.network in NETWORKS else _supplied_for(config, folder)
    weights, notes = read_tensors(folder / WEIGHTS)
    policy, found = policy_from(game, config, weights, folder / WEIGHTS, build), checksum(weights, notes)
    saves = config.run.saves if config.run else []
    policy.folder, policy.save = folder, next((save for save in reversed(saves) if save.weights == found), None)
    return policy


def _supplied_for(config: ModelConfig, folder: Path) -> Build:
    name, then = config.network, config.run.provenance if config.run else Provenance()
    given = [build for build, digest in _SUPPLIED.get() if digest is None or digest in then.digests]
    fitting = [build for build in given if same_code(name_of_code(build), name)]
    for build in fitting if len(fitting) > 1 else ():
        if digest_of(build) in then.digests:
            return build
    fitting = [build for build in fitting if not other_arguments(then.network, arguments_of(build))] or fitting[:1]
    fitting = [build for build in fitting if name_of_code(build) == name] or fitting
    if len(set(map(name_of_code, fitting))) != 1:
        others = f", not {' or '.join(map(name_of_code, given))}" * bool(given and not fitting)
        hint = "my_module:MyNet" if name.endswith(":lambda") else name
        raise ValueError(
            f"{folder} was trained with the network {name}{others}. A run's files never make code run, so name it "
            f"yourself, and no other that might be it: load(folder, game, network={hint.partition(':')[2]}), or "
            f"--network {hint}. For an opponent in `moondeck train`, that flag is --opponent-network"
        )
    require_same_arguments("network", then.network, arguments_of(fitting[0]), folder)
    return fitting[0]
