"""The actions that go by face. A block is as long as the game's tables have room for player cards."""

from moondeck.authoring import rule
from moondeck.games.deckbuilder.state import BY_FACE, CHOOSE, RETRIEVE
from moondeck.games.deckbuilder.tables import Tables


@rule
def card_action(t: Tables, block: int, face: int) -> int:
    return BY_FACE + block * len(t.profiles) + face


@rule
def block_of(t: Tables, action: int) -> int:
    return (action - BY_FACE) // len(t.profiles)


@rule
def verb_of(t: Tables, action: int) -> int:
    """Its block, between frames. Nothing is chosen there, so CHOOSE is free to retrieve a card's other copy."""
    block = block_of(t, action)
    return RETRIEVE if block == CHOOSE else block


@rule
def face_in(t: Tables, action: int) -> int:
    return (action - BY_FACE) % len(t.profiles)
