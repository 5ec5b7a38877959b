"""A game's scene, with the caption that every game has: the last move, and what is asked or how it ended."""

from collections.abc import Sequence
from typing import Any

from moondeck.engine.core import DRAW, FIRST_ENDING, RUNNING, Event
from moondeck.engine.engine import Engine
from moondeck.engine.spec import GameSpec
from moondeck.pictures.boxes import side_by_side
from moondeck.pictures.lettering import SMALLEST, leading, width
from moondeck.pictures.scene import CAPTION, TABLE, Label, Panel, Scene

_TOLD, _ASKED = side_by_side(CAPTION, (3, 2))
_TOLD_WORDS = _TOLD.at(12, 0, _TOLD.w - 24, _TOLD.h)


def scene_of(engine: Engine, s: Any, seat: int | None, news: Sequence[Event]) -> Scene:
    spec, narrator, core = engine.spec, engine.narrator_of(s), s.core
    scene = spec.scene(s, narrator, seat, news) if spec.scene else _in_words(engine, s, seat)
    told, words, tone = _last_move(spec, narrator, news), scene.prompt, "blue"
    if core.end_reason != RUNNING:
        (words, reason), tone = ending_words(engine, s), "white"
        told = reason or told
        if seat is not None and core.end_reason >= FIRST_ENDING and core.winners != DRAW:
            won = core.winners >> seat & 1
            tone = "green" if won else "red"
            words += (" You win." if won else " You lose.") * (engine.sizes.players > 1)
    scene.put(Panel(), _TOLD)
    scene.put(Label(told, tone="gold"), _TOLD_WORDS)
    scene.put(Panel(tone=tone), _ASKED)
    scene.put(Label(words, 17, tone, bold=True, centred=True), _ASKED.at(5, 0, _ASKED.w - 10, _ASKED.h))
    return scene


def ending_words(engine: Engine, s: Any) -> tuple[str, str]:
    """How a game that is over has ended, and why, if its own rules ended it."""
    name, sentence = list(engine.endings.items())[s.core.end_reason]
    return sentence, engine.spec.explain_ending(s, engine.narrator_of(s)) if name in engine.spec.endings else ""


def _last_move(spec: GameSpec, narrator: Any, news: Sequence[Event]) -> str:
    """Where all its events would not fit, those that stand out have the room to themselves."""
    whole = " ".join(spec.sentence(narrator, event) for event in news)
    if width(whole, SMALLEST) > _TOLD_WORDS.w * (_TOLD_WORDS.h // leading(SMALLEST) - 0.5):
        return (
            " ".join(spec.sentence(narrator, each) for each in news if spec.guide.stands_out(narrator, each)) or whole
        )
    return whole


def _in_words(engine: Engine, s: Any, seat: int | None) -> Scene:
    spec, narrator = engine.spec, engine.narrator_of(s)
    scene = Scene("You are to move." if seat == s.core.player else f"Player {s.core.player} is to move.")
    scene.put(Panel(), TABLE)
    words = str(spec.to_dict(s, narrator)) if seat is None else spec.text(s, narrator, seat)
    scene.put(Label(words, 22, from_top=True), TABLE.inset(20))
    return scene
