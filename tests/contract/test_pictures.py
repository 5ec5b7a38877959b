"""Every game's pictures, and the environments' render modes."""

import copy
import pickle
import re
from xml.etree import ElementTree

import gymnasium
import numpy as np
import pettingzoo.test
import pygame
import pytest
from moviepy import VideoFileClip

import moondeck_agents
from moondeck.pictures import window
from moondeck.pictures.lettering import width
from moondeck.pictures.looks import shapes_of
from moondeck.pictures.scene import HEIGHT, WIDTH, Mark
from moondeck.pictures.shapes import Words
from tests.play import mid_game, varied, walk


@pytest.fixture(autouse=True)
def unhurried(monkeypatch):
    monkeypatch.setattr(window, "FRAMES_A_SECOND", 0)


def on_screen():
    return pygame.surfarray.array3d(pygame.display.get_surface()).transpose(1, 0, 2)


def positions(game):
    for seed, agent in ((1, None), (2, moondeck_agents.load("heuristic", game))):
        yield from varied(game, [seed], agent)


def test_every_piece_and_word_stays_in_its_place(shipped_game):
    pieces = {
        piece[:2] for state in positions(shipped_game) for seat in (0, None) for piece in state._scene(seat).pieces
    }
    for thing, (x, y, w, h) in pieces:
        assert 0 <= x < x + w <= WIDTH and 0 <= y < y + h <= HEIGHT, thing
        for words in (shape for shape in shapes_of(thing, w, h) if isinstance(shape, Words)):
            assert 0 <= words.x <= w - width(words.text, words.size, words.bold) and 0 < words.baseline <= h, thing
            assert words.size * 960 / WIDTH >= 11, thing  # in the page's pixels


def test_each_click_of_a_legal_move_is_on_the_table(shipped_game):
    spec, clickable, legal = shipped_game.engine.spec, 0, 0
    for state in positions(shipped_game):
        keys = {piece.key for piece in state._scene(state.player).pieces}
        for action in state.legal_actions():
            clicks = spec.clicks(state._s, state._narrator, action)
            assert set(clicks) <= keys, state.action_name(action)
            clickable, legal = clickable + bool(clicks), legal + 1
    assert clickable > legal / 3


def test_most_moves_are_marked_and_the_caption_tells_them(shipped_game):
    marked = moves = 0
    for state in varied(shipped_game, [2], moondeck_agents.load("heuristic", shipped_game)):
        *pieces, told, _, asked = (piece.thing for piece in state._scene(0).pieces)
        marked, moves = marked + any(isinstance(thing, Mark) for thing in pieces), moves + 1
        witnessed = " ".join(state.events(0))
        assert all(sentence in witnessed for sentence in told.text.split(". "))
    assert marked > moves / 2 and state.events(0)[-1].startswith(re.sub(r" You (win|lose)\.$", "", asked.text))


def test_a_state_draws_itself(game):
    state = mid_game(game, steps=2)
    assert state._repr_svg_() == state.svg(state.player)
    assert ElementTree.fromstring(state.svg(None)).get("viewBox") == "0 0 1280 800"
    frame = state.image(0)
    assert (frame.shape, frame.dtype) == ((800, 1280, 3), np.uint8) and frame.std() > 5
    frame[:] = 0
    assert state.image(0).any()
    for method in (state.svg, state.image):
        with pytest.raises(ValueError, match="player must be a whole number"):
            method(game.num_players)


def test_native_and_synchronous_vector_environments_draw_the_same(solo):
    frames = []
    for mode in ("vector_entry_point", "sync"):
        envs = gymnasium.make_vec(solo.id, 2, mode, render_mode="rgb_array")
        envs.step(envs.reset(seed=1)[1]["action_mask"].argmax(1))
        frames.append(envs.render())
    assert np.array_equal(*frames) and np.array_equal(frames[1][1], envs.call("game_state")[1].image(0))


def test_record_video_films_an_episode(solo, make, tmp_path):
    env = gymnasium.wrappers.RecordVideo(make(render_mode="rgb_array", max_steps=3), tmp_path / "videos")
    for state in walk(solo, 1):
        if len(state.history) <= 3:
            env.step(state.history[-1]) if state.history else env.reset(seed=1)
    env.close()
    with VideoFileClip(next(tmp_path.glob("videos/*.mp4"))) as clip:
        frames = list(clip.iter_frames())
    assert len(frames) == 4 and np.abs(frames[3] - env.unwrapped.game_state.image(0).astype(int)).mean() < 4


def test_human_mode_shows_each_step_by_itself_and_survives_copying(make):
    env = make(render_mode="human").unwrapped
    env.reset(seed=1)
    assert np.array_equal(on_screen(), env.game_state.image(0))
    for each in (env, copy.deepcopy(env), pickle.loads(pickle.dumps(env))):
        each.step(each.game_state.legal_actions()[-1])
        assert np.array_equal(on_screen(), each.game_state.image(0))
    env.close()
    assert not pygame.display.get_init()


def test_closing_the_window_leaves_the_game_running(make):
    env = make(render_mode="human").unwrapped
    env.reset(seed=1)
    pygame.event.post(pygame.event.Event(pygame.QUIT))
    for _ in range(2):
        env.step(env.game_state.legal_actions()[-1])
    assert len(env.game_state.history) == 2 and not pygame.display.get_init()


def test_without_pygame_human_mode_says_what_to_install(make, monkeypatch):
    monkeypatch.setattr(window, "find_spec", lambda name: None)
    with pytest.warns(UserWarning, match=r"moondeck\[window\]"):
        make(render_mode="human").reset(seed=1)


def test_pettingzoo_draws_the_view_of_the_seat_to_move(zoo):
    pettingzoo.test.render_test(lambda render_mode: zoo("aec", render_mode=render_mode))
    for kind in ("aec", "parallel"):
        env = zoo(kind, render_mode="human")
        env.reset(seed=1)
        state = env.unwrapped.game_state
        action = state.legal_actions()[0]
        env.step(action if kind == "aec" else {env.possible_agents[state.player]: action})
        assert np.array_equal(on_screen(), state.image(state.player))
        env.close()


def test_one_seat_and_sb3_draw_the_learners_view(several_with):
    game = several_with(render_mode="rgb_array")
    env = moondeck_agents.single_agent(game)
    env.reset(seed=4)
    assert np.array_equal(env.render(), env.game_state.image(env.seat))
    venv = moondeck_agents.make_sb3_env(game, 2)
    venv.reset()
    frames = [state.image(state.player) for state in venv.get_attr("game_state")]
    assert np.array_equal(venv.render(), np.vstack(frames))
