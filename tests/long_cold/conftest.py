import pytest

from tests.long_cold.table import Table


@pytest.fixture(params=[True, False], ids=["compiled", "interpreted"])
def table(request):
    return Table(request.param)
