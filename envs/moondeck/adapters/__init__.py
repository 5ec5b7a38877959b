"""The games as other libraries' environments, each written once for all games."""

import gymnasium

from moondeck.games import CATALOG


def register() -> None:
    # No max_episode_steps: it would silently override the option max_steps.
    for name, entry in CATALOG.items():
        gymnasium.register(
            entry.id,
            entry_point="moondeck.adapters.single:GameEnv",
            vector_entry_point="moondeck.adapters.vector:GameVectorEnv",
            kwargs={"game": name},
        )
