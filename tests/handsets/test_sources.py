"""One suite for every source of handsets. A new source adds a bench to `BENCHES`."""

from contextlib import closing

import pytest

from console.handsets import signals
from console.handsets.pads.hub import Pads
from console.handsets.pads.virtual import VirtualPads
from console.handsets.ports import Ports
from console.handsets.source import Abilities
from console.handsets.wires import Wires
from console.handsets.wiring import load_wiring
from hardware.handsets import Edge, Fault
from hardware.mock import MockRig
from hardware.patterns import STEADY
from hardware.wiring import Line


class WiredBench:
    """A source with at least two handsets, and the means to watch and unplug its first."""

    def __init__(self):
        self.rig = MockRig(load_wiring("expanders21"))
        self.source = Wires(self.rig.handsets, self.rig)

    def buzzing(self):
        return self.rig.is_on(1, Line.BUZZER)

    def unplug(self):
        self.rig.unplug_chip(0x20)

    def plug(self):
        self.rig.plug_chip(0x20)

    def close(self):
        self.rig.handsets.close()


class PadBench:
    def __init__(self):
        self.virtual = VirtualPads()
        self.source = Pads(only=self.virtual)
        self.source.open()
        self.first = self.virtual.plug()
        self.virtual.plug()

    def buzzing(self):
        return self.first.rumbling

    def unplug(self):
        self.port = self.source.ready[0]
        self.source.keep(self.port)
        self.virtual.unplug(self.first)

    def plug(self):
        """A pad that comes back is a new one, until it is given its old port."""
        self.first = self.virtual.plug()
        self.source.step(0)
        (arrival,) = self.source.take()
        self.source.hand_over(*arrival.ports, self.port)

    def close(self):
        self.source.close()
        self.virtual.close()


BENCHES = [WiredBench, PadBench]


class Trial:
    def __init__(self, bench):
        self.bench = bench
        self.source = bench.source
        self.now = 0.0
        self.run(0.1)
        self.port, self.other = list(self.source.ports)[:2]

    def run(self, seconds):
        """The news of that time. Steps only when the source asks, as the headless loop does."""
        end, news = self.now + seconds, []
        while True:
            self.source.step(self.now)
            news += self.source.take()
            if self.now >= end:
                return news
            self.now = min(end, self.source.next_change(self.now) or end)


@pytest.fixture(params=BENCHES)
def trial(request):
    with closing(request.param()) as bench:
        yield Trial(bench)


@pytest.mark.parametrize("colour", ["blue", "red"])
def test_a_press_is_one_edge_down_and_one_up_on_its_own_port(trial, colour):
    trial.source.push(trial.other, colour, True)
    news = trial.run(0.1)
    trial.source.push(trial.other, colour, False)
    news += trial.run(0.1)
    assert news == [
        Edge(trial.other, colour, True, pytest.approx(0.1)),
        Edge(trial.other, colour, False, pytest.approx(0.2)),
    ]


def test_a_buzz_starts_and_ends_on_time(trial):
    assert trial.source.abilities(trial.port).has_motor
    trial.source.play(trial.port, Line.BUZZER, signals.YOU, trial.now + 1)
    felt = []
    for seconds in (0.99, 0.02, 0.73, 0.02):
        trial.run(seconds)
        felt.append(trial.bench.buzzing())
    assert felt == [False, True, True, False]


def test_a_neighbours_buzz_is_not_felt(trial):
    trial.source.play(trial.other, Line.BUZZER, signals.YOU, trial.now)
    trial.run(0.1)
    assert not trial.bench.buzzing()


def test_a_buzz_can_be_stopped_and_never_runs_for_good(trial):
    for stop in (
        lambda: (trial.source.stop(trial.port, Line.BUZZER), trial.run(0.01)),
        trial.source.all_off,
        lambda: trial.run(3.1),
    ):
        trial.source.play(trial.port, Line.BUZZER, STEADY, trial.now)
        trial.run(0.1)
        assert trial.bench.buzzing()
        stop()
        assert not trial.bench.buzzing()


def test_a_handset_departs_and_arrives(trial):
    trial.bench.unplug()
    gone = [news for news in trial.run(0.5) if isinstance(news, Fault)]
    assert [(trial.port in news.ports, news.lost) for news in gone] == [(True, True)]
    assert trial.port in trial.source.lost
    assert trial.port in trial.source.ports
    trial.source.play(trial.port, Line.BUZZER, signals.TICK, trial.now)
    trial.bench.plug()
    back = [news for news in trial.run(3) if isinstance(news, Fault)]
    assert [(trial.port in news.ports, news.lost) for news in back] == [(True, False)]
    assert not trial.source.lost


def test_a_button_that_is_leant_on_is_let_go_and_named(trial):
    trial.source.push(trial.port, "red", True)
    assert [edge.down for edge in trial.run(11)] == [True, False]
    assert trial.source.stuck == {(trial.port, "red")}


def test_ports_lead_to_their_source_and_an_unknown_one_raises():
    rig = MockRig(load_wiring("buttons12"))
    ports = Ports(rig.handsets)
    assert ports.abilities(1) == Abilities("handset", has_buttons=True, is_wired=True)
    assert ports.abilities(None) == Abilities("touch")
    assert ports.numbers == list(range(1, 13))
    with pytest.raises(ValueError, match="no port 13"):
        ports.abilities(13)
    with pytest.raises(ValueError, match="real fingers"):
        ports.push(1, "blue", True)
