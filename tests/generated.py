"""Text that derives from the code: golden playthroughs and digests, the API's listing and the docs' tables."""

import hashlib
import re
from pathlib import Path

import moondeck
from moondeck.engine.layout import entries, item_names
from moondeck.engine.records import Axis
from moondeck_agents.evaluation.protocol import rows_of
from moondeck_agents.evaluation.suite.tasks import TASKS, task_rows
from moondeck_agents.training.settings import Settings
from tests.agents import doc_tables as agent_tables
from tests.airstrike import doc_tables as airstrike_tables
from tests.alien import doc_tables as alien_tables
from tests.authoring import doc_tables as authoring_tables
from tests.digests import digests
from tests.fixtures import fixtures_of
from tests.long_cold import doc_tables as cold_tables
from tests.luna import doc_tables as luna_tables
from tests.play import walk
from tests.promises import listing

ROOT = Path(__file__).parents[1]
TABLES = luna_tables.TABLES | cold_tables.TABLES | alien_tables.TABLES | airstrike_tables.TABLES
TABLES |= authoring_tables.TABLES | agent_tables.TABLES
GAME_RULES = {"alien rules": alien_tables.rules, "airstrike rules": airstrike_tables.rules}
TABLE = re.compile(r"(<!-- generated: ([\w -]+) -->\n).*?(<!-- end -->)", re.DOTALL)


def golden_path(name):
    return ROOT / "tests" / "golden" / f"{name}.txt"


def digests_path(name):
    return ROOT / "tests" / "golden" / f"{name}-digests.txt"


def playthrough(name):
    """One random game per option set. Each step gives its move, what happened, and a digest of its numbers."""
    lines = []
    for options in [{}, *fixtures_of(name).VARIANTS]:
        game, told = moondeck.load(name, **options | {"max_steps": 60}), 0
        lines.append(f"== {game!r}, seed 1")
        for state in walk(game, 1):
            numbers = state.observation(state.player).tobytes() + state.action_features().tobytes()
            move = f"action {state.history[-1]}" if state.history else "start"
            events = state.events(0)
            lines.append(f"{hashlib.sha256(numbers).hexdigest()[:8]} {move}: {' '.join(events[told:])}")
            told = len(events)
            if len(state.history) % 20 == 0 or state.is_terminal:
                lines += [f"    {line}" for line in state.text(0).splitlines()]
    return "\n".join(lines) + "\n"


def layouts():
    """The fields that `decode` gives and stored policies name."""
    lines = []
    for name in moondeck.names():
        for part in ("observation", "move_features", "global_state"):
            fields = getattr(moondeck.load(name).engine, part).fields.values()
            lines += [f"== {name} {part}", *(f"{field.start} {field.name} {field.shape}" for field in fields)]
    return "\n".join(lines) + "\n"


def entry_rows(record, prefix, start, shown):
    """A row for each entry, and below one that is a record, for its own. `shown` has what need not be listed again."""
    for entry in entries(record):
        dtype, offset = record.dtype.fields[entry.name]
        axes = [axis.name if isinstance(axis, Axis) else "i" if isinstance(axis, int) else "..." for axis in entry.axes]
        name = prefix + entry.name + "".join(f"[{axis}]" for axis in axes)
        size = " x ".join(map(str, dtype.shape + ((dtype.base.itemsize // 4,) if entry.record else ()))) or 1
        words = [entry.meaning]
        for items in (tuple(item_names(axis, {})) for axis in entry.axes if not isinstance(axis, int | Axis)):
            words += [f"items as in `{shown[items]}`" if items in shown else f"items: {', '.join(items)}"]
            shown |= {items: name} if len(items) > 4 and items not in shown else {}
        words += [f"entries as in `{shown[entry.record]}`"] if entry.record in shown else []
        if any(words) or entry.axes:
            yield f"`{name}`", start + offset // 4, size, "; ".join(filter(None, words))
        if entry.record and entry.record not in shown:
            shown[entry.record] = name
            yield from entry_rows(entry.record, f"{name}.", start + offset // 4, shown)


def event_rows(engine):
    """The kinds that have the same arguments share a row."""
    kinds = {}
    for kind, arguments in engine.spec.event_arguments.items():
        kinds.setdefault(tuple(arguments), []).append(engine.event_names[kind])
    for arguments, names in [*kinds.items(), (["reason"], ["game_over"])]:
        yield tuple(", ".join(f"`{name}`" for name in each) or "none" for each in (names, arguments))


def table(title):
    if title in GAME_RULES:
        return GAME_RULES[title]()
    if title == "settings":
        fields = [(name, field) for name, field in Settings.model_fields.items() if not field.is_required()]
        rows = [("Key", "Default", "Meaning")]
        rows += [
            (
                f"`{name}`",
                "" if field.default is None or field.default_factory else f"`{field.default}`".lower(),
                field.description,
            )
            for name, field in fields
        ]
    elif title == "protocol":
        rows = [("Game", "Options, besides the defaults", "Episodes", "Seed set", "Opponents")]
        listed = [(k > 0, name, row) for name in moondeck.names() for k, row in enumerate(rows_of(name, 1))]
        for _, name, fixed in sorted(listed, key=lambda each: each[0]):
            options = " ".join(f"`{key}={value}`" for key, value in fixed.options.items())
            opponents = f"`{fixed.opponents}`" if moondeck.load(name, **fixed.options).num_players > 1 else ""
            rows.append((f"`{moondeck.load(name).id}`", options, f"{fixed.episodes:,}", fixed.seed, opponents))
    elif title == "protocol 2":
        rows = [("Task", "Game", "Options, besides the defaults", "Episodes", "Other seats")]
        for task, name, fixed in [(each, TASKS[each], row) for each in TASKS for row in task_rows(each)]:
            options = " ".join(f"`{key}={value}`" for key, value in fixed.options.items())
            several = name in ("alien", "airstrike") or "players" in fixed.options
            rows.append((f"`{task}`", f"`{name}`", options, f"{fixed.episodes:,}", "its pool" * several))
    elif title.startswith("luna detailed "):
        engines = (moondeck.load("luna", detailed=each).engine for each in (False, True))
        usual, longer = (getattr(engine, title.split()[2]) for engine in engines)
        added = (row for row in entry_rows(longer.record, "", 0, {}) if row[1] >= usual.size)
        rows = [("Name", "Start", "Size", "Meaning"), *added]
    elif title.endswith(" stats"):
        meanings = moondeck.load(title.split()[0]).stat_meanings
        rows = [("Stat", "Meaning"), *((f"`{name}`", meaning) for name, meaning in meanings.items())]
    elif title.endswith(" event records"):
        rows = [("Kinds", "Arguments"), *event_rows(moondeck.load(title.split()[0]).engine)]
    elif title in TABLES:
        rows = TABLES[title]()
    else:
        name, part = title.split()
        record = getattr(moondeck.load(name).engine, part).record
        rows = [("Name", "Start", "Size", "Meaning"), *entry_rows(record, "", 0, {})]
    rows.insert(1, ["---"] * len(rows[0]))
    return "".join(f"| {' | '.join(map(str, row))} |\n" for row in rows)


def refreshed(page):
    return TABLE.sub(lambda match: match[1] + table(match[2]) + match[3], page)


if __name__ == "__main__":
    listing.extend()
    for short_name in moondeck.names():
        golden_path(short_name).write_text(playthrough(short_name))
        digests_path(short_name).write_text(digests(short_name))
    for path in (ROOT / "docs").glob("*.md"):
        path.write_text(refreshed(path.read_text()))
