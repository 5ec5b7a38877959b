"""The options that every game has. A game subclasses GameOptions and Start to add its own."""

from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any, ClassVar, Literal, NamedTuple

from pydantic import Field

from moondeck.engine.checks import Checked, choices_of, folded
from moondeck.engine.files import typed_path

PACK = "pack"  # in a game that has this option, it takes a TOML file's path, and holds the file's contents
DETAILED = "detailed"  # in a game whose spec has `details`, this option adds them. It changes no rule.

MaxSteps = Annotated[int, Field(ge=1, le=1_000_000_000)]
ObsMode = Literal["vector", "dict", "features"]
RenderMode = Literal["ansi", "rgb_array", "human"]
_CHOSEN_BY = {"missions": "mission", "characters": "character", "cards": "without"}


def pack_path(options: Mapping[str, Any]) -> Path | None:
    """The file that these options name as their pack, until loading the game puts its contents in its place."""
    given = {folded(key): value for key, value in options.items()}.get(PACK)
    return typed_path(given) if isinstance(given, str) else None


class Sizes(NamedTuple):
    """What the engine needs to know of a game's options.

    Args:
        players: From 1 to 15.
        max_legal_actions: The most that can be legal at once, up to 287.
        max_steps: The moves after which a game is stopped, unless the option of that name says otherwise.
        patience: The moves without progress, as `core.idle` counts them, after which a trainer may cut a game.

    Example:
        >>> sizes = Sizes(players=2, max_legal_actions=9, max_steps=100, patience=20)
    """

    players: int
    max_legal_actions: int
    max_steps: int
    patience: int


class Start(Checked):
    """What `new_state` and `reset` take besides the seed. A game that has such choices subclasses it.

    Example:
        >>> class ChosenLevel(Start):
        ...     level: int | None = None
        >>> ChosenLevel(level=3).leaves_chance()
        True
    """

    def leaves_chance(self) -> bool:
        """False if these choices fix the whole game, which then has no seed."""
        return True


class GameOptions(Checked):
    """A game's options, as fields of a Pydantic model. Each has a default. Rules see them through `fill_tables`.

    Example:
        >>> class Options(GameOptions):
        ...     players: Literal[2, 3] = 2
        ...     def sizes(self) -> Sizes:
        ...         return Sizes(self.players, max_legal_actions=9, max_steps=100, patience=20)
        >>> options = Options(players=3)
        >>> options.agent_names()[2], options.names_for("reward"), options.require_undecided(None)
        ('player_2', ['win', 'shaped'], None)
        >>> options.names_of("missions")
        []
    """

    SET_UP_ONLY: ClassVar[tuple[str, ...]] = ()  # options that no longer matter once a game has begun

    max_steps: MaxSteps | None = Field(default=None, description="The moves after which a game is stopped")
    reward: Literal["win", "shaped"] = "win"

    def sizes(self) -> Sizes:
        """The `Sizes` under these options. Every game gives this method."""
        raise NotImplementedError

    def require_undecided(self, start: Any) -> None:
        """Refuse a game that is won or lost at set-up. `start` is a Start, or None for the options alone."""

    def agent_names(self) -> list[str]:
        """PettingZoo's name for each seat."""
        return [f"player_{seat}" for seat in range(self.sizes().players)]

    def names_for(self, option: str) -> list[str]:
        """The names that `option` takes, if any, for `moondeck list`."""
        return choices_of(type(self).model_fields[option].annotation)

    def names_of(self, things: str) -> list[str]:
        """`game.missions`, `.characters` or `.cards`, as `things` says. Default: the names that their option takes."""
        option = _CHOSEN_BY[things]
        return [name for name in self.names_for(option) if name != "all"] if option in type(self).model_fields else []


class AdapterOptions(Checked):
    """Options that shape an environment around a game, and leave the game itself alone."""

    obs_mode: ObsMode | None = None  # each adapter has its own default
    fields: Any = None  # of the observation, which `Game` checks
    illegal: Literal["ignore", "raise"] = "ignore"
    render_mode: RenderMode | None = None
