"""The real loop on a clock that the test moves: stalls, a pulled speaker and dimming."""

from itertools import pairwise

import pygame
import pytest

from console import pace
from console.audio.loudspeaker import open_speaker
from console.handsets import signals
from console.handsets.ports import Ports
from console.loop.live import run_live
from console.scenes import Title, actions
from console.screen.dimmer import Dimmer, backlights
from engine.journal import Move
from hardware.poller import Poller
from hardware.wiring import Line
from tests.accidents.host import NINE
from tests.console.party import Party


@pytest.fixture
def live(monkeypatch):
    """Runs the loop through a generator, which yields the seconds that each round takes."""

    def run(party, rounds):
        clock = [party.stage.now]

        class Waiting:
            ring = staticmethod(lambda: None)

            def wait(self, _):
                clock[0] += next(rounds, 0) or setattr(party.window, "closed", True) or 0
                return True

        monkeypatch.setattr("console.loop.live.monotonic", lambda: clock[0])
        monkeypatch.setattr("console.loop.live.Bell", Waiting)
        run_live(party.box, party.window)
        assert next(rounds, None) is None

    return run


def lasting(seconds, each=0.25):
    return [each] * round(seconds / each)


def at(cue, ask=None):
    party = Party("touch", pointer="finger").deal()
    return party.until_cue(cue, ask).take_over()


def moves(party):
    return [entry for entry in party.match.journal if isinstance(entry, Move)]


@pytest.mark.parametrize("stall", [pace.STALL + 0.1, 120])
def test_a_stall_in_a_night_step_pauses_and_is_not_nobody(live, stall):
    party = at("dial", "mafia")

    def evening():
        yield stall
        yield from lasting(60)
        assert "resume" in actions(party.scene)
        assert party.said()[-1].startswith("I stood still")

    live(party, evening())
    assert moves(party) == []


def test_a_stall_that_cost_nobody_any_time_does_not_pause(live):
    party = at("talk")

    def evening():
        yield from (0.1, 3, 0.1, 0.1)
        assert "done" in actions(party.scene)

    live(party, evening())


@pytest.fixture
def cable(tmp_path, monkeypatch):
    """Gives a party the real speaker, and a way to pull it out and plug it in."""
    monkeypatch.setenv("PATH", str(tmp_path))  # chimes in place of a voice
    opened = []

    def connect(party):
        party.stage.speaker = open_speaker(tmp_path, "en", 7)
        opened.append(party.stage.speaker)

        def plug(on, iscapture=0):
            monkeypatch.setenv("SDL_AUDIODRIVER", "dummy" if on else "none-such")
            if not on:
                gone = pygame.event.Event(pygame.AUDIODEVICEREMOVED, which=2, iscapture=iscapture)
                pygame.event.post(gone)

        return plug

    yield connect
    opened[0].close()


def test_a_pulled_speaker_pauses_the_night_says_why_and_comes_back(live, cable):
    party = at("dial", "mafia")
    plug = cable(party)

    def evening():
        plug(False)
        yield from lasting(60)
        assert party.scene.title == "The speaker is gone"
        assert not pygame.mixer.get_init()
        plug(True)
        yield from lasting(2)
        assert pygame.mixer.get_init()
        assert "resume" in actions(party.scene)
        assert party.said()[-1].startswith("The speaker was gone")

    live(party, evening())
    assert moves(party) == []


def test_a_pulled_microphone_changes_nothing(live, cable):
    party = at("dial", "mafia")
    plug = cable(party)

    def evening():
        plug(False, iscapture=1)
        yield from lasting(2)
        assert party.scene.eyes == (1,)

    live(party, evening())


def test_a_speaker_pulled_by_day_stops_the_game_only_at_night_and_only_once(cable):
    party = Party("touch").deal(roles=NINE).until_cue("talk")
    cable(party)(False)
    party.stage.speaker.unplugged()
    party.until_cue("point").until_offered("without_sound").tap("without_sound", "resume")
    assert party.play_out().match.outcome


def test_an_unused_box_dims_and_the_touch_that_wakes_it_does_nothing_else(live):
    party = Party("touch", pointer="finger").open()

    def light():
        return sum(pygame.transform.average_color(pygame.display.get_surface())[:3])

    def touch():
        x, y = party.place_of("game:mafia")
        for kind in pygame.FINGERDOWN, pygame.FINGERUP:
            pygame.event.post(pygame.event.Event(kind, x=x / 800, y=y / 480, finger_id=1))

    def evening():
        bright = light()
        yield from lasting(pace.DIM_AFTER - 1, each=1)
        assert light() == bright
        yield from lasting(2)
        assert light() < bright / 2
        touch()
        yield 0.1
        assert (light(), type(party.scene)) == (bright, Title)
        touch()
        yield 0.1
        assert "add_player" in actions(party.scene)

    live(party, evening())


@pytest.mark.parametrize(("found", "usual"), [(200, "200"), (26, "255")])
def test_the_panels_lamp_is_dimmed_too_and_never_left_dim(tmp_path, found, usual):
    (panel := tmp_path / "10-0045").mkdir()
    (panel / "max_brightness").write_text("255\n")
    (panel / "brightness").write_text(f"{found}\n")
    party = Party().open()
    dimmer = Dimmer(party.box, backlights(tmp_path))
    party.watchers.append(dimmer.step)
    party.wait(pace.DIM_AFTER)
    assert (panel / "brightness").read_text() == "26"
    party.press(3)
    assert (panel / "brightness").read_text() == usual


def left_alone(party, monkeypatch):
    """The times of the loop's steps, until the host opens the settings after 10.2 seconds."""
    party.window.draw()
    clock = [party.stage.now]
    steps = []

    class Waiting:
        ring = staticmethod(lambda: None)

        def wait(self, seconds):
            before = clock[0]
            clock[0] += max(seconds, 1e-6)
            if before < 10.2 <= clock[0]:
                touch = {"pos": party.place_of("settings"), "button": 1}
                pygame.event.post(pygame.event.Event(pygame.MOUSEBUTTONDOWN, touch))
            party.window.closed = not isinstance(party.scene, Title)

    monkeypatch.setattr("console.loop.live.monotonic", lambda: clock[0])
    monkeypatch.setattr("console.loop.live.Bell", Waiting)
    monkeypatch.setattr(party.stage.speaker, "tick", steps.append)
    run_live(party.box, party.window)
    return steps


def test_a_still_box_steps_seldom_and_answers_a_touch_at_once(monkeypatch):
    steps = left_alone(Party("touch", pointer="mouse").open(), monkeypatch)
    assert len([at for at in steps if 5 < at < 10]) <= 11
    assert 10.2 <= steps[-1] < 10.24


def test_virtual_lights_are_followed_for_as_long_as_they_flash(monkeypatch):
    party = Party(pointer="mouse").open()
    ports = party.box.ports = Ports(party.rig.handsets, party.rig, polled=True)
    ports.play(1, Line.RED_LED, signals.flashing(["red", "red"], "red"), 0)
    steps = left_alone(party, monkeypatch)
    assert max(later - earlier for earlier, later in pairwise(steps)) < pace.FLASH / 2


@pytest.mark.parametrize("speaking", [False, True])
def test_buttons_are_read_less_often_only_while_nothing_goes_on(monkeypatch, speaking):
    party = Party("touch", pointer="mouse").open()
    told = []
    monkeypatch.setattr(party.stage.speaker, "speaking", lambda: speaking)
    monkeypatch.setattr(Poller, "rest", lambda _, resting: told.append(resting))
    left_alone(party, monkeypatch)
    assert (any(told), told[-1]) == (not speaking, False)


def test_a_screen_that_is_shown_to_closed_eyes_is_never_dimmed():
    party = Party().deal()
    party.until(lambda: party.scene.eyes is not None and party.scene.until is None)
    party.stage.now += pace.DIM_AFTER
    Dimmer(party.box, []).step()
    assert not party.box.dimmed
