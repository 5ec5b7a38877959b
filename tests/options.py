"""Random values for all of a game's options, for the fuzz tests and the soak."""

from pathlib import Path

import moondeck

EXAMPLES = Path(__file__).parents[1] / "examples"
PACKS = {"luna": EXAMPLES / "outpost.toml", "long-cold": EXAMPLES / "lighthouse.toml"}
CHOICES = {"hero_players": [1, 2, 4], "max_steps": [1, 60, 60, *[None] * 27], "retries": [0, 0, 1, 3, 99]}
MOST_NAMES = {"heroes": 4, "boards": 4, "mission": 5, "character": 3, "campaign": 3}


def drawn_options(name, rng):
    """Drawn again until they go together."""
    while True:
        pack = rng.choice([None, None, PACKS.get(name)])
        sets = rng.choice([None, None, 1, 9]) if name == "luna" and not pack else None
        cards = {"pack": pack, "card_sets": sets}
        known = moondeck.load(name, **{key: value for key, value in cards.items() if value}).engine.options
        options = {key: cards[key] if key in cards else _drawn(known, key, rng) for key in type(known).model_fields}
        if "campaign" in options:
            del options[rng.choice(["campaign", "mission"])]
        try:
            return moondeck.load(name, **options).options | {"max_steps": options["max_steps"]}
        except ValueError:
            continue


def _drawn(known, key, rng):
    field, names = type(known).model_fields[key], known.names_for(key)
    if key in CHOICES:
        return rng.choice(CHOICES[key])
    if field.annotation is bool:
        return rng.random() < 0.5
    if key == "without" and not names:
        return []
    if key in MOST_NAMES and rng.random() < 0.6:
        single = [each for each in names if each != "all"]
        return rng.sample(single, rng.randint(0, min(MOST_NAMES[key], len(single))))
    if names:
        return "all" if "all" in names and rng.random() < 0.5 else rng.choice(names)
    low, high = (next(getattr(each, side) for each in field.metadata if hasattr(each, side)) for side in ("ge", "le"))
    return rng.randint(low, high)
