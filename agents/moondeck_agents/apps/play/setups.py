"""Which games a person may set up on the page, and with what.

A choice is a number, a switch, or a name that this module has offered. No other text reaches a game or the loading of
an agent, so the page cannot name a file or a module. Packs and users' agents come from the command line alone.
"""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from pydantic import Field

import moondeck
from moondeck import Game
from moondeck.authoring import Checked, brief, by_proper_name, choice
from moondeck_agents.agents import pretrained
from moondeck_agents.agents.base import RandomAgent
from moondeck_agents.agents.heuristics import baseline
from moondeck_agents.agents.loading import Name, Opponents, name_of
from moondeck_agents.agents.search import SearchAgent
from moondeck_agents.apps.play.advisor import Advisor, usual_advisor
from moondeck_agents.apps.play.session import Session
from moondeck_agents.engine import DETAILED, PACK, pack_path
from moondeck_agents.typed_text import typed

_FOR_AGENTS = ("reward", DETAILED)  # options that change nothing for a person


class Choices(Checked):
    """What is left out is as on the command line, or else the default. An option that is None is the default."""

    game: str | None = None
    options: dict[str, Any] = Field(default={})
    seat: int | None = None
    opponents: str | None = None
    hints: str | None = None
    seed: str = ""  # as text: JavaScript would round it


@dataclass
class Preset:
    """A game as the command line named it. Its pack is read here, and never again."""

    name: str
    options: dict[str, Any] = field(default_factory=dict)
    seat: int = 0
    opponents: Opponents | None = None
    agent: Name | None = None

    def __post_init__(self) -> None:
        game, path = moondeck.load(self.name, **self.options), pack_path(self.options)
        self.name, self.pack_name = game.name, path.name if path else "the pack"
        self.options = {key: game.options.get(key, value) for key, value in self.options.items()}


@dataclass(frozen=True)
class Setup:
    """Choices that have been checked."""

    preset: Preset
    game: Game
    choices: Choices

    @property
    def seat(self) -> int:
        return min(self.preset.seat, self.game.num_players - 1) if self.choices.seat is None else self.choices.seat

    @property
    def opponents(self) -> dict[str, Opponents]:
        """Those on offer by their labels, the default first."""
        ours = [baseline(self.game), pretrained.or_baseline(self.game), SearchAgent.name, RandomAgent.name]
        return _offered(self.preset.opponents, [*ours, *pretrained.POOLS.get(self.game.name, [])])

    @property
    def advisors(self) -> dict[str, Any]:
        return _offered(self.preset.agent, [usual_advisor(self.game), SearchAgent.name, baseline(self.game)])

    def deal(self, seed: Any) -> Session:
        return Session(self.game, seed, self.seat, _chosen("opponents", self.choices.opponents, self.opponents))

    def start(self) -> tuple[Session, Advisor]:
        advisor = Advisor(_chosen("hints", self.choices.hints, self.advisors), self.game)
        return self.deal(typed(self.choices.seed) if self.choices.seed.strip() else None), advisor


class Menu:
    """Every game's module is imported here, before any request. One that fails to load is left out."""

    def __init__(self, named: Preset | None = None) -> None:
        self.presets, self.failures = dict[str, Preset](), list[str]()
        for name in moondeck.names():
            try:
                self.presets[name] = named if named and named.name == name else Preset(name)
            except ValueError as error:
                self.failures.append(str(error))
        self.first = named.name if named else next(iter(self.presets))

    def setup(self, choices: Choices) -> Setup:
        preset = self.presets[choice("game", choices.game or self.first, self.presets)]
        game = _loaded(preset, choices.options)
        return Setup(preset, game, choices.model_copy(update={"game": preset.name}))


def open_options(game: Game) -> list[str]:
    return [key for key in type(game.engine.options).model_fields if key not in _FOR_AGENTS]


def _offered(named: Any, ours: list[str]) -> dict[str, Any]:
    label = name_of(named)
    first = {} if named is None else {label if isinstance(label, str) else json.dumps(label): named}
    return first | {name: name for name in ours}


def _chosen(what: str, label: str | None, offered: Mapping[str, Any]) -> Any:
    return offered[next(iter(offered)) if label is None else choice(f"choice of {what}", label, offered)]


def _loaded(preset: Preset, wanted: Mapping[str, Any]) -> Game:
    plain = moondeck.load(preset.name)
    wanted = by_proper_name("option", wanted, open_options(plain))
    if type(with_pack := wanted.pop(PACK, True)) is not bool:
        raise ValueError(f"option {PACK!r} can only be turned on or off here: name a pack on the command line")
    options = {key: value for key, value in (preset.options | wanted).items() if value is not None}
    options = {key: value for key, value in options.items() if with_pack or key != PACK}
    changed = [key for key in wanted if key in options and options[key] != preset.options.get(key)]
    # Some names exist only under other options, such as a pack's missions.
    unknown = [key for key in changed if _unoffered(plain, key, options[key])]
    known = moondeck.load(preset.name, **{key: value for key, value in options.items() if key not in unknown})
    for key in unknown:
        for text in _unoffered(known, key, options[key]):
            listed = ", ".join(known.engine.options.names_for(key))
            raise ValueError(f"option {key!r} cannot be {brief(text)} here" + f". Choose from: {listed}" * bool(listed))
    return moondeck.load(preset.name, **options) if unknown else known


def _unoffered(game: Game, key: str, value: Any) -> list[Any]:
    names = game.engine.options.names_for(key)
    items = value if isinstance(value, list) else [value]
    return [item for item in items if not isinstance(item, int | float) and item not in names]
