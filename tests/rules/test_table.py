import pytest

from tetris_ecs.content.setups import recipe_for
from tetris_ecs.rules.setup import Setup
from tetris_ecs.rules.table import Table, omitted_if_default


class Lock(Table):
    is_on: bool = omitted_if_default(True)
    ticks: int = omitted_if_default(0)


@pytest.mark.parametrize("written", [{}, {"is_on": False}, {"ticks": 3}])
def test_a_field_is_written_unless_it_has_its_default(written):
    assert Lock.read(written).model_dump() == written


@pytest.mark.parametrize("rules", ["modern", "nes"])
def test_a_mod_meets_the_same_types_of_number_in_a_replay_as_in_the_game(rules):
    def numbers(setup):
        of_rules = setup.rules.ticks_per_second, setup.rules.score.row_power
        return repr((*of_rules, setup.mode.tempo, setup.mode.goal.seconds, setup.speed))

    setup = recipe_for(rules=rules).setup
    assert numbers(Setup.model_validate_json(setup.model_dump_json())) == numbers(setup)
