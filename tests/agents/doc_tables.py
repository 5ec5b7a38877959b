"""The docs' tables of the agents' options, and of what an evaluation counts."""

import moondeck
from moondeck_agents.agents.language.endpoint import EndpointSettings
from moondeck_agents.agents.language.usage import COUNTS
from moondeck_agents.agents.search.settings import SearchSettings, search_settings


def search_options():
    defaults = [search_settings("", moondeck.load(name)) for name in moondeck.names()]
    rows = [("Option", "Meaning", *(f"In `{name}`" for name in moondeck.names()))]
    for name, field in SearchSettings.model_fields.items():
        rows.append((f"`{name}`", field.description, *(f"`{getattr(each, name)}`".lower() for each in defaults)))
    return rows


def llm_options():
    rows = [("Option", "Default", "Meaning")]
    for name, field in EndpointSettings.model_fields.items():
        default = "" if field.is_required() or field.default is None else f"`{field.default}`"
        rows.append((f"`{name}`", default, field.description))
    return rows


def meanings(headings, by_name):
    return [headings, *((f"`{name}`", meaning) for name, meaning in by_name.items())]


TABLES = {
    "search options": search_options,
    "llm options": llm_options,
    "usage": lambda: meanings(("Count", "Meaning"), COUNTS),
    "alien measures": lambda: meanings(("Measure", "The share of"), moondeck.load("alien").engine.spec.measures),
}
