"""A program written against a release keeps working in every later one."""

from tests.promises.listing import PROMISED, lines


def test_all_that_was_promised_is_still_there():
    assert sorted(set(PROMISED.read_text().splitlines()) - set(lines())) == []


def test_nothing_becomes_public_unnoticed():
    assert sorted(set(lines()) - set(PROMISED.read_text().splitlines())) == [], "if it is meant, run `make generated`"
