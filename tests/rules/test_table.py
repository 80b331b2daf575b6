import pytest

from tetris_ecs.rules.table import Table, omitted_if_default


class Lock(Table):
    is_on: bool = omitted_if_default(True)
    ticks: int = omitted_if_default(0)


@pytest.mark.parametrize("written", [{}, {"is_on": False}, {"ticks": 3}])
def test_a_field_is_written_unless_it_has_its_default(written):
    assert Lock.read(written).model_dump() == written
