"""The panel of the current question: a fight's dice, the cards on offer, and buttons for moves without a piece."""

from moondeck.authoring import FIRST_ENDING, NOBODY, RUNNING
from moondeck.pictures import Box, Button, Card, Die, Label, Panel, Pile, Scene, grid, side_by_side
from ..content.catalog import catalog
from ..content.sizes import FACES, HEROES, POOL, SIDES, ZOMBIES
from ..content.tables import Moment, Tables
from ..rules import cards, fights, hero_turn, sides
from ..rules.actions import FIRST_ACTION, Move
from ..rules.dice import has_doubles
from ..rules.questions import is_moving, kind_in_question
from ..rules.state import State, TaskKind, members
from ..text.action_names import OFFERS, action_name
from ..text.cards import hero_words
from ..text.names import counted, hero_name, names, seat_name, zombie_name
from ..text.prompts import passing, prompt
from ..text.view import dice_of
from .card_faces import SIDE_TONES, face, faces_of
from .clicks import key_of
from .town_map import HERO_TONES

_NEEDS = (TaskKind.NEED, TaskKind.TAKE_FLARE)
_HEIGHT, _HEIGHT_FOR_MANY, _FEW = 132, 196, 8
_PASS_WIDTH = 116


def put_question(scene: Scene, s: State, t: Tables, seat: int | None, room: Box, marked: set[str]) -> Box:
    """Draw the panel at the top of `room`, and return the part of it that was taken."""
    running = s.core.end_reason == RUNNING
    offers = _offers(s, t, seat) if running else []
    box = room._replace(h=_HEIGHT_FOR_MANY if len(offers) > _FEW else _HEIGHT)
    body = box.at(8, 25, box.w - 16, box.h - 60)
    if not running:
        side = ZOMBIES if s.core.winners >> t.hero_players & 1 else HEROES
        words = f"The {SIDES[side]} win" if s.core.end_reason >= FIRST_ENDING else "It was stopped"
        scene.put(Panel("The game is over"), box)
        scene.put(Label(words, 32, SIDE_TONES[side], bold=True, centred=True), box.inset(8))
        return box
    mover = s.core.player
    title = "Your move" if seat == mover else f"Waiting for {seat_name(t, mover)}"
    scene.put(Panel(title, _note(s), SIDE_TONES[sides.side_of(t, mover)]), box)
    if offers:
        cells = grid(body, len(offers), (250 if len(offers) <= 3 else 120, body.h), gap=2)
        for card, cell in zip(offers, cells, strict=True):
            scene.put(card, cell, f"offer {card.title}")
    elif s.task.kind == TaskKind.KEEP:
        for k in range(2):
            scene.put(Pile(SIDE_TONES[HEROES], "bust"), body.at(k * 60, 0, 54, body.h))
    else:
        _put_subject(scene, s, t, body, marked)
    if seat in (mover, None):
        _put_buttons(scene, s, t, box.at(8, -30, box.w - 16, 25))
    return box


def _note(s: State) -> str:
    if s.unmoved:
        return f"{counted(s.unmoved.bit_count(), 'zombie')} still to move"
    if s.task.kind in (*_NEEDS, TaskKind.RECYCLE) and s.decks[HEROES].discards:
        return "from the discards"
    return f"{s.fight.aside} set aside to be rerolled" if s.task.kind == TaskKind.REROLL and s.fight.aside else ""


def _offers(s: State, t: Tables, seat: int | None) -> list[Card]:
    question = s.task.kind
    if question == TaskKind.KEEP:
        return faces_of(t, HEROES, s.looked_at) if seat is None or sides.side_of(t, seat) == HEROES else []
    if question in _NEEDS:
        return faces_of(t, HEROES, cards.discards_on_offer(s, t))
    return faces_of(t, HEROES, s.decks[HEROES].discards) if question == TaskKind.RECYCLE else []


def _put_subject(scene: Scene, s: State, t: Tables, body: Box, marked: set[str]) -> None:
    """The dice, and beside them the card or else the hero that the question is about."""
    kind, hero, fighting = kind_in_question(s, t), s.task.hero, s.fight.hero != NOBODY
    card = None if kind == NOBODY else face(names("cards")[kind])
    if fighting:
        dice, body = side_by_side(body, (3, 2)) if card else (body, body)
        _put_fight(scene, s, dice, marked)
    elif is_moving(s.task.kind) or s.moment == Moment.MOVE_ROLL:
        scene.put(Die(s.roll, HERO_TONES[hero]), body.at(22, 4, 48, 48))
        scene.put(Label(counted(s.roll, "space"), bold=True, centred=True), body.at(0, 54, 92, 18))
        body = body.at(98, 0, body.w - 98, body.h)
    if card:
        scene.put(card, body, marked=card.title in marked)
    elif hero != NOBODY and not fighting:
        name = hero_name(s, hero)
        scene.put(Card(name, hero_words(catalog().heroes[name]), HERO_TONES[hero], "bust"), body)
    elif not fighting:
        words = prompt(s, t)
        scene.put(Label(f"{words[0].upper()}{words[1:]}.", 20, centred=True), body)


def _put_fight(scene: Scene, s: State, box: Box, marked: set[str]) -> None:
    fight, dice = s.fight, [dice_of(s, side) for side in (HEROES, ZOMBIES)]
    fighters = (hero_name(s, fight.hero), zombie_name(s, fight.zombie) if fight.zombie >= POOL else "The zombie")
    leader = (HEROES if fights.hero_leads(fight) else ZOMBIES) if all(dice) and not fight.aside else NOBODY
    for side, half in enumerate(side_by_side(box, (1, 1), gap=10)):
        tone = HERO_TONES[fight.hero] if side == HEROES else "lime"
        note = " leads" + ", doubles" * (side == HEROES and has_doubles(fight)) if side == leader else ""
        scene.put(Panel(tone=tone * (side == leader)), half, marked=f"fighter {side}" in marked)
        scene.put(Label(fighters[side] + note, tone=tone, bold=True), half.at(7, 2, half.w - 12, 18))
        for pips, cell in zip(dice[side], _dice_boxes(half.inset(6, top=16), len(dice[side])), strict=True):
            scene.put(Die(pips, tone), cell, key_of(Move.DIE, side * FACES + pips), f"{fighters[side]}: {pips}")


def _dice_boxes(box: Box, count: int) -> list[Box]:
    step = next(step for step in range(box.h, 0, -1) if (box.w // step) * (box.h // step) >= count)
    across, size = box.w // step, step - max(step // 10, 1)
    return [box.at(k % across * step, k // across * step, size, size) for k in range(count)]


def _put_buttons(scene: Scene, s: State, t: Tables, row: Box) -> None:
    """Passing keeps to one place, since it is often done several times running."""
    question, hero, moves, kinds = s.task.kind, s.task.hero, list[int](), list[int]()
    if question == TaskKind.MOVE_ACTION:
        moves, kinds = members(hero_turn.other_move_actions(s, t, hero)), members(hero_turn.pick_ups(s, t, hero))
    elif question in OFFERS:
        moves = [Move.YES]
    elif question in _NEEDS:
        moves = members(cards.deck_offers(s, t))
    buttons = [(action_name(s, t, FIRST_ACTION[move]).capitalize(), key_of(Move(move))) for move in moves]
    buttons += [(f"Take a {names('cards')[kind]}", f"offer {names('cards')[kind]}") for kind in kinds]
    cells = grid(row._replace(w=row.w - _PASS_WIDTH - 6), len(buttons), (200, row.h))
    for (text, key), cell in zip(buttons, cells, strict=True):
        scene.put(Button(text, "blue"), cell, key)
    if s.may_pass:
        scene.put(Button(passing(s).capitalize()), row.at(-_PASS_WIDTH, 0, _PASS_WIDTH, row.h), key_of(Move.PASS))
