"""The model config, policy.json: a policy's network, what it reads, and what it was trained on."""

from collections.abc import Iterable
from copy import copy
from pathlib import Path
from typing import Annotated, Any

from pydantic import AfterValidator, Field

from moondeck import Game
from moondeck.authoring import EVERYONE, Checked, brief, choice, folded, validated
from moondeck_agents.engine import DETAILED, Layout, advice, read_json, short_name
from moondeck_agents.networks.run_record import RunRecord
from moondeck_agents.user_code import IMPORT_PATH

MODEL_CONFIG, WEIGHTS = "policy.json", "policy.safetensors"
MAX_WIDTH, MAX_TRUNK, MAX_MEMORY = 4096, 8, 2**14
NETWORKS = ("moves", "flat", "recurrent", "attention")
WITHOUT_TORCH = NETWORKS[:2]
MAX_SEATS = EVERYONE.bit_length()
OTHER_SEATS = MAX_SEATS - 1  # the most in any game, so that one role head fits every player count
# Files may predate these options, and were then trained with these values.
_LATER_OPTIONS: dict[str, dict[str, Any]] = {
    "moondeck/AssaultOnLuna-v0": {"without": [], "card_sets": None, DETAILED: False},
    "moondeck/LongCold-v0": {"without": []},
}


def _proper_network(name: str) -> str:
    if folded(name) in NETWORKS:
        return folded(name)
    if not IMPORT_PATH.fullmatch(name.strip()):
        raise ValueError(f"unknown network {brief(name)}. {advice(name, NETWORKS)}, or module:Class")
    return name.strip()


NetworkName = Annotated[str, AfterValidator(_proper_network)]


class ModelConfig(Checked):
    id: str
    rules_revision: int = Field(0, ge=0)
    options: dict[str, Any]
    varied: dict[str, list[Any]] = Field({})  # the options that took several values in training
    network: NetworkName  # one of ours, or for the record the name of a user's
    width: int = Field(ge=1, le=MAX_WIDTH)
    num_actions: int
    inputs: dict[str, int]  # the observation's fields that it reads, in order, each with its size
    move_features: dict[str, int]  # likewise; none for the flat network
    trunk: int = Field(0, ge=0, le=MAX_TRUNK)
    trunk_width: int = Field(1, ge=1, le=MAX_WIDTH)
    memory_size: int = Field(0, ge=0, le=MAX_MEMORY)
    critic_secrets: int = Field(0, ge=0, le=2**16)  # the stored key for the size of the privileged critic input
    critic_seats: int = Field(0, ge=0, le=MAX_SEATS)  # that input has room for so many; 0 is its own table's
    critic_inputs: list[str] = Field([], max_length=1000)  # the global state's fields in that input; all, if none
    gamma: float = Field(1.0, ge=0, le=1)  # these two and the option `reward` say what its critic's values mean
    stall_penalty: float = Field(0.0, ge=0, le=100)
    own_reward: bool = False  # if so, those values are not in the game's rewards
    roles: list[str] = Field([], max_length=256)  # those that it tells apart, if it has a role head
    run: RunRecord | None = None  # none in a policy that ships, or in a run of the first release

    def trained_with(self, game: Game) -> dict[str, Any]:
        """What it was trained with, where this game is otherwise. Some options change no rule."""
        now = game.options | {"rules_revision": game.rules_revision}
        earlier = self.run.earlier_rules_revisions if self.run else []
        then = self.options | {"rules_revision": [*earlier, self.rules_revision] if earlier else self.rules_revision}
        then |= {key: now[key] if now.get(key) in values else values for key, values in self.varied.items()}
        free = ("reward", "max_steps", *[DETAILED] * bool(game.engine.spec.details))
        return {key: then[key] for key in then if key not in free and then[key] != now.get(key)}

    def require_fit(self, game: Game, path: Path) -> None:
        if self.id != game.id:
            raise ValueError(f"{path} is a policy for {self.id}, not {game.id}")
        if self.num_actions != game.num_actions:
            raise ValueError(f"{path} is for {self.num_actions} actions, and {game.id} has {game.num_actions}")
        if self.roles and tuple(self.roles) != game.role_names:
            raise ValueError(f"{path} does not list the roles of {game.id}: {', '.join(game.role_names)}")
        observation, features = field_sizes(game.engine.observation), field_sizes(game.engine.move_features)
        for wanted, present in ((self.inputs, observation), (self.move_features, features)):
            for name, size in wanted.items():
                if present.get(name) != size:
                    raise ValueError(f"{path} reads a field {name!r} of size {size}, which {game.id} does not have")
        if self.network != "flat" and list(self.move_features) != list(features):
            raise ValueError(f"{path} was trained on other move features than {game.id} has: {', '.join(features)}")


def field_sizes(layout: Layout, names: Iterable[str] = ()) -> dict[str, int]:
    fields = [layout.fields[choice("observation field", name, layout.fields)] for name in names or layout.fields]
    return {field.name: field.stop - field.start for field in fields}


def read_model_config(folder: Path) -> ModelConfig:
    if not (folder / MODEL_CONFIG).exists():
        raise ValueError(f"{folder} is not a run's folder: it has no {MODEL_CONFIG}")
    contents = read_json(folder / MODEL_CONFIG)
    try:
        config = validated(ModelConfig, contents, "key")
    except ValueError as error:
        raise ValueError(f"{folder / MODEL_CONFIG}: {error}") from None
    if config.id in _LATER_OPTIONS:
        _add_missing_options(config)
    return config


def _add_missing_options(config: ModelConfig) -> None:
    records = [config.run, config.run.origin] if config.run else []
    settings = [
        each.settings for each in records if each and short_name(each.settings.get("game")) == short_name(config.id)
    ]
    for options in [config.options, *(each.get("options") for each in settings)]:
        if isinstance(options, dict):
            options |= {key: copy(value) for key, value in _LATER_OPTIONS[config.id].items() if key not in options}
