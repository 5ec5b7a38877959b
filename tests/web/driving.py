"""Driving the page and its command."""

import copy
import json
import os
import signal
import subprocess
import sys
from contextlib import contextmanager


@contextmanager
def command(*words, **environment):
    """`moondeck ...` as a process. Yields the address that it prints, and ends it as Ctrl-C does."""
    arguments = [sys.executable, "-m", "moondeck_agents", *map(str, words)]
    with subprocess.Popen(arguments, stdout=subprocess.PIPE, text=True, env=os.environ | environment) as process:
        try:
            yield process.stdout.readline().split()[2]
            process.send_signal(signal.SIGINT)
            assert process.wait(20) == 0
        finally:
            process.kill()


def at_version(page, version):
    page.wait_for_selector(f'body[data-version="{version}"][aria-busy="false"]')


def click_piece(page, key, low=False):
    """Near its top, which nothing covers; or near its bottom, clear of a menu."""
    box = page.locator(f"[data-key={json.dumps(key, ensure_ascii=False)}]").last.bounding_box()
    page.mouse.click(box["x"] + box["width"] / 2, box["y"] + (box["height"] - 8 if low else min(8, box["height"] / 2)))


def click_move(page, move):
    """On the board where it has a piece, and else in the list. Returns whether it was on the board."""
    if move["clicks"]:
        click_piece(page, move["clicks"][0])
    if not move["clicks"] or page.is_visible("#menu"):
        page.locator("#menu" if move["clicks"] else "#moves").get_by_text(move["name"], exact=True).click()
    if move["caution"]:
        page.click("#confirm-yes")
    return bool(move["clicks"])


def skip_to_the_last_move(session, agent):
    while True:
        trial = copy.deepcopy(session)
        trial.move(action := copy.deepcopy(agent).act(session.state))
        if trial.is_over:
            return
        assert agent.act(session.state) == action
        session.move(action)


def move_button(page, name, within="#moves"):
    return page.locator(within).get_by_text(name, exact=True)


def settled(page):
    """Once every request that the page has sent so far is answered."""
    page.evaluate("fetch('/api/start').then(() => new Promise(requestAnimationFrame))")
    page.wait_for_selector('body[aria-busy="false"]')
