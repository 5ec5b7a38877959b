"""The public API as lines of text, one for each thing that a user's program may depend on."""

import dataclasses
import inspect
from functools import cached_property
from pathlib import Path

import moondeck
import moondeck.authoring
import moondeck.openspiel
import moondeck.pictures
import moondeck_agents
import moondeck_agents.sb3
from moondeck.engine.options import AdapterOptions
from moondeck_agents.agents.language.endpoint import EndpointSettings
from moondeck_agents.agents.search.settings import SearchSettings
from moondeck_agents.apps.cli import command_parsers
from moondeck_agents.training.configs import shipped_configs
from moondeck_agents.training.settings import Settings

PROMISED = Path(__file__).with_name("api.txt")
MODULES = (moondeck, moondeck.authoring, moondeck.openspiel, moondeck.pictures, moondeck_agents, moondeck_agents.sb3)
BUILT_BY_USERS = (
    moondeck_agents.Match,
    moondeck_agents.LanguageModelAgent,
    moondeck_agents.TextEnv,
    moondeck.openspiel.BotAgent,
    moondeck.Spoken,
)
NOT_PUBLIC = {"engine", "adapter_options", "shown", "vector", "record", "moves"}


def lines():
    game = moondeck.load("solitaire")
    match = moondeck_agents.Match(game, 1)
    instances = {type(each): each for each in (game, game.new_state(1), game.batch(1), match, match.views())}
    for module in MODULES:
        for name in module.__all__:
            yield from _of(f"{module.__name__}.{name}", getattr(module, name), instances)
    agent = moondeck_agents.load("pretrained", game)
    for name in ("act", "act_batch", "act_many", "analyse", "probabilities", "beliefs", "network"):
        yield from _of(f"agent.{name}", getattr(agent, name), instances)
    yield from _games()
    for command, parser in command_parsers()[1].items():
        yield from (f"moondeck {command} {flag}" for action in parser._actions for flag in action.option_strings)
    yield from (f"config {name}" for name in shipped_configs())
    yield from (f"setting {name}" for name in Settings.model_fields)
    yield from (f"search option {name}" for name in SearchSettings.model_fields)
    yield from (f"llm option {name}" for name in EndpointSettings.model_fields)
    yield from (f"environment option {name}={value!r}" for name, value in AdapterOptions())


def _of(name, thing, instances):
    yield name
    if inspect.isroutine(thing):
        yield from _parameters(name, thing)
    elif not inspect.isclass(thing):
        return
    elif issubclass(thing, tuple):
        yield from (f"{name}, field {place}: {field}" for place, field in enumerate(thing._fields, start=1))
        yield from (f"{name}.{member}" for member in vars(thing) if member[0] != "_" and member not in thing._fields)
    elif issubclass(thing, moondeck.authoring.Record):
        yield from (f"{name}.{field}" for field in thing.hints)
    elif dataclasses.is_dataclass(thing):
        yield from (f"{name}.{field.name}" for field in dataclasses.fields(thing) if field.name[0] != "_")
        yield from (f"{name}.{key}" for key, each in vars(thing).items() if isinstance(each, cached_property))
        for key, method in vars(thing).items():
            if inspect.isfunction(method) and key[0] != "_" and key not in thing.__dataclass_fields__:
                yield from _parameters(f"{name}.{key}", method)
    elif issubclass(thing, Exception | moondeck_agents.sb3.MoveScoringPolicy):
        yield f"{name} is a {thing.__base__.__name__}"
    else:
        yield from _parameters(name, thing) if thing in BUILT_BY_USERS else ()
        members = [*vars(thing), *(vars(instances[thing]) if thing in instances else ())]
        for member in (each for each in members if not each.startswith(("_", "model_")) and each not in NOT_PUBLIC):
            yield f"{name}.{member}"
            if inspect.isfunction(method := vars(thing).get(member)):
                yield from _parameters(f"{name}.{member}", method)


def _parameters(name, function):
    parameters = [each for each in inspect.signature(function).parameters.values() if each.name != "self"]
    for place, each in enumerate(parameters, start=1):
        where = f"argument {place}" if each.kind <= each.POSITIONAL_OR_KEYWORD else "keyword"
        yield f"{name}, {where}: {each.replace(annotation=each.empty)}"


def _games():
    for name in moondeck.names():
        game = moondeck.load(name)
        apis = {
            "gymnasium": game.num_players == 1,
            "pettingzoo": game.num_players > 1 or game.engine.spec.seats_several,
        }
        yield f"{game.id} is {name}: {game.num_actions} actions, {game.observation_size} + {game.feature_size} numbers"
        yield f"{game.id} has the roles {game.role_names} and the endings {game.end_reasons}"
        yield from (f"{game.id} is on {api}" for api in apis if apis[api])
        yield from (f"{game.id} option {key}={value!r}" for key, value in game.options.items())
        yield from (f"{game.id} start option {key}" for key in game.engine.spec.start.model_fields)


def extend():
    """Lines are only ever added."""
    known = PROMISED.read_text().splitlines() if PROMISED.exists() else []
    PROMISED.write_text("".join(f"{line}\n" for line in sorted({*known, *lines()})))
