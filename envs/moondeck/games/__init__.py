"""Our own games. Each is written against `moondeck.authoring`, and registered as any other is."""

from moondeck.registry import register

_GAMES = (
    ("solitaire", "LunarSolitaire-v0", "Lunar Colonization", "solitaire"),
    ("luna", "AssaultOnLuna-v0", "Assault on Luna", "deckbuilder.luna"),
    ("alien", "HiddenAlien-v0", "Hidden Alien", "alien"),
    ("long-cold", "LongCold-v0", "The Long Cold", "deckbuilder.long_cold"),
    ("airstrike", "Airstrike-v0", "Last Night on Earth: Airstrike", "airstrike"),
)


def register_ours() -> None:
    for name, env_id, title, module in _GAMES:
        register(name, id=f"moondeck/{env_id}", entry_point=f"{__name__}.{module}", title=title)
