"""Types of card that rules name, as sets like `Card.types`."""

from moondeck.games.deckbuilder.content.catalog import members, type_bits
from moondeck.games.deckbuilder.content.packing import CONCERNED

EQUIPMENT = type_bits(members(["equipment"]))
LIVING = type_bits(["person", "animal"])
FACILITY = type_bits(["facility"])
STASHABLE = type_bits(members(CONCERNED["stashed"]))
