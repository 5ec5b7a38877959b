"""The options that every game has. A game subclasses GameOptions and Start to add its own."""

from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any, ClassVar, Literal, NamedTuple

from pydantic import Field

from moondeck.engine.checks import Checked, choices_of, folded
from moondeck.engine.files import typed_path

PACK = "pack"  # in a game that has this option, it takes a TOML file's path, and holds the file's contents

MaxSteps = Annotated[int, Field(ge=1, le=1_000_000_000)]
ObsMode = Literal["vector", "dict", "features"]
RenderMode = Literal["ansi", "rgb_array", "human"]


def pack_path(options: Mapping[str, Any]) -> Path | None:
    """The file that these options name as their pack, until loading the game puts its contents in its place."""
    given = {folded(key): value for key, value in options.items()}.get(PACK)
    return typed_path(given) if isinstance(given, str) else None


class Sizes(NamedTuple):
    """What the engine needs to know of a game's options."""

    players: int
    max_legal_actions: int
    max_steps: int  # unless the option says otherwise
    patience: int  # moves without progress after which a trainer may cut a game as stalled


class Start(Checked):
    """What `new_state` and `reset` take besides the seed."""

    def leaves_chance(self) -> bool:
        """False if these choices fix the whole game, which then has no seed."""
        return True


class GameOptions(Checked):
    SET_UP_ONLY: ClassVar[tuple[str, ...]] = ()  # options that no longer matter once a game has begun

    max_steps: MaxSteps | None = None
    reward: Literal["win", "shaped"] = "win"

    def sizes(self) -> Sizes:
        raise NotImplementedError

    def require_undecided(self, start: Any) -> None:
        """Refuse a game that is won or lost at set-up. `start` is a Start, or None for the options alone."""

    def agent_names(self) -> list[str]:
        """PettingZoo's name for each seat."""
        return [f"player_{seat}" for seat in range(self.sizes().players)]

    def names_for(self, option: str) -> list[str]:
        """The names that an option takes, if any."""
        return choices_of(type(self).model_fields[option].annotation)


class AdapterOptions(Checked):
    """Options that shape an environment around a game, and leave the game itself alone."""

    obs_mode: ObsMode | None = None  # each adapter has its own default
    illegal: Literal["ignore", "raise"] = "ignore"
    render_mode: RenderMode | None = None
