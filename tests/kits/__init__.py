"""What the contract suite cannot know of a game. Each has a module of its name here, with:

- `VARIANTS`: option sets to test besides the defaults;
- `assert_conserved(state)`: no card is lost or doubled;
- `scramble(state, seat, rng)`: changes in place what the seat has not seen, without the help of `resample`.
"""

import importlib


def kit_of(name):
    return importlib.import_module(f"{__name__}.{name.replace('-', '_')}")
