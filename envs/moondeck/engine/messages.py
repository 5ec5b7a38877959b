"""Free talk: short messages that moves carry. They are kept beside a game's record, so no rule or number reads them."""

import json
import re
import unicodedata
from collections.abc import Sequence
from typing import NamedTuple, Self, SupportsIndex

from moondeck.engine.checks import IllegalActionError, brief

MAX_MESSAGE = 280  # characters
_JOINERS = "\u200c\u200d"  # invisible, but part of Persian words and of emoji
_TEMPLATE_MARKS = re.compile(r"[<\[]")  # a server would read <|im_start|> or [INST] as the start of another turn


class Spoken(int):
    """An action's number, with a message. An agent's `act` may return one, and `state.history` keeps it.

    Attributes:
        message: Up to 280 characters, on one line.

    Example:
        >>> state = moondeck.load("alien").new_state(1)
        >>> state.apply(moondeck.Spoken(state.legal_actions()[0], "Stay together."))
        >>> state.history, state.history[0].message
        ([0], 'Stay together.')
    """

    message: str

    def __new__(cls, action: SupportsIndex, message: str) -> Self:
        spoken = super().__new__(cls, action.__index__())
        spoken.message = checked_message(message)
        return spoken

    def __reduce__(self) -> tuple[type[Self], tuple[int, str]]:
        return type(self), (int(self), self.message)


class Message(NamedTuple):
    """Something that a seat heard or said, from `state.messages`. The game does not vouch for it.

    Args:
        speaker: A seat.
        text: As the speaker wrote it, on one line.
        private: Not every seat heard it.
        position: How many of the seat's `events` came before it.

    Example:
        >>> print(moondeck.Message(2, 'I saw "Good".', private=False, position=9))
        > Player 2 says: "I saw \\"Good\\"."
    """

    speaker: int
    text: str
    private: bool
    position: int

    def __str__(self) -> str:
        """One line for a prompt, which the text can neither close nor leave."""
        return f"> Player {self.speaker} {'whispers' if self.private else 'says'}: {quoted(self.text)}"


def interleaved(events: Sequence[str], messages: Sequence[Message]) -> list[str | Message]:
    """All that a seat witnessed, in order."""
    log: list[str | Message] = list(events)
    for message in reversed(messages):
        log.insert(message.position, message)
    return log


def quoted(text: str) -> str:
    """As a JSON string."""
    return _TEMPLATE_MARKS.sub(lambda mark: f"\\u{ord(mark[0]):04x}", json.dumps(text, ensure_ascii=False))


def on_one_line(text: str) -> str:
    """Without line breaks, or what would steer a terminal or the direction of a page's text."""
    words = " ".join(text.split())
    kept = (each for each in words if unicodedata.category(each) not in ("Cc", "Cf", "Cs") or each in _JOINERS)
    return "".join(kept).strip()


def checked_message(given: object) -> str:
    if not isinstance(given, str):
        raise IllegalActionError(f"a message is text, not {brief(given)}")
    if len(text := given if len(given) > 10 * MAX_MESSAGE else on_one_line(given)) > MAX_MESSAGE:
        raise IllegalActionError(f"a message has at most {MAX_MESSAGE} characters, and this one has {len(text):,}")
    return text
