"""Colours."""

from typing import NamedTuple, TypeVar

T = TypeVar("T")


class Tone(NamedTuple):
    deep: str  # carries white text
    main: str
    pale: str  # is readable on the table


class Named(dict[str, T]):
    """Tones or icons, by the names that scenes use. An unknown name is an error that lists the known ones."""

    def __init__(self, what: str, items: dict[str, T]) -> None:
        super().__init__(items)
        self.what = what

    def __missing__(self, name: object) -> T:
        raise ValueError(f"a picture has the unknown {self.what} {name!r}. Choose from: {', '.join(self)}")


_TONES = {
    "white": Tone("#4b566b", "#c3cbd9", "#f2f5fa"),
    "slate": Tone("#2f3a50", "#566583", "#a3b0c8"),
    "red": Tone("#7d2029", "#d0454f", "#ffb3b3"),
    "orange": Tone("#834114", "#dd7f33", "#ffd0a3"),
    "gold": Tone("#6e5410", "#d6a72c", "#ffe08a"),
    "lime": Tone("#40591a", "#84ad35", "#d6f09c"),
    "green": Tone("#1b5a3a", "#36a269", "#a9ebc6"),
    "teal": Tone("#14565e", "#2b9fac", "#a5eaf0"),
    "blue": Tone("#1f4482", "#457fdb", "#b7d3ff"),
    "violet": Tone("#4a2f84", "#8a63d8", "#d8c6ff"),
    "pink": Tone("#7a2659", "#d25aa2", "#ffc2e5"),
    "brown": Tone("#513a28", "#987352", "#e8cfb4"),
}
TONES = Named("tone", _TONES)
SKY, PANEL, EDGE, HOLLOW = "#0d1220", "#171f32", "#2a3650", "#111828"
PAPER, GREY_PAPER, INK, RED_INK = "#f7f3e8", "#b4bbca", "#1c2130", "#c22634"
WHITE, MARK = "#ffffff", "#ffd34d"
FLAT_COLOURS = (
    *(SKY, PANEL, EDGE, HOLLOW, PAPER, GREY_PAPER, INK, RED_INK, WHITE, MARK),
    *(colour for tone in TONES.values() for colour in tone),
)
