"""A game that is arranged and played by names, with scripted dice and draws. It is always interpreted.

The usual town, with its pits at A1, L3, L12 and C12:

    north-west  Plant A1-C2 (doors B2-B3, C2-D2), Gun Shop E1-F2 (door E2-E3), General Store A4-B5 (doors B4-B3, B5-C5)
    north-east  Junkyard K1-L2, Gas Station H2-I3, Bank K5-L6
    south-east  Police Station K8-L9, Church G11-I12
    south-west  Hangar A7-B8, Hospital A10-B12, Morgue C11-C12, Diner E11-E12
"""

from collections import Counter
from functools import cache
from math import sqrt
from types import SimpleNamespace

import pytest

import moondeck
from moondeck.engine.chance import FOR_DEAL, below, seed_generator
from moondeck.engine.core import NOBODY
from moondeck.engine.jit.intrinsics import lowest
from moondeck.engine.state import State
from moondeck.games.airstrike.content.areas import store, stored, union, without
from moondeck.games.airstrike.content.catalog import catalog
from moondeck.games.airstrike.content.grid import SPACE_NAMES
from moondeck.games.airstrike.content.sizes import BOARDS, CORNERS, HEROES, POOL, TEAM, ZOMBIES
from moondeck.games.airstrike.rules import cards, lasting, zombie_turn
from moondeck.games.airstrike.rules.flow import proceed
from moondeck.games.airstrike.rules.state import TaskKind
from moondeck.games.airstrike.rules.tasks import push_plain
from moondeck.games.airstrike.rules.town import lay_out, squares
from moondeck.games.airstrike.text.names import names
from moondeck.games.airstrike.text.view import dice_of
from tests.fixtures.airstrike import assert_conserved
from tests.play import ByName

TOWN = ("Main Street", "Highway", "Churchyard", "Airfield")
SHERIFF, JOSEPH = "Sheriff Anderson", "Father Joseph"
FLARE, TAKEN_OVER, NEEDED = "Emergency Flare", "My God, They've Taken the...", "Just What I Needed"
GROAN, HATE = "Uuuurrrggghh!", "Undead Hate the Living"
PITS = ["A1", "C12", "L12", "L3"]
# The two dice of a Random Building, in the usual town.
PLANT, GUN_SHOP, STORE, BANK, CHURCH = (2, 5), (2, 3), (2, 1), (3, 1), (4, 1)
# The hero's two dice, and then the zombie's.
LOSS, WIN, DOUBLES, TIE = (1, 2, 6), (5, 2, 1), (5, 5, 1), (4, 2, 4)
UNSCRIPTED = 4  # a spawn of four needs no choice of pit, and the Random Building is the Police Station

_BYSTANDERS, _OUT_OF_THE_WAY = ("Jake", "Becky", "Jenny", SHERIFF), ("G10", "H10", "I10")
_RESERVES = ("Billy", "Sally", "Johnny")


def about(chance, trials):
    """Three and a half standard errors around a share of the trials, for one test compares many shares."""
    return pytest.approx(chance, abs=3.5 * sqrt(chance * (1 - chance) / trials))


def spaces(text):
    """A set of names from "A1 B2 NW", where a compass point or "middle" is a space of the centre board."""
    return {name if name[-1].isdigit() else f"centre {name}" for name in text.split()}


@cache
def shared_game(**options):
    return moondeck.load("airstrike", jit=False, **options)


@cache
def laid_out(boards):
    """The record of an empty table with these boards, clockwise from the north-west."""
    engine = shared_game().engine
    state = State(engine, bytes(engine.spec.state.dtype.itemsize))
    s, numbers = state._s, [names("boards").index(name) for name in boards]
    for board in range(BOARDS):
        s.quarter[board] = numbers.index(board) if board in numbers else NOBODY
    for quarter, board in enumerate(numbers):
        s.boards[quarter] = board
    lay_out(s, engine.t)
    for figure in (*s.heroes, *s.zombies):
        figure.space = NOBODY
    for effect in s.lasting:
        effect.card = NOBODY
    s.fight.hero = NOBODY
    return state.record.tobytes()


class Table(ByName):
    """Each key of `state.to_dict()` is an attribute, and `table["Jake"]` is that hero's entry.

    Unless `fair` is set, an unscripted die shows UNSCRIPTED and an unscripted draw gives the first card in the data.
    While `brisk` is set, a seat that can only pass does so. While `willing` is set, a seat agrees to spawn, draw a
    new hero, or take a flare that can come from one place only.
    """

    def __init__(self, monkeypatch):
        self.dice, self.draws, self.fair, self.brisk, self._unscripted = [], [], False, True, 0
        self.willing, self._any_of = True, cards.any_of
        monkeypatch.setattr("moondeck.games.airstrike.rules.dice.below", self._roll)
        monkeypatch.setattr(zombie_turn, "below", self._roll)
        monkeypatch.setattr(cards, "below", lambda rng, n: below(rng, n) if self.fair else 0)
        monkeypatch.setattr(cards, "any_of", self._draw)

    def _roll(self, rng, sides):
        if self.dice:
            assert self.dice[0] <= sides
            return self.dice.pop(0) - 1
        if self.fair:
            return below(rng, sides)
        self._unscripted += 1
        assert self._unscripted < 500, "an unscripted Random Building is being rolled again for ever"
        return min(UNSCRIPTED, sides) - 1

    def _draw(self, s, pile):
        if self.draws and pile == s.decks[_side_of(self.draws[0])].pile:
            return lowest(self._copies(self.draws.pop(0), pile))
        return self._any_of(s, pile)

    def start(self, seed=0, dice=(), **options):
        """A game as its own set-up deals it, with fair dice after any that are given."""
        self.game, self.fair, self._begun = shared_game(**options), True, True
        self.dice += dice
        self.state = self.game.new_state(seed)

    def arrange(self, heroes=None, *, boards=TOWN, turn=12, hero_players=1, airstrikes=7, **position):
        """A position between turns. `heroes` gives spaces by name, and others make up the four, far to the south.

        The other keywords are those of the three `_arrange` methods. Those that describe heroes are keyed by name.
        """
        self.game, self._begun = shared_game(hero_players=hero_players, airstrikes=airstrikes), False
        self.state, self._unscripted = State(self.game.engine, laid_out(tuple(boards))), 0
        s, t = self.state._s, self.game.engine.t
        s.turn, position["heroes"] = turn, heroes or {"Jake": "centre middle"}
        for step in (self._arrange_figures, self._arrange_town, self._arrange_cards):
            position = step(s, t, **position)
        assert not position, f"unknown keywords: {position}"
        self.reseed(0)

    def _arrange_figures(self, s, t, heroes, wounds=(), zombies=(), zombie_heroes=(), deaths=0, **rest):
        others = [name for name in _BYSTANDERS if name not in heroes]
        self.team = [*heroes, *others][:TEAM]
        for hero, space in enumerate([*heroes.values(), *_OUT_OF_THE_WAY][:TEAM]):
            h, name = s.heroes[hero], self.team[hero]
            h.character, h.space, h.faith = names("heroes").index(name), SPACE_NAMES.index(space), NOBODY
            h.wounds = dict(wounds).get(name, 0)
        risen = dict(zombie_heroes)
        reserves = [name for name in (*_RESERVES, *others) if name not in (*self.team, *risen)]
        s.standing, s.unused = (1 << TEAM) - 1, sum(1 << names("heroes").index(name) for name in reserves[:2])
        s.deaths = max(deaths, len(risen))
        for zombie, space in (*enumerate(zombies), *enumerate(risen.values(), POOL)):
            s.zombies[zombie].space = SPACE_NAMES.index(space)
            s.walking |= 1 << zombie
        for zombie, name in enumerate(risen, POOL):
            s.zombies[zombie].character = names("heroes").index(name)
            s.zombies[zombie].wounds = dict(wounds).get(name, 0)
        return rest

    def _arrange_town(self, s, t, counters=(), destroyed=(), flares=(), **rest):
        placed = {number: names("places").index(name) for name, number in dict(counters).items()}
        for counter, number in enumerate(range(1, 7)):
            s.counter_number[counter], s.counter_at[counter] = number, placed.get(number, NOBODY)
        for building in map(names("places").index, destroyed):
            s.buildings, s.destroyed = s.buildings ^ 1 << building, s.destroyed | 1 << building
            store(s.ruins, union(stored(s.ruins), squares(s, t, building)))
        store(s.pits, without(stored(s.pits), stored(s.ruins)))
        s.flares = sum(1 << CORNERS.index(SPACE_NAMES.index(space)) for space in flares)
        return rest

    def _arrange_cards(self, s, t, items=(), hand=(), zombie_hand=(), in_play=(), discards=(), **rest):
        """`hand` is seat 0's, or keyed by seat. `in_play` lists lasting cards, each a name or a name and its site.

        `hero_deck` and `zombie_deck` list whole decks, and the cards left over are then discards.
        """
        for side in (HEROES, ZOMBIES):
            s.decks[side].pile = t.deck[side]
        for name, carried in dict(items).items():
            s.heroes[self.team.index(name)].items = self._take(carried)
        for seat, held in {**(hand if isinstance(hand, dict) else {0: hand}), t.hero_players: zombie_hand}.items():
            s.hands[seat] = self._take(held)
        for name, site in (each if isinstance(each, tuple) else (each, None) for each in in_play):
            card, sites = self._take([name]), SPACE_NAMES if site in SPACE_NAMES else names("places")
            s.decks[ZOMBIES].in_play |= card
            does = catalog().cards[name].uses[0].does
            lasting.begin(s, lowest(card), does, sites.index(site) if site else NOBODY)
        for name in discards:
            s.decks[_side_of(name)].discards |= self._take([name])
        for deck, key in zip(s.decks, ("hero_deck", "zombie_deck"), strict=True):
            if key in rest:
                pile = self._take(rest.pop(key))
                deck.pile, deck.discards = pile, deck.discards | deck.pile
        return rest

    def _take(self, wanted):
        taken = 0
        for name in wanted:
            deck = self.state._s.decks[_side_of(name)]
            card = 1 << lowest(self._copies(name, deck.pile))
            deck.pile, taken = deck.pile ^ card, taken | card
        return taken

    def _copies(self, name, pile):
        copies = pile & self.game.engine.t.copies[names("cards").index(name)]
        assert copies, f"no copy of {name!r} is left"
        return copies

    def reseed(self, seed):
        seed_generator(self.state._s.core.rng, seed, FOR_DEAL)

    def hero_turn(self):
        push_plain(self.state._s, TaskKind.HERO_TURN)
        self._begin()

    def zombie_turn(self, dice=(), draws=None):
        """The turn whose number was arranged. Without `draws`, the zombies neither discard nor draw in it."""
        s = self.state._s
        self.dice += dice
        self.draws += draws or ()
        s.turn += 1
        zombie_turn.begin(s, self.game.engine.t)
        for task in s.tasks[: s.depth]:
            if draws is None and task.kind in (TaskKind.DISCARD, TaskKind.REFILL):
                task.kind = TaskKind.NOTHING
        self._begin()

    def _begin(self):
        engine, self._begun = self.game.engine, True
        proceed(self.state._s, engine.t)
        engine.drivers.relist.run(self.state.record, engine.tables, self.state.moves)
        self.state._log_events()
        self._settle()

    def act(self, hero=None, roll=UNSCRIPTED):
        """Up to the Move Action of a hero, by default the first. Cards are not used at the start of the turn."""
        if not self._begun:
            self.hero_turn()
        self.pass_until(TaskKind.NEXT_HERO)
        self.play(f"choose {hero or self.team[0]}", dice=[roll])

    def fight(self, *dice):
        """The first hero stays put in the Hero turn, and fights with these dice."""
        self.act()
        self.pass_until(TaskKind.MOVE_ACTION)
        self.play("pass", dice=dice)

    def play(self, *moves, dice=(), draws=()):
        self.dice += dice
        self.draws += draws
        for move in moves:
            self.state.apply(move)
            self._settle()

    def _settle(self):
        assert_conserved(self.state)
        while (self.brisk and self.state.legal_actions() == [0]) or self._is_offered():
            self.state.apply(self.state.legal_actions()[-1])
            assert_conserved(self.state)

    def _is_offered(self):
        offers = (TaskKind.SPAWN, TaskKind.NEW_HERO, TaskKind.TAKE_FLARE)
        return self.willing and self.question in offers and len(self.state.legal_actions()) == 2

    def pass_until(self, *questions):
        """Where a seat cannot pass, it makes its first move."""
        while self.question not in questions:
            self.play(self.state.legal_actions()[0])

    def end_turn(self):
        """Everyone does as little as they can, until this side's turn is over."""
        s = self.state._s
        now = s.turn, s.side
        while (s.turn, s.side) == now and not self.state.is_terminal:
            self.play(self.state.legal_actions()[0])

    def shares(self, play, trials, of):
        """How often each value of `of()` follows `play()` from the arranged position, with fair dice."""
        record, outcomes, self.fair = self.state.record.tobytes(), Counter(), True
        for seed in range(trials):
            self.state, self._begun = State(self.game.engine, record), False
            self.reseed(seed)
            play()
            outcomes[of()] += 1
        return {outcome: times / trials for outcome, times in outcomes.items()}

    def offered(self, start):
        """The rest of each legal move that starts so."""
        return {move.removeprefix(start).strip() for move in self.moves if move.startswith(start)}

    def count(self, words, seat=0):
        """In how many sentences this seat has witnessed these words."""
        return sum(words in sentence for sentence in self.state.events(seat))

    @property
    def question(self):
        return TaskKind(self.state._s.task.kind)

    @property
    def asked(self):
        return self.question, self.state.player

    @property
    def reach(self):
        return self.offered("go to")

    @property
    def roll(self):
        """How far the acting hero may go."""
        return self.state._s.roll

    @property
    def fight_dice(self):
        """The hero's and the zombie's, highest first."""
        return dice_of(self.state._s, HEROES), dice_of(self.state._s, ZOMBIES)

    @property
    def zombies(self):
        return sorted(self.state.to_dict()["zombies"])

    @property
    def hand(self):
        return self.hands[0]

    @property
    def zombie_hand(self):
        return self.hands[-1]

    @property
    def discards(self):
        """Of both decks."""
        return sorted(name for pile in self.state.to_dict()["discards"].values() for name in pile)

    @property
    def outcome(self):
        return self.ending, self.state.returns()

    def __getitem__(self, name):
        whole = self.state.to_dict()
        return SimpleNamespace(**(whole["heroes"] | whole["zombie_heroes"])[name])

    def __getattr__(self, key):
        if key == "state":
            raise AttributeError("call start() or arrange() first")
        return self.state.to_dict()[key]


def _side_of(card):
    return HEROES if card in catalog().hero_cards else ZOMBIES
