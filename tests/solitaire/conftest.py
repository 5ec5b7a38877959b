import pytest

import moondeck
from moondeck.engine.records import view
from moondeck.games.solitaire.content import FLEET_START, NAMES
from moondeck.games.solitaire.rules.cards import DECK
from tests.play import ByName


def cards(names):
    return sum(1 << NAMES.index(name) for name in names)


class Table(ByName):
    """A position arranged and played by card names. Cards that are not named are out of play."""

    def __init__(self, jit):
        self.jit = jit

    def arrange(self, *columns, fleet="", built="", **options):
        """A column is "region terrain... | run...", or only a run. `built` names each colony's top card."""
        self.game = moondeck.load("solitaire", jit=self.jit, **options | {"fleet": options.pop("mode", "open")})
        self.state = self.game.new_state(0)
        s = view(self.state.record)[0]
        s.seen, s.fleet = DECK, cards(fleet.split())
        tops = [NAMES.index(name) for name in built.split()]
        s.colonies = sum(1 << card for top in tops for card in range(top % 4, top + 1, 4))
        s.most_built = s.colonies.bit_count()
        for c, column in enumerate([*columns, "", "", "", ""][:4]):
            buried, _, run = (part.split() for part in column.rpartition("|"))
            s.columns[c].run, s.columns[c].buried = cards(run), len(buried)
            s.seen &= ~cards(buried[1:])
            for depth, name in enumerate(buried):
                s.deal[5 * c + depth] = NAMES.index(name)
        gone = next(name for name in NAMES if name not in fleet.split())
        for place, name in enumerate([*fleet.split(), *[gone] * 32][:32], start=FLEET_START):
            s.deal[place] = NAMES.index(name)
        s.undrawn = 52
        self.game.engine.drivers.relist.run(self.state.record, self.game.engine.tables, self.state.moves)

    def deal(self, names, **options):
        self.game = moondeck.load("solitaire", jit=self.jit, **options)
        self.state = self.game.new_state(deal=full_deal(names))

    def column(self, number):
        return self.state.text(0).splitlines()[number].partition(": ")[2]


def full_deal(names):
    """These cards first, then the others in order."""
    return names.split() + [name for name in NAMES if name not in names.split()]


@pytest.fixture(params=[True, False], ids=["compiled", "interpreted"])
def table(request):
    return Table(request.param)
