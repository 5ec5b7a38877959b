"""A saved game as an animated GIF. Pillow's `save_all` keeps every frame, so they are encoded one by one."""

from collections.abc import Iterator

import numpy as np
from PIL import GifImagePlugin, Image, ImageColor

from moondeck_agents.apps.play.review import require_short
from moondeck_agents.engine import FLAT_COLOURS, HEIGHT, WIDTH, as_image
from moondeck_agents.evaluation.replays import SavedGame

MOVE_MS, LAST_MS = 700, 4000
_UNCHANGED = 255  # the transparent colour
_NEAR = 6  # Pillow looks colours up coarsely, and would take a blend this near to a flat colour for it
_SAMPLES = 8  # frames that the colours are chosen from


def as_gif(saved: SavedGame, seat: int | None) -> bytes:
    """The deal, and then a frame for each move."""
    require_short(saved)
    palette = _palette(saved, seat)
    header, _ = GifImagePlugin.getheader(palette.resize((WIDTH, HEIGHT)), info={"loop": 0, "transparency": _UNCHANGED})
    parts, shown = list(header), np.full((HEIGHT, WIDTH), _UNCHANGED, np.uint8)
    for step, frame in enumerate(_frames(saved, seat)):
        pixels = np.array(frame.quantize(palette=palette, dither=Image.Dither.NONE))
        changes = Image.fromarray(np.where(pixels == shown, np.uint8(_UNCHANGED), pixels))
        duration = LAST_MS if step == len(saved.actions) else MOVE_MS
        parts += GifImagePlugin.getdata(changes, duration=duration, transparency=_UNCHANGED, disposal=1)
        shown = pixels
    return b"".join([*parts, b";"])


def _frames(saved: SavedGame, seat: int | None) -> Iterator[Image.Image]:
    state = saved.state_after(0)
    yield as_image(state._scene(seat))
    for action in saved.actions:
        state.apply(action)
        yield as_image(state._scene(seat))


def _palette(saved: SavedGame, seat: int | None) -> Image.Image:
    """One for all frames, so that what stays the same does not flicker."""
    steps = np.linspace(0, len(saved.actions), _SAMPLES, dtype=int).tolist()
    samples = np.vstack([saved.state_after(step).image(seat)[::2, ::2] for step in steps])
    flat = np.array([ImageColor.getrgb(colour) for colour in FLAT_COLOURS])
    found = Image.fromarray(samples).quantize(_UNCHANGED - len(flat), Image.Quantize.MAXCOVERAGE)
    blends = np.reshape(found.getpalette() or [], (-1, 3))
    apart = np.abs(blends[:, None] - flat).max(2).min(1) > _NEAR
    colours = np.vstack([flat, blends[apart]]).ravel().tolist()
    palette = Image.new("P", (1, 1))
    palette.putpalette((colours + colours[:3] * 256)[: 3 * 256])  # padded with a colour that comes earlier, and so wins
    return palette
