"""The settings of a run: a config file's keys, each of which is also a flag."""

import itertools
import math
import os
from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, Field, model_validator

import moondeck
from moondeck.authoring import Checked, brief, by_proper_name, choice, folded, validated
from moondeck_agents.agents.heuristics import has_heuristic
from moondeck_agents.agents.pretrained import POOL_NAMES
from moondeck_agents.engine import FOR_RANK, MAX_EPISODES, MAX_SEED, derived_seed, load_as_recorded
from moondeck_agents.networks.model_config import (
    MAX_SEATS,
    MAX_TRUNK,
    MAX_WIDTH,
    NETWORKS,
    WITHOUT_TORCH,
    ModelConfig,
    NetworkName,
    field_sizes,
)
from moondeck_agents.networks.privileged import privileged_size
from moondeck_agents.training.rewards import checked_reward, weight_names

MAX_ROLLOUT = 2**21
MAX_GIB = 16
MAX_POOL_GIB = 2
TYPICAL_MOVES = 10
Share = Annotated[float, Field(ge=0, le=1)]
Part = Annotated[float, Field(gt=0, le=1)]
MAX_VARIANTS = 16
LEAGUE = ("pool_share", "seats_vs_pool", "pool_size", "pool_every", "exploiter_steps")
DRAWN_OPPONENTS = ("heuristic_share", "seats_vs_heuristic", *LEAGUE, "vary")
MUON = ("muon_scale", "muon_decay")
PRIVILEGED = ("critic_inputs", "critic_seats")
RECIPE = ("optimizer", *MUON, "final_entropy", "value_lambda", "actor_share", "critic_share")
CURRICULUM = ("curriculum", "restart_share")
LINEUP = ("role", "team", "opponents")
CRITIC_AND_ROLES = ("critic", *PRIVILEGED, "role_weight")
SELF_PLAY = (*CRITIC_AND_ROLES, *DRAWN_OPPONENTS, *LINEUP)
IMITATION = ("warm_start", "warm_start_weight", "anchor_weight")
OUR_NETWORKS_ONLY = ("width", "trunk", "trunk_width", "inputs", "precision")
THREADS = ("threads", "game_threads")
MAY_CHANGE_ON_RESUME = ("minutes", "steps", "device", "precision", *THREADS, "checkpoint_seconds", "eval_every")
OUR_PPO_ONLY = (
    *(*SELF_PLAY, *IMITATION, *RECIPE, *CURRICULUM),
    *("precision", "trunk", "trunk_width", "start_from", "reward", "sequence_length"),
)


def _as_lists(opponents: Any) -> list[list[Any]]:
    entries = list(opponents.values()) if isinstance(opponents, dict) else [opponents]
    return [entry if isinstance(entry, list) else [entry] for entry in entries]


def _checked_opponents(given: Any) -> Any:
    """Names alone, in the shapes that `evaluate` takes."""
    listed = _as_lists(given)
    if given is not None and not (listed and all(each and all(isinstance(n, str) for n in each) for each in listed)):
        raise ValueError(f"the setting 'opponents' takes an agent, a list, or a table by role, not {brief(given)}")
    return given


def _usual_threads() -> int:
    """torchrun sets the variable to 1, and job schedulers to the cores that a job has."""
    given = os.environ.get("OMP_NUM_THREADS", "")
    return min(max(int(given), 1), 256) if given.isdecimal() else 2


class Settings(Checked):
    game: str = Field(description="the game's short name")
    algo: Literal["ppo", "sb3"] = Field("ppo", description="our PPO, or sb3-contrib's MaskablePPO")
    minutes: float | None = Field(None, gt=0, le=1e6, description="train for this long")
    steps: int | None = Field(
        None, ge=1, le=10**15, description="or train for this many steps, rounded up to whole rollouts"
    )
    seed: int = Field(0, ge=0, le=MAX_SEED, description="seeds the network, the deals and the exploration")
    device: Literal["cpu", "cuda"] = Field("cpu", description="where the network runs")
    precision: Literal["float32", "bfloat16"] = Field(
        "float32", description="number type of the hidden layers during training"
    )
    threads: int = Field(
        default_factory=_usual_threads,
        ge=1,
        le=256,
        description="torch's threads in each process; default: OMP_NUM_THREADS, or else 2",
    )
    game_threads: int = Field(
        0, ge=0, le=256, description="threads that step the games; 0 takes as many as the cores allow"
    )
    network: NetworkName = Field("moves", description=f"{', '.join(NETWORKS)}, or your own")
    width: int = Field(64, ge=1, le=MAX_WIDTH, description="units per hidden layer, and in the memory of `recurrent`")
    trunk: int = Field(0, ge=0, le=MAX_TRUNK, description="hidden layers between the observation and the actor")
    trunk_width: int = Field(
        128, ge=1, le=MAX_WIDTH, description="units per trunk layer; with a trunk, also per layer of the critic"
    )
    inputs: list[str] = Field([], max_length=1000, description="the observation's fields to read; all, if none")
    num_envs: int = Field(1024, ge=1, le=2**16, description="games that each process plays at once")
    rollout_steps: int = Field(32, ge=1, le=2**16, description="steps of each game between updates")
    minibatch: int = Field(1024, ge=2, le=2**16, description="approximate decisions per gradient step, in each process")
    epochs: int = Field(1, ge=1, le=100, description="passes over each rollout")
    sequence_length: int = Field(
        16, ge=1, le=2**16, description="a recurrent network is trained back through this many decisions"
    )
    learning_rate: float = Field(
        3e-3, gt=0, le=1, description="Adam's learning rate, which falls linearly to 0 over the run"
    )
    optimizer: Literal["adam", "muon"] = Field(
        "adam", description="optimizer of the hidden linear layers; the other weights always use Adam"
    )
    muon_scale: float = Field(5.0, gt=0, le=1000, description="Muon's learning rate, as a multiple of `learning_rate`")
    muon_decay: Share = Field(
        0.05, description="Muon's weight decay: a step takes off this share, times Muon's learning rate"
    )
    actor_share: Part = Field(1.0, description="share of a rollout that the actor learns from, sampled by advantage")
    critic_share: Part = Field(1.0, description="share of a rollout that the critic learns from, sampled uniformly")
    gamma: Share = Field(0.997, description="discount per decision")
    gae_lambda: Share = Field(0.9, description="GAE's lambda")
    value_lambda: Share | None = Field(None, description="lambda for the critic's targets; default: `gae_lambda`")
    clip: float = Field(0.2, gt=0, le=1, description="PPO's clip range")
    entropy: float = Field(0.01, ge=0, le=100, description="weight of the entropy bonus")
    final_entropy: float | None = Field(
        None, ge=-1, le=100, description="if given, the entropy bonus's weight moves linearly to this over the run"
    )
    value_weight: float = Field(0.5, ge=0, le=100, description="weight of the value loss")
    max_grad_norm: float = Field(0.5, gt=0, description="gradients are clipped to this norm")
    cut_stalled: bool = Field(True, description="end a game as lost once it has stalled, making no progress")
    stall_penalty: float = Field(0.0, ge=0, le=100, description="subtracted from the reward of a stalled game")
    reward: Annotated[Any, AfterValidator(checked_reward)] = Field(
        None, description="your own reward, as weights on the game's stats or as a function"
    )
    start_from: str | None = Field(None, description="start from the weights of this pretrained policy or run")
    warm_start: Share = Field(0.0, description="share of the budget in which the policy also imitates the heuristic")
    warm_start_weight: float = Field(
        1.0, ge=0, le=100, description="weight of the imitation loss, which falls linearly to 0"
    )
    anchor_weight: float = Field(
        0.0, ge=0, le=100, description="least weight of the imitation loss, kept for the whole run"
    )
    curriculum: Share = Field(0.0, description="share of games whose mission is drawn by learning progress")
    restart_share: float = Field(0.0, ge=0, lt=1, description="share of campaigns that start at a later mission")
    critic: Literal["seat", "state"] = Field(
        "seat", description="what the critic reads: the seat's observation, or also the hidden state"
    )
    critic_inputs: list[str] = Field(
        [], max_length=1000, description="fields of the global state that the critic reads; all, if none"
    )
    critic_seats: int = Field(
        0, ge=0, le=MAX_SEATS, description="a critic that reads the state has room for at least this many seats"
    )
    role_weight: float = Field(
        0.0, ge=0, le=100, description="weight of the loss for predicting the other seats' roles"
    )
    heuristic_share: Share = Field(0.0, description="share of games against the heuristic")
    seats_vs_heuristic: int = Field(
        1, ge=1, description="most seats that the learner takes in a game against the heuristic"
    )
    pool_share: Share = Field(0.0, description="share of games against the league; the rest are self-play")
    seats_vs_pool: int = Field(1, ge=1, description="most seats that the learner takes in a game against the league")
    pool_size: int = Field(8, ge=1, le=64, description="most frozen policies in the league")
    pool_every: int = Field(1_000_000, ge=1, description="steps between additions to the league")
    exploiter_steps: int = Field(
        0,
        ge=0,
        le=10**15,
        description="if not 0, every other addition to the league is an exploiter, trained for this many steps",
    )
    vary: dict[str, list[Any]] = Field({}, description="in self-play, game options that take several values in one run")
    role: str | None = Field(None, description="train only seats with this role, against `opponents`")
    team: bool = Field(False, description="the learner also takes the other seats of its role")
    opponents: Annotated[Any, AfterValidator(_checked_opponents)] = Field(
        None, description="fixed agents for the other seats, in place of self-play, the heuristic and the league"
    )
    eval_every: int = Field(0, ge=0, le=10**15, description="steps between validations; 0 for none")
    eval_episodes: int = Field(1000, ge=1, le=MAX_EPISODES, description="games in each validation")
    eval_options: dict[str, Any] = Field({}, description="game options to change for validation")
    checkpoint_seconds: float = Field(30, ge=0, le=60, description="seconds between checkpoints")
    options: dict[str, Any] = Field({}, description="the game's options")

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        if (self.minutes is None) == (self.steps is None):
            raise ValueError("give one of minutes and steps")
        if not 2 <= self.num_envs * self.rollout_steps <= MAX_ROLLOUT:
            raise ValueError(f"num_envs times rollout_steps must be from 2 to {MAX_ROLLOUT:,}")
        if self.algo == "sb3" and self.network != "moves":
            raise ValueError("algo 'sb3' trains the network 'moves' only")
        if self.algo == "sb3" and (name := self._first_changed(OUR_PPO_ONLY)):
            raise ValueError(f"the setting {name!r} is for algo 'ppo' only")
        if (shares := self.heuristic_share + self.pool_share) > 1 + 1e-9:
            raise ValueError(f"heuristic_share and pool_share add up to {shares:g}, which is more than 1")
        if self.optimizer != "muon" and (name := self._first_changed(MUON)):
            raise ValueError(f"the setting {name!r} needs optimizer = 'muon'")
        if self.exploiter_steps and not self.pool_share:
            raise ValueError("the setting 'exploiter_steps' needs a league to join: set 'pool_share' above 0")
        if not 0 < math.prod(len(set(map(repr, values))) for values in self.vary.values()) <= MAX_VARIANTS:
            raise ValueError(f"the setting 'vary' must give from 1 to {MAX_VARIANTS} combinations, as in players=4,5")
        if self.has_lineup and (name := self._first_changed(DRAWN_OPPONENTS)):
            raise ValueError(f"the setting {name!r} does not go with role, team or opponents, which fill every seat")
        if self.network not in NETWORKS and (name := self._first_changed(OUR_NETWORKS_ONLY)):
            raise ValueError(
                f"the setting {name!r} shapes our networks, and {self.network} shapes itself: to pass it an argument, "
                "use functools.partial, and to choose its fields, give it an attribute `inputs`"
            )
        if self.precision != "float32" and self.network not in WITHOUT_TORCH:
            raise ValueError(f"precision {self.precision!r} is for the networks {' and '.join(WITHOUT_TORCH)} only")
        return self

    @property
    def has_lineup(self) -> bool:
        return self._first_changed(LINEUP) is not None

    def _first_changed(self, names: tuple[str, ...]) -> str | None:
        return next((name for name in names if getattr(self, name) != Settings.model_fields[name].default), None)

    @property
    def rollout_size(self) -> int:
        """The learner's decisions between updates."""
        return self.num_envs * self.rollout_steps

    def load_game(self) -> moondeck.Game:
        return moondeck.load(self.game, **self.options)

    def variants(self, game: moondeck.Game) -> dict[moondeck.Game, int]:
        """The game under each combination of the values in `vary`, and how often that is listed."""
        if not self.vary:
            return {game: 1}
        found = dict[moondeck.Game, int]()
        counted = [_counted(values) for values in self.vary.values()]
        for combination in itertools.product(*counted):
            changes = {name: value for name, (value, _) in zip(self.vary, combination, strict=True)}
            try:
                variant = moondeck.load(self.game, **changed_options(self.game, self.options, changes))
                require_whole_observation(variant)
            except ValueError as error:
                raise ValueError(f"in vary: {error}") from None
            if variant.num_players == 1 or variant.options["reward"] != game.options["reward"]:
                raise ValueError(
                    f"in vary: every game needs several players and the same reward, unlike {brief(changes)}"
                )
            found[variant] = math.prod(count for _, count in combination)
        return found

    def for_exploiter(self, seed: int, entropy: float) -> "Settings":
        """It meets one frozen policy in every game."""
        league = {"heuristic_share": 0.0, "pool_share": 1.0, "pool_size": 1, "pool_every": 10**15, "exploiter_steps": 0}
        steady = {"entropy": entropy, "final_entropy": None, "warm_start": 0.0, "anchor_weight": 0.0}
        return self.model_copy(update=league | steady | {"seed": seed})

    def validation_game(self) -> moondeck.Game:
        try:
            unset = [name for name, usual in as_stored(self.game, {}).options.items() if usual is None]
            changes = self.eval_options | {name: None for name in unset if self.eval_options.get(name) == "none"}
            return moondeck.load(self.game, **changed_options(self.game, self.options, changes))
        except ValueError as error:
            raise ValueError(f"in eval_options: {error}") from None

    def for_rank(self, rank: int, ranks: int) -> "Settings":
        """Each rank trains on these settings, with deals and exploration of its own."""
        if ranks > 1 and self.algo == "sb3":
            raise ValueError("algo 'sb3' trains in one process: start it without torchrun")
        return self.model_copy(update={"seed": derived_seed(self.seed, rank, FOR_RANK)}) if rank else self

    def require_trainable(self) -> None:
        game = self.load_game()
        self._require_nothing_held_out(game)
        self._require_fit(game)
        self._require_affordable(game)

    def _require_nothing_held_out(self, game: moondeck.Game) -> None:
        """A score under protocol 2 would then mean nothing, and not show it."""
        if game.engine.spec.generate_pack and isinstance(split := game.options.get("card_sets"), str):
            raise ValueError(
                f"card_sets={split!r} is held out, so nothing trains on it: give a number of training sets, as in "
                "card_sets=1000, and to watch the held-out ones set eval_options"
            )
        for name in map(folded, filter(None, [*itertools.chain(*_as_lists(self.opponents)), self.start_from])):
            if name in POOL_NAMES:
                raise ValueError(f"{name} is held out for protocol 2, so nothing trains against it or starts from it")

    def _require_fit(self, game: moondeck.Game) -> None:
        """Refuse settings that this game, with these options, has no use for."""
        if game.num_players == 1 and (name := self._first_changed(SELF_PLAY)):
            raise ValueError(f"the setting {name!r} is for games of several players, and {game.name} has one")
        if not has_heuristic(game.engine.spec):
            needs = ("heuristic_share", "warm_start", "anchor_weight", *["algo"] * (game.num_players > 1))
            if name := self._first_changed(needs):
                raise ValueError(f"{game.name} has no heuristic, which {name} = {getattr(self, name)!r} needs")
        variants, spec = self.variants(game), game.engine.spec
        players = max(each.num_players for each in variants)
        for name in ("seats_vs_heuristic", "seats_vs_pool"):
            if getattr(self, name) >= max(players, 2):
                raise ValueError(f"the setting {name!r} must leave a seat for an opponent: at most {players - 1}")
        if self.rollout_size < len(variants):
            raise ValueError(f"num_envs times rollout_steps must be at least {len(variants)}, one for each of 'vary'")
        if self.curriculum and not mission_weights(game):
            raise ValueError(f"the setting 'curriculum' is for games that draw missions by weight, unlike {game.name}")
        if self.restart_share and not (spec.stage and spec.scenario):
            raise ValueError(f"the setting 'restart_share' is for games with campaigns, and {game.name} has none")
        if self.critic != "state" and (name := self._first_changed(PRIVILEGED)):
            raise ValueError(f"the setting {name!r} needs critic = 'state'")
        if not self.eval_every and self.eval_options:
            raise ValueError("the setting 'eval_options' needs 'eval_every'")
        if self.role_weight and not self.trunk and self.network in NETWORKS:
            raise ValueError("the setting 'role_weight' needs layers to share with the actor: set 'trunk' to 1 or more")

    def _require_affordable(self, game: moondeck.Game) -> None:
        """Refuse sizes that are each within bounds, and together too much. Ours stores legal moves only."""
        moves = game.max_legal_actions if self.algo == "sb3" else min(game.max_legal_actions, TYPICAL_MOVES)
        rollout, privileged = self.rollout_size, game.engine.global_state.size * (self.critic == "state")
        stored = 2 * rollout * (game.observation_size + privileged + moves * game.feature_size)
        units = moves * self.width + self.trunk * self.trunk_width
        working = 6 * max(min(self.minibatch, rollout), self.num_envs) * units
        widest = max(self.width, self.trunk_width * (self.trunk > 0))
        weights = widest * (2 * game.observation_size + privileged + game.feature_size + (2 + self.trunk) * widest)
        if self.pool_share and (gib := 4 * (self.pool_size + 1) * weights / 2**30) > MAX_POOL_GIB:
            raise ValueError(
                f"the pool would take about {gib:.1f} GiB, and the limit is {MAX_POOL_GIB}: lower pool_size"
            )
        if (gib := 4 * (stored + working) / 2**30) > MAX_GIB:
            raise ValueError(
                f"training would take about {gib:.0f} GiB, and the limit is {MAX_GIB}: "
                "lower num_envs, rollout_steps, minibatch or width"
            )

    def overridden(self, flags: Mapping[str, Any]) -> "Settings":
        """With these values in place of its own, and the game's name and options written out in full."""
        values = self.model_dump()
        if "minutes" in flags or "steps" in flags:
            values |= {"minutes": None, "steps": None}
        values |= {name: Settings.model_fields[name].get_default() for name in self._outdated_by(flags)}
        chosen = flags.get("options", {})
        values["vary"] = {name: each for name, each in values["vary"].items() if folded(name) not in chosen}
        options = changed_options(self.game, self.options, chosen)
        settings = validated(Settings, {**values, **flags, "options": options}, "setting")
        game = settings.load_game()
        require_whole_observation(game)
        unusual = {"jit": False} if settings.options.get("jit") is False else {}
        proper: dict[str, Any] = {"game": game.name, "options": game.options | unusual}
        if settings.role is not None and game.num_players > 1:
            proper["role"] = choice("role", settings.role, game.role_names)
        if settings.vary:
            proper["vary"] = by_proper_name("option to vary", settings.vary, game.options)
        if "curriculum" not in flags and "mission" in chosen and isinstance(game.options.get("mission"), dict):
            proper["curriculum"] = self.curriculum * (self.options.get("mission") == game.options["mission"])
        if isinstance(settings.reward, dict):
            proper["reward"] = by_proper_name("stat to reward", settings.reward, weight_names(game))
        if changes := {folded(str(name)): value for name, value in settings.eval_options.items()}:
            written = settings.model_copy(update=proper | {"eval_options": changes}).validation_game().options
            # TOML has no None.
            found = {name: written.get(name, value) for name, value in changes.items()}
            proper["eval_options"] = {name: "none" if value is None else value for name, value in found.items()}
        return settings.model_copy(update=proper)

    def _outdated_by(self, flags: Mapping[str, Any]) -> Iterator[str]:
        """A config is written for our network and for self-play. Flags that replace those also drop their settings."""
        if self.network in NETWORKS and folded(str(flags.get("network", self.network))) not in NETWORKS:
            yield from (*OUR_NETWORKS_ONLY, "role_weight", "vary")
            yield from () if folded(str(flags.get("critic"))) == "state" else CRITIC_AND_ROLES
        if not self.has_lineup and any(flags.get(name) for name in LINEUP):
            yield from DRAWN_OPPONENTS
        if flags.get("pool_share") == 0:
            yield "exploiter_steps"
        if folded(str(flags.get("optimizer"))) == "adam":
            yield from MUON
        if folded(str(flags.get("critic"))) == "seat":
            yield from PRIVILEGED


# For the settings that an older run's records lack.
DEFAULTS = {name: each.default for name, each in Settings.model_fields.items() if name not in ("game", "threads")}


def model_config_for(game: moondeck.Game, settings: Settings) -> ModelConfig:
    inputs = field_sizes(game.engine.observation, settings.inputs)
    if len(inputs) < len(settings.inputs):
        raise ValueError("the setting 'inputs' names a field twice")
    counts = {game.num_players, *(each.num_players for each in settings.variants(game))}
    seats = max(settings.critic_seats, *counts) if settings.critic_seats or len(counts) > 1 else 0
    return ModelConfig(
        id=game.id,
        rules_revision=game.rules_revision,
        options=game.options,
        varied={name: [value for value, _ in _counted(values)] for name, values in settings.vary.items()},
        network=settings.network,
        width=settings.width,
        num_actions=game.num_actions,
        inputs=inputs,
        move_features=field_sizes(game.engine.move_features) if settings.network != "flat" else {},
        trunk=settings.trunk,
        trunk_width=settings.trunk_width,
        memory_size=settings.width * (settings.network == "recurrent"),
        critic_secrets=privileged_size(game, settings.critic_inputs, seats) if settings.critic == "state" else 0,
        critic_seats=seats if settings.critic == "state" else 0,
        critic_inputs=settings.critic_inputs,
        gamma=settings.gamma,
        stall_penalty=settings.stall_penalty,
        own_reward=settings.reward is not None,
        roles=list(game.role_names) if settings.role_weight else [],
    )


def _counted(values: list[Any]) -> list[tuple[Any, int]]:
    """They may be lists, which have no hash."""
    counts = Counter(map(repr, values))
    return [(value, counts[text]) for text, value in {repr(each): each for each in values}.items()]


def mission_weights(game: moondeck.Game) -> dict[str, float]:
    """Those that its option `mission` gives. There are none unless a batch can change them."""
    spec, given = game.engine.spec, game.options.get("mission")
    if not (spec.reweigh and spec.scenario and "mission" in spec.start.model_fields and given):
        return {}
    if isinstance(given, dict):
        return {name: weight for name, weight in given.items() if weight}
    return dict.fromkeys(game.missions if given == "all" else [given] if isinstance(given, str) else given, 1.0)


def as_stored(game: str, options: Mapping[str, Any]) -> moondeck.Game:
    """To check options, and never to play: ones that decide a game at set-up may yet be changed by a flag."""
    return load_as_recorded(game, options, 0)


def require_whole_observation(game: moondeck.Game) -> None:
    """Or an ablation would train on all fields, without a word."""
    if not game.shown.is_whole:
        raise ValueError("the option 'fields' shapes environments: name what a network reads in the setting 'inputs'")


def changed_options(game: str, stored: Mapping[str, Any], changes: Mapping[str, Any]) -> dict[str, Any]:
    """A stored step cap that was only the default gives way, for the default may depend on what is changed."""
    options = {folded(key): value for key, value in stored.items()}
    if options.get("max_steps") == as_stored(game, options).engine.sizes.max_steps:
        del options["max_steps"]
    return options | dict(changes)
