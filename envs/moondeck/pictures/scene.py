"""What a game may put in a picture. A tone is a name in `palette.TONES`, and an icon one in icons.toml."""

from dataclasses import dataclass, field
from typing import NamedTuple

from moondeck.pictures.boxes import Box

WIDTH, HEIGHT = 1280, 800  # multiples of 16, which video codecs want
TABLE = Box(12, 10, WIDTH - 24, 726)  # the game's part; the caption takes the rest
CAPTION = Box(12, 744, WIDTH - 24, 48)

WALL = 4  # its thickness


class Panel(NamedTuple):
    """A zone of the table, with a `title`, a `note` beside it, and the `tone` of its edge.

    >>> scene.put(Panel("Hand", "5 cards"), box)
    """

    title: str = ""
    note: str = ""
    tone: str = ""


class Label(NamedTuple):
    """`text` of a `size` and `tone`, perhaps `bold`, `centred` or `from_top`. It wraps, and shrinks to 15.

    >>> scene.put(Label("Round 3", size=20), box)
    """

    text: str
    size: int = 15
    tone: str = "white"
    bold: bool = False
    centred: bool = False
    from_top: bool = False


class Chip(NamedTuple):
    """A short `text` on a ground of a `tone`, with an `icon` if one is given. It goes in `Chips` or on a `Card`.

    >>> cost = Chip("2", "slate", "wrench")
    """

    text: str
    tone: str = "slate"
    icon: str = ""


class Chips(NamedTuple):
    """`chips` in one row, squeezed to fit, and with `to_right` at its far end.

    >>> scene.put(Chips((Chip("2", "red", "heart"),)), box)
    """

    chips: tuple[Chip, ...]
    to_right: bool = False


class Card(NamedTuple):
    """A card with a `title`, `text`, `tone` and `icon`, and perhaps a `kind`, `badges`, a `status` and `copies`.

    Where room is short it leaves out its icon, and then cuts its text.

    >>> scene.put(Card("Rifle", "Deal 2 damage.", "red", "gun"), box)
    """

    title: str
    text: str
    tone: str
    icon: str
    kind: str = ""
    badges: tuple[Chip, ...] = ()
    status: str = ""
    copies: int = 1


class PlayingCard(NamedTuple):
    """A card with a `rank`, and an icon as its `suit`. A `status` greys it out.

    >>> scene.put(PlayingCard("K", "spade"), box)
    """

    rank: str
    suit: str
    status: str = ""


class Pile(NamedTuple):
    """Face-down cards with a `tone`, an `icon` and a `label`. With no `size`, it is one card.

    >>> scene.put(Pile("blue", "moon", "Deck", size=30), box)
    """

    tone: str
    icon: str
    label: str = ""
    size: int | None = None


class Slot(NamedTuple):
    """A place where a card could lie, with an `icon` and a `label`.

    >>> scene.put(Slot(label="Discards"), box)
    """

    icon: str = ""
    label: str = ""


class Room(NamedTuple):
    """A room on a map, with a `name`, `tone` and `icon`. It may be `face_down`.

    >>> scene.put(Room("Lab", "green", "flask"), box)
    """

    name: str
    tone: str
    icon: str
    face_down: bool = False


class Corridor(NamedTuple):
    """A link between rooms, in a `tone`.

    >>> scene.put(Corridor(), box)
    """

    tone: str = "slate"


class Figure(NamedTuple):
    """A player's figure in a `tone`, with a `label` or an `icon`.

    >>> scene.put(Figure("red", "2"), box)
    """

    tone: str
    label: str = ""
    icon: str = ""


class Floor(NamedTuple):
    """`columns` by `rows` squares of a map, each with the `icon`. With no `tone`, they are bare ground.

    If it is `dark`, the tone is left to the lines and the icons.

    >>> scene.put(Floor("brown", 3, 3), box)
    """

    tone: str
    columns: int = 1
    rows: int = 1
    icon: str = ""
    dark: bool = False


class Walls(NamedTuple):
    """Walls of a `tone` around its box. Each of the `doors` is the stretch of wall that it takes up.

    >>> scene.put(Walls("white", doors=()), box)
    """

    tone: str
    doors: tuple[Box, ...]


class Spot(NamedTuple):
    """The outline of a place on a map, in a `tone`, and `rim` pixels thick.

    >>> scene.put(Spot("gold", rim=2), box)
    """

    tone: str
    rim: int = 1


class Token(NamedTuple):
    """A small round piece in a `tone`, with a `label` or an `icon`, and perhaps `dimmed`.

    A very small one shows its `badge` in place of the icon.

    >>> scene.put(Token("green", icon="zombie"), box)
    """

    tone: str
    label: str = ""
    icon: str = ""
    badge: str = ""
    dimmed: bool = False


class Emblem(NamedTuple):
    """An `icon` alone, in a `tone`.

    >>> scene.put(Emblem("star", "gold"), box)
    """

    icon: str
    tone: str


class Die(NamedTuple):
    """A die that shows 0 to 9 `pips`, in a `tone`.

    >>> scene.put(Die(6, "white"), box)
    """

    pips: int
    tone: str


class Button(NamedTuple):
    """A short `text` on a tile of a `tone`, such as for a move that has no piece.

    >>> scene.put(Button("Pass"), box)
    """

    text: str
    tone: str = "slate"


class Counter(NamedTuple):
    """A `value` with its `label`, `tone` and `icon`.

    >>> scene.put(Counter("Points", "7", "gold", "star"), box)
    """

    label: str
    value: str
    tone: str
    icon: str


class Track(NamedTuple):
    """A row of one `icon`, with a place for each of the `tones`. An empty tone is an empty place.

    >>> scene.put(Track("heart", ("red", "red", "")), box)
    """

    icon: str
    tones: tuple[str, ...]


class Mark(NamedTuple):
    """The ring around what the last move touched, with corners of a `radius`.

    >>> scene.put(Mark(11), box)
    """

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
    """A `thing` in its `box`, with the `key` and `tip` that `Scene.put` was given.

    >>> keys = {piece.key for piece in scene.pieces if isinstance(piece, Piece)}
    """

    thing: Thing
    box: Box
    key: str
    tip: str


@dataclass
class Scene:
    """A picture of 1280 by 800 pixels, of which the game fills the box `TABLE`.

    Args:
        prompt: What is being asked, and of whom.
        pieces: From the bottom up.

    Example:
        >>> scene, (left, right) = Scene("Your move."), side_by_side(TABLE, (1, 1))
        >>> scene.put(Button("Pass"), left, key="pass")
        >>> scene.point(left, right)
    """

    prompt: str = ""
    pieces: list[Piece] = field(default_factory=list)

    def put(self, thing: Thing, box: Box, key: str = "", tip: str = "", marked: bool = False) -> None:
        """Draw `thing` in `box`, over what is there.

        Args:
            key: The name by which `clicks` points to it. Several pieces may share one.
            tip: Shown on pointing at it.
            marked: Ring it, as something that the last move touched.
        """
        if isinstance(thing, Card) and not tip:
            tip = "\n".join(filter(None, [thing.title, thing.text, thing.status]))
        self.pieces.append(Piece(thing, box, key, tip))
        if marked:
            ring = box.inset(-3)
            self.pieces.append(Piece(Mark(ring.h // 2 if isinstance(thing, Figure | Token) else 11), ring, "", ""))

    def point(self, source: Box, target: Box) -> None:
        """Draw an arrow from the box `source` to the box `target`."""
        (x1, y1), (x2, y2), margin = source.centre, target.centre, 14
        box = Box(min(x1, x2), min(y1, y2), abs(x2 - x1), abs(y2 - y1)).inset(-margin)
        self.put(Arrow((x1 - box.x, y1 - box.y), (x2 - box.x, y2 - box.y)), box)
