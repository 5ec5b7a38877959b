"""The options of `search:KEY=VALUE,...`, and each game's defaults."""

import tomllib
from pathlib import Path

from pydantic import Field

from moondeck import Game
from moondeck.authoring import Checked, by_proper_name, validated
from moondeck_agents.agents import pretrained
from moondeck_agents.agents.heuristics import has_heuristic
from moondeck_agents.typed_text import named_options

MAX_ROLLOUTS = 1_000_000


class SearchSettings(Checked):
    rollouts: int = Field(200, ge=0, le=MAX_ROLLOUTS, description="the most for one decision, over all its moves")
    policy: str = Field(description="plays the roll-outs: `heuristic`, `pretrained`, a run's folder or `module:Class`")
    depth: int | None = Field(
        None, ge=0, le=10**9, description="own decisions before the critic's value is taken; `none` plays to the end"
    )
    opponents: str = Field("heuristic", description="plays their other seats: one of those, `random`, or the `policy`")


def search_settings(text: str, game: Game) -> SearchSettings:
    """From what follows "search:"."""
    example = "search:rollouts=200,policy=heuristic"
    given = named_options("search", text, SearchSettings.model_fields, ("policy", "opponents"), example)
    spec, tuned = game.engine.spec, tomllib.loads(Path(__file__).with_name("defaults.toml").read_text(encoding="utf-8"))
    own = by_proper_name(
        f"search option of {game.name}", tuned.get(game.name, spec.search), SearchSettings.model_fields
    )
    usual = {"policy": pretrained.or_baseline(game), "opponents": "heuristic" if has_heuristic(spec) else "policy"}
    return validated(SearchSettings, usual | own | given, "search option")
