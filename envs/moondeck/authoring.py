"""All that a game, or a compiled heuristic, is written against. docs/new-game.md is the tutorial."""

from moondeck import pictures
from moondeck.engine.chance import Generator, below, shuffle
from moondeck.engine.checks import Checked, brief, by_proper_name, choice, folded, validated, whole_number
from moondeck.engine.core import (
    DRAW,
    EVERYONE,
    FIRST_ENDING,
    NOBODY,
    PASS,
    RUNNING,
    Core,
    Event,
    Limits,
    Moves,
    finish,
    has,
    note,
    offer,
    offer_each,
)
from moondeck.engine.dispatch import handles, one_of, partition
from moondeck.engine.event_records import blanks_of
from moondeck.engine.files import read_pack, read_toml
from moondeck.engine.guide import Guide, Notices, Sections, sections_text
from moondeck.engine.jit.compiler import rule
from moondeck.engine.jit.hooks import Hooks, default_of
from moondeck.engine.jit.intrinsics import clear, copy, count, deposit, highest, lowest, prefetch
from moondeck.engine.jit.vectors import add_shares, matching, part, write_flags, write_overlaps
from moondeck.engine.layout import ALL_FIELDS, fields_of
from moondeck.engine.options import GameOptions, Sizes, Start
from moondeck.engine.records import F32, I8, I16, I32, I64, Array, Axis, Record
from moondeck.engine.spec import Details, GameSpec, Scenario, Verdict
from moondeck.engine.state import edit

__all__ = [
    "ALL_FIELDS",
    "DRAW",
    "EVERYONE",
    "F32",
    "FIRST_ENDING",
    "I8",
    "I16",
    "I32",
    "I64",
    "NOBODY",
    "PASS",
    "RUNNING",
    "Array",
    "Axis",
    "Checked",
    "Core",
    "Details",
    "Event",
    "GameOptions",
    "GameSpec",
    "Generator",
    "Guide",
    "Hooks",
    "Limits",
    "Moves",
    "Notices",
    "Record",
    "Scenario",
    "Sections",
    "Sizes",
    "Start",
    "Verdict",
    "add_shares",
    "below",
    "blanks_of",
    "brief",
    "by_proper_name",
    "choice",
    "clear",
    "copy",
    "count",
    "default_of",
    "deposit",
    "edit",
    "fields_of",
    "finish",
    "folded",
    "handles",
    "has",
    "highest",
    "lowest",
    "matching",
    "note",
    "offer",
    "offer_each",
    "one_of",
    "part",
    "partition",
    "pictures",
    "prefetch",
    "read_pack",
    "read_toml",
    "rule",
    "sections_text",
    "shuffle",
    "validated",
    "whole_number",
    "write_flags",
    "write_overlaps",
]
