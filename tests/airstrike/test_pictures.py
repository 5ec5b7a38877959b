"""What is particular to Airstrike's picture."""

import itertools

import pytest

import moondeck
from moondeck.engine.core import NOBODY
from moondeck.engine.records import view
from moondeck.games.airstrike.content.areas import spaces_in, stored
from moondeck.games.airstrike.content.grid import SPACE_NAMES
from moondeck.games.airstrike.content.sizes import BUILDINGS, HEROES, HORDE, LASTING, MAX_DICE, POOL, ZOMBIES
from moondeck.games.airstrike.content.tables import Does, is_lasting
from moondeck.games.airstrike.render.geometry import BOXES, sites
from moondeck.games.airstrike.rules import lasting
from moondeck.games.airstrike.rules.state import TaskKind, members
from moondeck.games.airstrike.rules.town import building_at, ways_from
from moondeck.games.airstrike.text.names import names
from moondeck.pictures.lettering import width
from moondeck.pictures.looks import shapes_of
from moondeck.pictures.scene import TABLE, WALL, Arrow, Die, Token
from moondeck.pictures.shapes import Words
from tests.pictures.test_scenes import inside
from tests.play import walk


def at_question(question, seed=1, **options):
    """The first position of a random game that asks this, and its record to arrange."""
    game = moondeck.load("airstrike", jit=False, **options)
    state = next(state for state in walk(game, seed) if state._s.task.kind == question).clone()
    return state, view(state.record)[0], game.engine.t


def copy_of(t, name):
    return 1 << members(t.copies[names("cards").index(name)])[0]


def crowded(question=TaskKind.MOVE_ACTION):
    """Every figure in one square, every lasting card in play, and most of both decks in the hands."""
    state, s, t = at_question(TaskKind.MOVE_ACTION, hero_players=4)
    for figure in (*s.heroes, *s.zombies):
        figure.space = SPACE_NAMES.index("C6")
    s.walking, s.unmoved, s.deaths, s.flares, s.cornered = (1 << HORDE) - 1, 0b11, 2, 0b101, True
    s.counters_shown, s.task.kind = 0b111111, question
    for zombie in range(POOL, HORDE):
        s.zombies[zombie].character = members(s.unused)[zombie - POOL]
    lasting_cards = [(card, t.uses[t.first_use[t.kind_of[ZOMBIES][card]]].does) for card in members(t.deck[ZOMBIES])]
    lasting_cards = [(card, does) for card, does in lasting_cards if is_lasting(does)]
    for (card, does), building in zip(
        lasting_cards[lasting.slots(s).bit_count() :], itertools.cycle(members(s.buildings)[:3])
    ):
        lasting.begin(s, card, Does(does), NOBODY if does in (Does.RAIN, Does.SMOKE) else building)
    cards = members(t.hand_cards[HEROES])
    for seat, share in enumerate((cards[::2], cards[1::2], [], [], members(t.hand_cards[ZOMBIES])[::2])):
        s.hands[seat] = sum(1 << card for card in share)
    s.decks[HEROES].known, s.decks[HEROES].discards = s.hands[1], t.deck[HEROES]
    s.heroes[0].items, s.heroes[0].extra_dice, s.heroes[0].faith, s.heroes[0].foes = t.weapons | t.flares, 2, 0, 255
    s.fight.hero, s.fight.zombie = 0, POOL
    s.fight.dice[HEROES][8], s.fight.dice[ZOMBIES][0] = MAX_DICE, MAX_DICE
    return state


@pytest.mark.parametrize("question", [TaskKind.MOVE_ACTION, TaskKind.NEED])
def test_the_most_crowded_table_keeps_everything_in_its_place(question):
    state = crowded(question)
    for seat in (0, 4, None):
        pieces = state._scene(seat).pieces[:-4]
        for thing, box, _, _ in pieces:
            assert box.w > 0 and box.h > 0 and inside(box, TABLE.inset(-3)), thing
            for words in (shape for shape in shapes_of(thing, box.w, box.h) if isinstance(shape, Words)):
                assert 0 <= words.x <= box.w - width(words.text, words.size, words.bold), thing
        square = BOXES[SPACE_NAMES.index("C6")]
        tokens = [thing for thing, box, _, _ in pieces if isinstance(thing, Token) and inside(box, square)]
        assert len(tokens) == 8 and [token.badge for token in tokens if token.tone == "lime"] == ["12", "2"]
        assert sum(piece.key.startswith("lasting") for piece in pieces) == LASTING
        assert sum(isinstance(piece.thing, Die) for piece in pieces) == 2 * MAX_DICE * (
            question == TaskKind.MOVE_ACTION
        )


def test_every_legal_move_has_a_piece_to_click():
    game = moondeck.load("airstrike", jit=False, hero_players=2)
    for state in itertools.takewhile(lambda state: not state.is_terminal, walk(game, 3)):
        keys = {piece.key for piece in state._scene(state.player).pieces}
        for action in state.legal_actions():
            [key] = game.engine.spec.clicks(state._s, game.engine.narrator, action)
            assert key in keys, state.action_name(action)


@pytest.mark.parametrize("seed", range(4))
def test_the_doors_are_the_ways_out_of_the_rules(seed):
    s, t = (game := moondeck.load("airstrike", jit=False)).new_state(seed)._s, game.engine.t
    for site in (site for site in sites(s) if site.place < BUILDINGS):
        ways = [way for space in site.spaces for way in spaces_in(ways_from(s, t, space))]
        ways_out = sorted(way for way in ways if building_at(s, way) != site.place)
        sills = [site.box.at(*door) for door in site.doors]
        beyond = [
            space
            for sill, (space, box) in itertools.product(sills, enumerate(BOXES))
            if space not in site.spaces and inside(sill, box.inset(-WALL))
        ]
        assert sorted(beyond) == ways_out != []


def test_a_side_sees_its_own_hands_and_only_the_known_cards_of_the_other():
    state, s, t = at_question(TaskKind.MOVE_ACTION, hero_players=2)
    s.hands[0], s.hands[1] = copy_of(t, "Jeb"), copy_of(t, "Doc Brody") | copy_of(t, "Mr. Hyde")
    s.hands[2], s.decks[HEROES].known = copy_of(t, "Trip!"), copy_of(t, "Mr. Hyde")
    for seat, seen in ((0, "JDM"), (1, "JDM"), (2, "MT"), (None, "JDMT")):
        assert "".join(name[0] for name in ("Jeb", "Doc Brody", "Mr. Hyde", "Trip!") if name in state.svg(seat)) == seen


def test_only_the_heroes_see_the_cards_of_a_thorough_search():
    state, s, t = at_question(TaskKind.MOVE_ACTION)
    s.task.kind, s.looked_at = TaskKind.KEEP, copy_of(t, "Jeb") | copy_of(t, "Chainsaw")
    assert ["Chainsaw" in state.svg(seat) for seat in (0, 1, None)] == [True, False, True]


def test_counters_show_their_numbers_only_in_the_view_of_everything():
    state, s, _ = at_question(TaskKind.MOVE_ACTION)
    for seat in (0, 1, None):
        labels = sorted(piece.thing.label for piece in state._scene(seat).pieces if "face-down counter" in piece.tip)
        assert labels == (sorted(map(str, s.counter_number)) if seat is None else ["?"] * len(s.counter_number))


def test_a_heros_move_is_an_arrow_between_its_spaces():
    state, s, _ = at_question(TaskKind.MOVE_ACTION)
    hero = s.task.hero
    start, end = s.heroes[hero].space, spaces_in(stored(s.answers))[-1]
    state.apply(f"go to {SPACE_NAMES[end]}")
    [(arrow, box, _, _)] = [piece for piece in state._scene(0).pieces if isinstance(piece.thing, Arrow)]
    assert [(box.x + x, box.y + y) for x, y in arrow] == [BOXES[start].centre, BOXES[end].centre]
