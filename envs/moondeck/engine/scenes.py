"""A game's scene, with the caption that every game has: the last move, and what is asked or how it ended."""

from collections.abc import Sequence
from typing import Any

from moondeck.engine.core import DRAW, FIRST_ENDING, RUNNING, Event
from moondeck.engine.engine import Engine
from moondeck.pictures.boxes import side_by_side
from moondeck.pictures.scene import CAPTION, TABLE, Label, Panel, Scene


def scene_of(engine: Engine, s: Any, seat: int | None, news: Sequence[Event]) -> Scene:
    spec, narrator, core = engine.spec, engine.narrator_of(s), s.core
    scene = spec.scene(s, narrator, seat, news) if spec.scene else _in_words(engine, s, seat)
    told, asked = side_by_side(CAPTION, (3, 2))
    scene.put(Panel(), told)
    scene.put(
        Label(" ".join(spec.sentence(narrator, event) for event in news[:20]), 15, "gold"),
        told.at(12, 5, told.w - 24, told.h - 10),
    )
    words, tone = scene.prompt, "blue"
    if core.end_reason != RUNNING:
        words, tone = list(engine.endings.values())[core.end_reason], "white"
        if seat is not None and core.end_reason >= FIRST_ENDING and core.winners != DRAW:
            won = core.winners >> seat & 1
            tone = "green" if won else "red"
            words += (" You win." if won else " You lose.") * (engine.sizes.players > 1)
    scene.put(Panel(tone=tone), asked)
    scene.put(Label(words, 17, tone, bold=True, centred=True), asked.inset(5))
    return scene


def _in_words(engine: Engine, s: Any, seat: int | None) -> Scene:
    spec, narrator = engine.spec, engine.narrator_of(s)
    scene = Scene(f"Player {s.core.player} is to move.")
    scene.put(Panel(), TABLE)
    words = str(spec.to_dict(s, narrator)) if seat is None else spec.text(s, narrator, seat)
    scene.put(Label(words, 22, from_top=True), TABLE.inset(20))
    return scene
