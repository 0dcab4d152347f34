"""The deal, a night and a ballot keep to their targets, in table time."""

import pytest

from console.bench import table_time
from console.bench.figures import TABLE_TIMES
from console.bench.table_time import Table, longest_times, opening_time

pytestmark = pytest.mark.slow


@pytest.fixture(autouse=True)
def few_games(monkeypatch):
    monkeypatch.setattr(table_time, "SEEDS", range(1))


@pytest.mark.parametrize("language", ["en", "sv", "nb"])
@pytest.mark.parametrize("table", TABLE_TIMES, ids=str)
def test_mafia_keeps_to_its_time_targets(table, language):
    times = longest_times(table._replace(language=language))
    for (phase, seconds), target in zip(times.items(), TABLE_TIMES[table], strict=True):
        assert target / 5 < seconds <= target, phase


def test_the_opening_adds_up_the_mechanics_and_leaves_out_the_talk():
    deal, night, ballot = longest_times(Table(9)).values()
    assert deal + night + ballot < opening_time(Table(9), rounds=1) <= deal + night + 3 * ballot


def test_the_opening_counts_each_night_in_full():
    one, two = (opening_time(Table(9), rounds) for rounds in (1, 2))
    _, night, ballot = longest_times(Table(9)).values()
    assert night + ballot < two - one
