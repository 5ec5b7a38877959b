from collections import Counter
from functools import cache
from math import sqrt
from types import SimpleNamespace

import pytest

import moondeck
from moondeck.engine.chance import FOR_DEAL, seed_generator
from moondeck.engine.core import NOBODY
from moondeck.engine.records import view
from moondeck.engine.state import State
from moondeck.games.alien.content.catalog import names
from moondeck.games.alien.content.sizes import EXPOSURE_CARDS, LAB_PURGES, MAX_DECK, ROUNDS
from moondeck.games.alien.content.tables import Team
from moondeck.games.alien.rules.events import Death
from moondeck.games.alien.rules.harm import die, reveal_alien
from moondeck.games.alien.rules.state import Phase, Question
from moondeck.games.alien.rules.station import lay_tile, put
from moondeck.games.alien.text.phrases import PLACES

MAP = [
    "Nest",        "Reactor",   "Medical Lab", "Armory",
    "Galley",      "Shuttle",   "Shelter",     "Comms",
    "Hydroponics", "Cargo Bay", "Data Core",   "Workshop",
]  # fmt: skip
CLEAN, RADIATION, INFECTED = "No effect", "Lethal radiation", "Infected"
MISS = "The attack misses."
TRIALS = 300


def about(chance):
    """Three standard errors around a share of the trials."""
    return pytest.approx(chance, abs=3 * sqrt(chance * (1 - chance) / TRIALS))


@cache
def _shared_game(jit, players):
    return moondeck.load("alien", jit=jit, players=players)


class Table:
    """A game that is arranged and played by names.

    Each key of `state.to_dict()` is an attribute, and `table[2]` is that dictionary's entry for player 2.
    """

    def __init__(self, jit):
        self.jit = jit

    def start(self, players=5, seed=0):
        """A game as its own set-up deals it."""
        self.game, self.next_event = _shared_game(self.jit, players), None
        self.state = self.game.new_state(seed)

    def arrange(self, players=5, *, turn=0, round=1, event="A Quiet Hour", next_event="Klaxons", **position):
        """The start of a turn, in a round that player 0 began. Every later round brings `next_event`.

        Unless told otherwise, all are unhurt Medics in the Shelter with no cards, the last player is the hidden Alien
        and the one before it the Bad Human, the station is MAP, face up, and an objective is open until the end.
        The other keywords are those of the four `_arrange` methods. Those that describe seats are keyed by seat.
        """
        self.game, self.next_event = _shared_game(self.jit, players), next_event
        engine = self.game.engine
        self.state = State(engine, bytes(engine.spec.state.dtype.itemsize))
        s = self._s
        s.round, s.event = round, names("events").index(event)
        s.phase, s.question, s.turn, s.core.player, s.actions = Phase.TURNS, Question.TURN, turn, turn, 2
        s.alive = (1 << players) - 1
        s.waiting = s.alive >> turn + 1 << turn + 1
        s.victim = s.ordered_to = s.pending.response = NOBODY
        for step in (self._arrange_station, self._arrange_seats, self._arrange_cards, self._arrange_fates):
            position = step(s, engine.t, **position)
        assert not position, f"unknown keywords: {position}"
        self.reseed(0)
        engine.drivers.relist.run(self.state.record, engine.tables, self.state.moves)

    def _arrange_station(self, s, t, face_down=(), small=(), objective="Copy the Records", ready=False, **rest):
        for place, name in enumerate(MAP):
            tile, room = names("rooms").index(name), s.rooms[place]
            s.place_of[tile] = room.tile = room.prey = NOBODY
            s.tiles_left |= 1 << tile
            room.small = dict(small).get(name, 0)
            if name not in face_down:
                lay_tile(s, t, place, tile)
        s.objective = NOBODY if objective is None else names("all_objectives").index(objective)
        s.deadline, s.ready, s.purges_left = ROUNDS, ready, LAB_PURGES
        s.objectives_done = sum(1 << names("all_objectives").index(name) for name in rest.pop("done", ()))
        return rest

    def _arrange_seats(self, s, t, alien=None, bad=None, characters=(), room="Shelter", rooms=(), **rest):
        players = t.limits.players
        self.alien = players - 1 if alien is None else alien
        for seat in range(players):
            p = s.seats[seat]
            is_bad = seat in ([players - 2] if bad is None else bad)
            p.role = Team.ALIEN if seat == self.alien else Team.BAD if is_bad else Team.GOOD
            p.character = names("characters").index(dict(characters).get(seat, "Medic"))
            p.health, p.shown_card = t.characters[p.character].health, Team.UNKNOWN
            for r in range(ROUNDS + 1):
                p.partners[r] = NOBODY
            for other in range(players):
                p.dealings[other].card_report = Team.UNKNOWN
            put(s, seat, MAP.index(dict(rooms).get(seat, room)))
        return rest

    def _arrange_cards(self, s, t, items=(), revealed=(), floor=(), plots=(), exposure=(), **rest):
        """`item_deck` and `plot_deck` list whole decks. `exposure_deck` lists one from the top."""
        free = dict.fromkeys(("items", "plots"), (1 << MAX_DECK) - 1)

        def take(deck, cards):
            taken = 0
            for name in cards:
                copies = getattr(t, deck)[names(deck).index(name)].cards & free[deck] & ~taken
                assert copies, f"no copy of {name!r} is left"
                taken |= copies & -copies
            free[deck] ^= taken
            return taken

        for seat in range(t.limits.players):
            p, face_up = s.seats[seat], take("items", dict(revealed).get(seat, ()))
            p.items = face_up | take("items", dict(items).get(seat, ()))
            p.plots = take("plots", dict(plots).get(seat, ()))
            s.known_items = s.revealed_items = s.revealed_items | face_up
            for name in dict(exposure).get(seat, ()):
                s.exposure[s.exposure_drawn] = names("exposure").index(name)
                p.exposure |= 1 << s.exposure_drawn
                s.exposure_drawn += 1
        for name, cards in dict(floor).items():
            s.rooms[MAP.index(name)].floor = take("items", cards)
            s.known_items |= s.rooms[MAP.index(name)].floor
        s.item_deck = take("items", rest.pop("item_deck")) if "item_deck" in rest else t.inventory_cards & free["items"]
        s.plot_deck = take("plots", rest.pop("plot_deck")) if "plot_deck" in rest else t.plot_cards & free["plots"]
        if "exposure_deck" in rest:
            deck = rest.pop("exposure_deck")
            s.exposure_drawn = EXPOSURE_CARDS - len(deck)
            for card, name in enumerate(deck, s.exposure_drawn):
                s.exposure[card] = names("exposure").index(name)
        return rest

    def _arrange_fates(self, s, t, powers=(), unveiled=False, infected=None, held=None, dead=(), health=(), **rest):
        s.powers = sum(1 << names("powers").index(name) for name in powers)
        if unveiled:
            reveal_alien(s, t, self.alien)
        if infected is not None:
            s.victim = infected
        if held is not None:
            s.quarantined = s.last_quarantined = 1 << held
            put(s, held, MAP.index("Shuttle"))
        for seat in dead:
            die(s, t, seat, Death.WOUNDS)
        for seat, amount in dict(health).items():
            s.seats[seat].health = amount
        return rest

    def play(self, *moves):
        for move in moves:
            if self.next_event:
                self._s.events_left = 1 << names("events").index(self.next_event)
            self.state.apply(move)

    def pass_until(self, question, player=None):
        while self.question != question or player not in (None, self.player):
            self.play("pass")

    def end_round(self):
        """Everyone passes, until the next Talk."""
        now = self.round
        while self.round == now:
            self.play("pass")

    def vote(self, *answers):
        self.play(*(f"vote {answer}" for answer in answers))

    def luckily(self, *moves, so_that):
        """Play with the first seed that gives the wanted outcome."""
        for _ in self._replays(moves, 2000):
            if so_that():
                return
        raise AssertionError("no seed gives that outcome")

    def hit(self, *moves):
        """Play so that no attack misses."""
        misses = self.count(MISS)
        self.luckily(*moves, so_that=lambda: self.count(MISS) == misses)

    def miss(self, *moves):
        misses = self.count(MISS)
        self.luckily(*moves, so_that=lambda: self.count(MISS) > misses)

    def shares(self, *moves, of):
        """How often each value of `of()` follows these moves, over seeded trials."""
        outcomes = Counter(of() for _ in self._replays(moves, TRIALS))
        return {outcome: times / TRIALS for outcome, times in outcomes.items()}

    def _replays(self, moves, seeds):
        before = self.state
        for seed in range(seeds):
            self.state = before.clone()
            self.reseed(seed)
            self.play(*moves)
            yield

    def reseed(self, seed):
        seed_generator(self._s.core.rng, seed, FOR_DEAL)

    def count(self, words, seat=0):
        """In how many sentences this seat has witnessed these words."""
        if not self.state.history and self.state.seed is None:  # just arranged: there is no log to read
            return 0
        return sum(words in sentence for sentence in self.state.events(seat))

    def witnesses(self, words):
        return [seat for seat in range(len(self.seats)) if self.count(words, seat)]

    def each(self, key):
        return [seat[key] for seat in self.seats]

    def floor(self, room):
        return self.rooms[PLACES[MAP.index(room)]]["floor"]

    def offered(self, start):
        """The rest of each legal move that starts so."""
        return {move.removeprefix(start).strip() for move in self.moves if move.startswith(start)}

    @property
    def _s(self):
        return view(self.state.record)[0]

    @property
    def moves(self):
        return {self.state.action_name(action) for action in self.state.legal_actions()}

    @property
    def asked(self):
        return self.question, self.player

    @property
    def actions(self):
        return self._s.actions

    @property
    def small(self):
        """Small aliens by room of MAP, face down or not."""
        return {name: self._s.rooms[place].small for place, name in enumerate(MAP) if self._s.rooms[place].small}

    @property
    def face_down(self):
        return [name for name, room in zip(MAP, self.rooms.values(), strict=True) if room["name"] is None]

    @property
    def exposure(self):
        """How many cards each seat has."""
        return [len(cards) for cards in self.each("exposure")]

    @property
    def outcome(self):
        return self.game.end_reasons[self.state.end_reason], self.state.returns()

    def __getitem__(self, seat):
        return SimpleNamespace(**self.seats[seat])

    def __getattr__(self, key):
        if key == "state":
            raise AttributeError("call start() or arrange() first")
        return self.state.to_dict()[key]
