"""One suite for every back end: header, expanders and both, on mocks and on the real libraries."""

import random

import pytest

from hardware.handsets import Edge
from hardware.mock import MockRig
from hardware.outputs import LONGEST_BUZZ
from hardware.patterns import STEADY, Pattern
from hardware.poller import POLL_SECONDS, RESTING_POLL_SECONDS
from hardware.real import open_handsets
from hardware.wiring import Line
from tests.hardware.helpers import WIRINGS, lit, outputs, presses, run
from tests.hardware.kernel import Kernel

TAP = [(1, "blue", True), (1, "blue", False)]


@pytest.fixture(params=[f"{kind} {name}" for kind in ("mock", "real") for name in WIRINGS])
def make_rig(request, monkeypatch, tmp_path):
    kind, name = request.param.split()
    made = []

    def make(held=()):
        if kind == "mock":
            rig = MockRig(WIRINGS[name], held=held)
        else:
            rig = Kernel(monkeypatch, tmp_path, WIRINGS[name])
            for button in held:
                rig.press(*button)
            rig.handsets = open_handsets(rig.wiring)
        made.append(rig)
        return rig

    yield make
    for rig in made:
        rig.handsets.close()


@pytest.fixture
def rig(make_rig):
    return make_rig()


def poll(rig, is_down, start, end, every=POLL_SECONDS):
    """Samples seat 1's blue button as the poller does."""
    now = next_poll = start
    while now < end:
        (rig.press if is_down(now) else rig.release)(1, "blue")
        due = now >= next_poll
        next_poll += every * due
        rig.handsets.step(now, poll=due)
        now = min(next_poll, rig.handsets.next_change(now) or next_poll)
    return presses(rig.handsets.take())


def test_each_button_is_told_from_the_others(rig):
    for port in range(1, len(rig.wiring.handsets) + 1):
        for now, colour in (port, "blue"), (port + 0.5, "red"):
            rig.press(port, colour)
            assert run(rig.handsets, now, now + 0.1) == [Edge(port, colour, True, now)]
            rig.release(port, colour)
            assert run(rig.handsets, now + 0.2, now + 0.3) == [Edge(port, colour, False, now + 0.2)]


def test_each_output_drives_its_own_pin_alone(rig):
    for output in outputs(rig.wiring):
        rig.handsets.play(*output, STEADY, 0)
        rig.handsets.step(0)
        assert lit(rig) == [output]
        rig.handsets.stop(*output)
    rig.handsets.step(0)
    assert lit(rig) == []


@pytest.mark.parametrize("every", [POLL_SECONDS, RESTING_POLL_SECONDS])
def test_a_40_ms_tap_is_never_lost(rig, every):
    for n in range(41):
        at = n + 0.05 + n * 0.0005
        assert poll(rig, lambda now, at=at: at <= now < at + 0.04, n, n + 0.2, every) == TAP


@pytest.mark.parametrize("every", [POLL_SECONDS, RESTING_POLL_SECONDS])
def test_a_bouncing_press_counts_once(rig, every):
    dice = random.Random(1)

    def contact(now):
        since = now % 1 - 0.05
        bouncing = 0 <= since < 0.02 or 0.1 <= since < 0.12
        return dice.random() < 0.5 if bouncing else 0 <= since < 0.1

    for n in range(40):
        assert poll(rig, contact, n + n * 0.0003, n + 0.25, every) == TAP


def test_one_sample_counts_for_nothing_even_if_taken_twice(rig):
    rig.press(1, "blue")
    rig.handsets.step(0)
    rig.handsets.step(0)
    rig.release(1, "blue")
    assert run(rig.handsets, rig.handsets.next_change(0), 1) == []
    assert rig.handsets.next_change(1) is None


def test_a_late_second_step_still_dates_the_press_by_the_first(rig):
    rig.press(2, "red")
    assert not rig.handsets.step(1.0)
    assert rig.handsets.step(3.7)
    assert rig.handsets.take() == [Edge(2, "red", True, 1.0)]


def test_presses_in_the_same_instant_all_count(rig):
    ports = range(1, len(rig.wiring.handsets) + 1)
    buttons = [(port, colour) for port in ports for colour in ("blue", "red")]
    for button in buttons:
        rig.press(*button)
    assert sorted(presses(run(rig.handsets, 0, 1))) == [(*button, True) for button in buttons]


def test_a_button_held_ten_seconds_is_let_go_and_ignored(rig):
    rig.press(1, "blue")
    assert run(rig.handsets, 0, 60) == [Edge(1, "blue", True, 0), Edge(1, "blue", False, 10)]
    assert rig.handsets.stuck == {(1, "blue")}
    rig.release(1, "blue")
    assert run(rig.handsets, 61, 62) == []
    assert rig.handsets.stuck == set()
    assert poll(rig, lambda now: now < 63.1, 63, 63.2) == TAP


def test_a_button_down_from_the_start_is_stuck(make_rig):
    rig = make_rig(held=[(2, "red")])
    assert run(rig.handsets, 0, 60) == []
    assert rig.handsets.stuck == {(2, "red")}


def test_stepping_at_each_next_change_flips_the_pin(rig):
    start = now = 98765.4321
    rig.handsets.play(2, Line.RED_LED, Pattern(((0.1, 0.2), (0.4, 0.15)), period=0.7), start)
    for flip in range(400):
        now = rig.handsets.next_change(now)
        rig.handsets.step(now)
        assert rig.is_on(2, Line.RED_LED) == (flip % 2 == 0)
    assert now == pytest.approx(start + 99 * 0.7 + 0.55, abs=1e-6)


def test_a_pattern_replaces_the_one_before(rig):
    rig.handsets.play(1, Line.BLUE_LED, STEADY, 0)
    rig.handsets.step(0)
    rig.handsets.play(1, Line.BLUE_LED, Pattern(((1, 1),)), 0)
    rig.handsets.step(0)
    assert lit(rig) == []
    run(rig.handsets, 0, 1)
    assert lit(rig) == [(1, Line.BLUE_LED)]
    run(rig.handsets, 1, 2)
    assert (lit(rig), rig.handsets.next_change(2)) == ([], None)


@pytest.mark.parametrize("pattern", [STEADY, Pattern(((0, 0.1),), 0.1), Pattern(((0, 99),))])
def test_no_pattern_keeps_a_motor_running(rig, pattern):
    for line in Line.BUZZER, Line.RED_LED:
        rig.handsets.play(1, line, pattern, 0)
    run(rig.handsets, 0, 2)
    rig.handsets.play(1, Line.BUZZER, pattern, 2)  # asking again buys no more time
    run(rig.handsets, 2, 2.5)
    assert rig.is_on(1, Line.BUZZER)
    for end in LONGEST_BUZZ, 4, 20:
        run(rig.handsets, end - 0.5, end)
        assert lit(rig) == [(1, Line.RED_LED)]


@pytest.mark.parametrize("ending", ["all_off", "close"])
def test_everything_goes_off_at_once_and_stays_off(rig, ending):
    for output in outputs(rig.wiring):
        rig.handsets.play(*output, Pattern(((0, 0.5),), period=1), 0)
    rig.handsets.step(0)
    assert lit(rig) == outputs(rig.wiring)
    getattr(rig.handsets, ending)()
    assert lit(rig) == []
    rig.handsets.step(1)
    assert lit(rig) == []
