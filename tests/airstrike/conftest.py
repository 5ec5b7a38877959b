import pytest

from tests.airstrike.table import Table


@pytest.fixture
def table(monkeypatch):
    table = Table(monkeypatch)
    yield table
    assert not table.dice and not table.draws, "the test scripted dice or cards that were never called for"
