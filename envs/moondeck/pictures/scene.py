"""What a game may put in a picture. A tone is a name in `palette.TONES`, and an icon one in icons.toml."""

from dataclasses import dataclass, field
from typing import NamedTuple

from moondeck.pictures.boxes import Box

WIDTH, HEIGHT = 1280, 800  # multiples of 16, which video codecs want
TABLE = Box(12, 10, WIDTH - 24, 726)  # the game's part; the caption takes the rest
CAPTION = Box(12, 744, WIDTH - 24, 48)

WALL = 4  # its thickness


class Panel(NamedTuple):
    """A zone of the table."""

    title: str = ""
    note: str = ""
    tone: str = ""  # of its edge


class Label(NamedTuple):
    """Wrapped to its box, in smaller type if need be, and cut short as a last resort."""

    text: str
    size: int = 14
    tone: str = "white"
    bold: bool = False
    centred: bool = False
    from_top: bool = False


class Chip(NamedTuple):
    text: str
    tone: str = "slate"
    icon: str = ""


class Chips(NamedTuple):
    """In one row, squeezed to fit."""

    chips: tuple[Chip, ...]
    to_right: bool = False


class Card(NamedTuple):
    """In a low box it leaves out its art, and then its text."""

    title: str
    text: str
    tone: str
    icon: str
    kind: str = ""
    badges: tuple[Chip, ...] = ()
    status: str = ""
    copies: int = 1


class PlayingCard(NamedTuple):
    rank: str
    suit: str  # an icon
    status: str = ""  # greys it out


class Pile(NamedTuple):
    """Face down. With no size, one card."""

    tone: str
    icon: str
    label: str = ""
    size: int | None = None


class Slot(NamedTuple):
    """A place where a card could lie."""

    icon: str = ""
    label: str = ""


class Room(NamedTuple):
    name: str
    tone: str
    icon: str
    face_down: bool = False


class Corridor(NamedTuple):
    tone: str = "slate"


class Figure(NamedTuple):
    tone: str
    label: str = ""
    icon: str = ""


class Floor(NamedTuple):
    """Squares of a map, each with the icon if there is one. With no tone, they are bare ground."""

    tone: str
    columns: int = 1
    rows: int = 1
    icon: str = ""
    dark: bool = False  # the tone is then left to the lines and the icons


class Walls(NamedTuple):
    """Around its box. A door is the stretch of wall that it takes up."""

    tone: str
    doors: tuple[Box, ...]


class Spot(NamedTuple):
    """The outline of a place on a map."""

    tone: str
    rim: int = 1


class Token(NamedTuple):
    """A round piece that is readable when small, with an icon or a short label."""

    tone: str
    label: str = ""
    icon: str = ""
    badge: str = ""  # a small token shows it in place of the icon
    dimmed: bool = False


class Emblem(NamedTuple):
    """An icon alone."""

    icon: str
    tone: str


class Die(NamedTuple):
    pips: int  # 0 to 9
    tone: str


class Button(NamedTuple):
    """A few words on a plain tile, such as a move that has no piece."""

    text: str
    tone: str = "slate"


class Counter(NamedTuple):
    label: str
    value: str
    tone: str
    icon: str


class Track(NamedTuple):
    """A row of icons, one for each tone. An empty tone is an empty place."""

    icon: str
    tones: tuple[str, ...]


class Mark(NamedTuple):
    """The ring around what the last move touched."""

    radius: int


class Arrow(NamedTuple):
    """From one point of its box to another."""

    start: tuple[int, int]
    end: tuple[int, int]


_OnAMap = Room | Corridor | Figure | Floor | Walls | Spot | Token | Emblem
Thing = (
    Panel | Label | Chips | Card | PlayingCard | Pile | Slot | Die | Button | Counter | Track | Mark | Arrow | _OnAMap
)


class Piece(NamedTuple):
    thing: Thing
    box: Box
    key: str  # by which a move names it, for clicking; several pieces may share one
    tip: str  # shown on pointing at it


@dataclass
class Scene:
    """Pieces from the bottom up."""

    prompt: str = ""  # what is being asked, and of whom
    pieces: list[Piece] = field(default_factory=list)

    def put(self, thing: Thing, box: Box, key: str = "", tip: str = "", marked: bool = False) -> None:
        if isinstance(thing, Card) and not tip:
            tip = "\n".join(filter(None, [thing.title, thing.text, thing.status]))
        self.pieces.append(Piece(thing, box, key, tip))
        if marked:
            ring = box.inset(-3)
            self.pieces.append(Piece(Mark(ring.h // 2 if isinstance(thing, Figure | Token) else 11), ring, "", ""))

    def point(self, source: Box, target: Box) -> None:
        (x1, y1), (x2, y2), margin = source.centre, target.centre, 14
        box = Box(min(x1, x2), min(y1, y2), abs(x2 - x1), abs(y2 - y1)).inset(-margin)
        self.put(Arrow((x1 - box.x, y1 - box.y), (x2 - box.x, y2 - box.y)), box)
