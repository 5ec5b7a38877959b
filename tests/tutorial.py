"""The package that docs/new-game.md builds, as files."""

import re
from collections import defaultdict
from pathlib import Path

PAGE = Path(__file__).parents[1] / "docs" / "new-game.md"


def files():
    """Each block of code starts with a comment that names its file."""
    found = defaultdict(str)
    for name, code in re.findall(
        r"^```(?:python|toml)\n# (\S+)\n(.*?)^```", PAGE.read_text(), re.DOTALL | re.MULTILINE
    ):
        found[name] += code + "\n\n"
    return dict(found)


def write(folder, contents):
    for name, text in contents.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
