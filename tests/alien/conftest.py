import pytest

from tests.alien.table import Table


@pytest.fixture(params=[True, False], ids=["compiled", "interpreted"])
def table(request):
    return Table(request.param)
