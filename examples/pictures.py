"""Draws the README's pictures: python examples/pictures.py FOLDER"""

import sys
from pathlib import Path
from typing import Any

from PIL import Image

import moondeck
import moondeck_agents

# Each game's options, its seed, and how many moves the pretrained agent makes first.
POSITIONS: dict[str, tuple[dict[str, Any], int, int]] = {
    "luna": ({"mission": "1-3"}, 4, 69),
    "solitaire": ({}, 0, 22),
    "alien": ({}, 0, 144),
    "long-cold": ({"campaign": "airstrike"}, 5, 163),
    "airstrike": ({}, 1, 400),
}


def draw(folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for name, (options, seed, moves) in POSITIONS.items():
        game = moondeck.load(name, **options)
        agent, state = moondeck_agents.load("pretrained", game), game.new_state(seed)
        while len(state.history) < moves and not state.is_terminal:
            state.apply(agent.act(state))
        Image.fromarray(state.image(state.player)).save(folder / f"{name}.png", optimize=True)


if __name__ == "__main__":
    draw(Path(sys.argv[1] if len(sys.argv) > 1 else "."))
