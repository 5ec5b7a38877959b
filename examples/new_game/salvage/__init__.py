"""Salvage, a small solo game. `import moondeck` imports this module, so it only says where the game is."""

import moondeck

moondeck.register("salvage", id="examples/Salvage-v0", entry_point="salvage.game", title="Salvage")
