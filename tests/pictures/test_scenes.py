"""What each game's picture shows, in positions arranged by name."""

from xml.etree import ElementTree

import pytest

import moondeck
from moondeck.pictures.boxes import Box, grid
from moondeck.pictures.lettering import fitted, leading, width
from moondeck.pictures.scene import Arrow, Card, Chips, Mark, Pile, PlayingCard
from tests.luna.table import Table as LunaTable
from tests.solitaire.conftest import Table as SolitaireTable

MARKUP = "<b id=x>&amp;\"'</text><svg onload=f>é"


def pieces(state, seat=0):
    return state._scene(seat).pieces


def marked(state, seat=0):
    shown = pieces(state, seat)
    return {shown[k - 1].key for k, piece in enumerate(shown) if isinstance(piece.thing, Mark)}


def box_of(state, key):
    return next(piece.box for piece in pieces(state) if piece.key == key)


def inside(inner, outer):
    return outer.x <= inner.x and outer.y <= inner.y and inner.right <= outer.right and inner.bottom <= outer.bottom


def words_of(svg):
    return " ".join(node.text for node in ElementTree.fromstring(svg).iter() if node.tag.endswith("}text"))


def pack_with(name, tmp_path):
    path = tmp_path / "pack.toml"
    quoted = name.replace('"', '\\"')
    path.write_text(
        f'format = 1\n[cards."{quoted}"]\ntype = "person"\nretrieve = 1\n'
        f'[characters."{quoted}"]\nin_play = "{quoted}"\n'
        'deck = ["Civilian", "Civilian", "Civilian", "Fallback", "Rations"]\n'
        f'[missions.mine]\ntitle = "{quoted}"\ngoal = {{ saved = 1 }}\n',
        encoding="utf-8",
    )
    return {"pack": str(path), "mission": "mine", "character": name}


def test_a_solitaire_move_marks_its_card_and_the_terrain_that_it_turns():
    table = SolitaireTable(jit=True)
    table.arrange("KS 2D 9C | 5H", "6S", fleet="AS QD")
    table.play("5H to column 2")
    state = table.state
    face_up = {piece.key for piece in pieces(state) if isinstance(piece.thing, PlayingCard)}
    assert face_up == {"KS", "9C", "6S", "5H", "AS", "QD"} and "2D" in {piece.key for piece in pieces(state, None)}
    assert sum(isinstance(piece.thing, Pile) for piece in pieces(state)) == 1
    assert marked(state) == {"5H", "9C"} and inside(box_of(state, "5H"), box_of(state, "column 2"))
    [(arrow, box, _, _)] = [piece for piece in pieces(state) if isinstance(piece.thing, Arrow)]
    assert (box.x + arrow.end[0], box.y + arrow.end[1]) == box_of(state, "5H").centre


def test_the_longest_possible_column_fits():
    table = SolitaireTable(jit=True)
    table.arrange("2D 3D 4D 5D | KS QH JS 10H 9S 8H 7S 6H 5S 4H 3S 2H AS")
    assert inside(box_of(table.state, "AS"), box_of(table.state, "column 1"))


def test_a_luna_card_shows_its_effect_and_an_enemy_its_damage():
    table = LunaTable(jit=True)
    table.arrange(enemies=["Stalkers", "Heretics", "Heretics"], prepared=["Barricade"], hand=["Civilian"])
    assert "Discard it to deal 2 lethal damage." in words_of(table.state.svg(0))
    table.play("use Barricade", "hit Stalkers")
    cards = {piece.thing.title: piece.thing for piece in pieces(table.state) if isinstance(piece.thing, Card)}
    assert set(cards) == {"Stalkers", "Heretics", "Civilian"} and cards["Heretics"].copies == 2
    assert [badge.text for badge in cards["Stalkers"].badges] == ["level 3", "1 lethal"]
    assert marked(table.state) == {"enemy:Stalkers (1 lethal)"}


def test_a_card_is_marked_while_it_is_being_paid_for():
    table = LunaTable(jit=True)
    table.arrange(explored=["Trench Knife"], hand=["Civilian", "Fallback"])
    table.play("retrieve Trench Knife")
    assert marked(table.state) == {"explored:Trench Knife"}


@pytest.mark.parametrize("zone", ["explored", "prepared", "unprepared"])
def test_every_luna_card_at_once_still_shows_its_name(zone):
    table, names = LunaTable(jit=True), list(moondeck.load("luna").engine.options.catalog.cards)[:-1]
    table.arrange(**{zone: names}, enemies=["Heretics", "Legionnaires", "Stalkers", "Behemoth"])
    words = words_of(table.state.svg(0))
    assert [name for name in [*names, "Behemoth"] if name not in words] == []


def test_the_alien_map_has_each_figure_in_its_room_and_only_the_seats_own_secrets():
    state = moondeck.load("alien", players=8).new_state(3)
    seats = state.to_dict()["seats"]
    shown = pieces(state, 5)
    rooms = {piece.thing.name: piece.box for piece in shown if piece.key.startswith("room")}
    for number, seat in enumerate(seats):
        assert inside(box_of(state, f"seat {number}"), rooms[seat["room"]])
    cards = {piece.thing.title for piece in shown if isinstance(piece.thing, Card)}
    assert {*seats[5]["plots"], *seats[5]["items"], seats[5]["team_cards"][0]} <= cards
    chips = [chip.text for piece in pieces(state, None) if isinstance(piece.thing, Chips) for chip in piece.thing.chips]
    assert (chips.count("Alien"), chips.count("Bad Human"), chips.count("Good Human")) == (1, 2, 5)


@pytest.mark.parametrize("name", [MARKUP, "Станция 月 \uffff"])
def test_a_packs_names_stay_text(name, tmp_path):
    state = moondeck.load("luna", **pack_with(name, tmp_path)).new_state(1)
    root = ElementTree.fromstring(state.svg(0))
    assert {node.tag.partition("}")[2] for node in root.iter()} == {"svg", "g", "rect", "path", "text", "title"}
    assert f"unprepared:{name}".replace("\uffff", "\ufffd") in {node.get("data-key") for node in root.iter()}
    assert state.image(0).shape == (800, 1280, 3)


@pytest.mark.parametrize("text", ["word " * 200, "W" * 40, "short", ""])
def test_text_fits_its_box_and_says_where_it_was_cut(text):
    size, lines = fitted(text, 90, 40, 17)
    assert len(lines) * leading(size) <= 40 and all(width(line, size) <= 90 for line in lines)
    assert lines[-1].endswith("…") if len(text) > 20 else (size, lines) == (17, text.split())


def test_a_grid_keeps_its_cells_high_enough_for_a_line_of_type():
    assert all(cell.h >= 18 for count in range(1, 20) for cell in grid(Box(0, 0, 510, 67), count, (254, 21), gap=2))


def test_a_grid_holds_any_number_of_cells_apart():
    box = Box(5, 7, 600, 180)
    for count in range(1, 64):
        cells = grid(box, count, (134, 180))
        assert len(cells) == count and all(inside(cell, box) for cell in cells)
        assert all(a.right < b.x or a.bottom < b.y for k, a in enumerate(cells) for b in cells[k + 1 :])
