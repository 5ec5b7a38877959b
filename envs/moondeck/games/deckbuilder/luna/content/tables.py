"""The tables, with room for this game's cards, and for its options."""

from typing import Annotated

from moondeck.authoring import I8, I32, I64, Array
from ...common.content.sizes import MISSIONS
from ...common.content.tables import Card, Mission, Profile, Tables
from .sizes import CARD_FACES, FACES


class LunaMission(Mission):
    sorts: Annotated[Array[I32], FACES]


class LunaTables(Tables):
    cards: Annotated[Array[Card], FACES]
    missions: Annotated[Array[LunaMission], MISSIONS]  # type: ignore[assignment]
    profiles: Annotated[Array[Profile], CARD_FACES]
    characters_drawn: I64  # as `missions_drawn`
    removed_heretics: I8
