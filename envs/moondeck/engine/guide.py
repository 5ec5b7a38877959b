"""What a game tells a person who plays it, beyond its picture."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, Literal, NamedTuple

from moondeck.engine.core import Event
from moondeck.pictures.scene import Thing

Sections = Mapping[str, str | Mapping[str, str]]
Notices = Mapping[str, Literal["good", "bad", "card"]]


class Guide(NamedTuple):
    """What `moondeck play` tells a person. Every part is optional, and reads only what the seat has seen.

    Args:
        summary: What the game is, in a sentence, for the list of games.
        rules: `(options)` gives the rules as sections by title, the first on how to win. A section is prose, with
            moves in backticks, or a dict of entries by name. Default: the spec's `rules_text`.
        legend: Things of the picture, each with what it means.
        titles: `(options)` gives a title for some of the names that options take, such as missions.
        pass_name: `(s, n)` says what `PASS` does in this position, such as "End turn". Default: its action's name.
        notices: `(s, n, seat)` gives sentences that the seat should not miss, each as "good", "bad" or "card".
        caution: `(s, n, action)` says why a legal move should be confirmed first, or gives "".
        stands_out: `(n, event)` is true of an event that the log highlights, such as a death.

    Example:
        >>> guide = Guide("Repair a ship with what you find.", pass_name=lambda s, n: "Stop searching")
    """

    summary: str = ""
    rules: Callable[[Any], Sections] | None = None
    legend: Sequence[tuple[Thing, str]] = ()
    titles: Callable[[Any], Mapping[str, str]] = lambda options: {}
    pass_name: Callable[[Any, Any], str] = lambda s, n: ""
    notices: Callable[[Any, Any, int], Notices] = lambda s, n, seat: {}
    caution: Callable[[Any, Any, int], str] = lambda s, n, action: ""
    stands_out: Callable[[Any, Event], bool] = lambda n, event: False


def sections_text(sections: Sections) -> str:
    """Rules that are `sections`, as in a `Guide`, in plain text for the spec's `rules_text`.

    Example:
        >>> sections_text({"How to win": "Repair the ship.", "Cards": {"Wrench": "Repair 1."}}).splitlines()
        ['How to win. Repair the ship.', '', 'Cards:', '- Wrench: Repair 1.']
    """
    return "\n\n".join(
        f"{title}. {part}"
        if isinstance(part, str)
        else "\n".join([f"{title}:", *(f"- {name}: {words}" for name, words in part.items())])
        for title, part in sections.items()
    )
