from collections import Counter

import pytest

from tests.accidents.evenings import evening
from tests.console.party import KINDS

pytestmark = pytest.mark.slow


@pytest.mark.parametrize(
    ("kinds", "guests", "night"), [(KINDS, 6, "sheet"), (("handset", "pad", "phone"), 9, "quick")]
)
def test_a_mixed_table_plays_every_game_through_accidents_to_its_champion(kinds, guests, night):
    tally = Counter()
    said = evening(kinds, guests, 1, tally, night=night)
    assert tally["games"] == 4
    assert bool(tally["clicks in quick nights"]) == (night == "quick")
    assert tally["power cuts"] and tally["lost connections"]
    assert "points" in said[-1]
