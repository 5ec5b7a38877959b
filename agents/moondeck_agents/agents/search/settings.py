"""The options of `search:KEY=VALUE,...`, and each game's defaults."""

import re
import tomllib
from pathlib import Path

from pydantic import Field

from moondeck import Game
from moondeck.authoring import Checked, brief, by_proper_name, validated
from moondeck_agents.agents import pretrained
from moondeck_agents.agents.heuristics import has_heuristic
from moondeck_agents.typed_text import typed

MAX_ROLLOUTS = 1_000_000
_NEXT_OPTION = re.compile(r",(?=\s*\w+\s*=)")  # other commas may be part of a path


class SearchSettings(Checked):
    rollouts: int = Field(200, ge=0, le=MAX_ROLLOUTS, description="the most for one decision, over all its moves")
    policy: str = Field(description="plays the roll-outs: `heuristic`, `pretrained`, a run's folder or `module:Class`")
    depth: int | None = Field(
        None, ge=0, le=10**9, description="own decisions before the critic's value is taken; `none` plays to the end"
    )
    opponents: str = Field("heuristic", description="plays their other seats: one of those, `random`, or the `policy`")


def search_settings(text: str, game: Game) -> SearchSettings:
    """From what follows "search:"."""
    given = {}
    for pair in filter(str.strip, _NEXT_OPTION.split(text.rstrip(", "))):
        key, equals, value = pair.partition("=")
        if not equals:
            raise ValueError(f"search takes options as in search:rollouts=200,policy=heuristic, not {brief(pair)}")
        [name] = by_proper_name("search option", {key: value}, SearchSettings.model_fields)
        if name in given:
            raise ValueError(f"search option {name!r} is given twice")
        given[name] = value.strip() if name in ("policy", "opponents") else typed(value)
    spec, tuned = game.engine.spec, tomllib.loads(Path(__file__).with_name("defaults.toml").read_text(encoding="utf-8"))
    own = by_proper_name(
        f"search option of {game.name}", tuned.get(game.name, spec.search), SearchSettings.model_fields
    )
    usual = {"policy": pretrained.or_baseline(game), "opponents": "heuristic" if has_heuristic(spec) else "policy"}
    return validated(SearchSettings, usual | own | given, "search option")
