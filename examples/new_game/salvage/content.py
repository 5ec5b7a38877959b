"""What is fixed before a game begins: its numbers, options and tables."""

from moondeck.authoring import GameOptions, Limits, Record, Sizes

CRATES, KINDS, DIVES, GOAL = 12, 4, 3, 8
LEAK = 0  # the other kinds of crate are known by the parts that they hold


class Options(GameOptions):
    def sizes(self) -> Sizes:
        return Sizes(players=1, max_legal_actions=2, max_steps=CRATES + DIVES, patience=CRATES + DIVES)


class Tables(Record):
    limits: Limits
