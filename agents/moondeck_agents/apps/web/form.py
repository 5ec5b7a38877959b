"""The new-game form: the games on offer, and a field for each choice."""

import json
from typing import Any

from moondeck_agents.apps.play.setups import Menu, Setup, open_options
from moondeck_agents.apps.play.wording import seat_names
from moondeck_agents.engine import GAMES, PACK, spec_of


def catalogue(menu: Menu) -> list[dict[str, str]]:
    return [{"name": name, "title": GAMES[name].title, "summary": spec_of(name).guide.summary} for name in menu.presets]


def form(setup: Setup) -> dict[str, Any]:
    game, choices = setup.game, setup.choices
    schemas = type(game.engine.options).model_json_schema()["properties"]
    keys = sorted(open_options(game), key=lambda key: (key != PACK, key == "max_steps"))
    table = [
        _choice("seat", "Your seat", setup.seat, dict(enumerate(seat_names(game)))),
        _choice("opponents", "In the other seats", choices.opponents, {each: each for each in setup.opponents}),
    ]
    hints = _choice("hints", "Hints from", choices.hints, {each: each for each in setup.advisors})
    return {
        "game": game.name,
        "options": [field for key in keys if (field := _option(setup, key, schemas[key]))],
        "table": [*table * (game.num_players > 1), hints],
    }


def _choice(name: str, label: str, value: Any, labels: dict[Any, str]) -> dict[str, Any]:
    value = value if value in labels else next(iter(labels))
    return {"name": name, "label": label, "kind": "choice", "value": value, "choices": list(labels.items())}


def _option(setup: Setup, key: str, schema: dict[str, Any]) -> dict[str, Any] | None:
    """None for an option that takes free text, which only the command line can give."""
    game, parts = setup.game, {part.get("type"): part for part in schema.get("anyOf", [schema])}
    options, value = game.engine.options, game.options[key]
    field = {"name": key, "label": key.replace("_", " ").capitalize(), "meaning": schema.get("description", "")}
    if key == PACK:
        switch = field | {"kind": "switch", "value": value is not None, "meaning": setup.preset.pack_name}
        return switch if setup.preset.options.get(PACK) else None
    if names := options.names_for(key) or schema.get("enum"):
        titles, several = game.engine.spec.guide.titles(options), "array" in parts
        choices: list[list[Any]] = [[None, "none"]] * ("null" in parts or schema.get("default") == [])
        choices += [[name, f"{name} {titles.get(name, '')}".strip()] for name in names]
        if isinstance(named := setup.preset.options.get(key), dict | int) and named not in names:
            choices.append([named, json.dumps(named)])  # weights, or a number of card sets
        only_lists = list(parts) == ["array"]
        return field | {"kind": "choice", "value": value, "choices": choices, "several": several, "list": only_lists}
    if "boolean" in parts:
        return field | {"kind": "switch", "value": value}
    if number := parts.get("integer") or parts.get("number"):
        return field | {"kind": "number", "value": value, "min": number.get("minimum"), "max": number.get("maximum")}
    return None
