import pytest

from tetris_ecs.app.screens.navigator import Route


@pytest.mark.parametrize("route", Route)
def test_every_route_leads_to_a_screen(route):
    assert callable(route.maker)
