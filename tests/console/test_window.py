"""The window, driven by real pygame events."""

import logging
from types import SimpleNamespace

import pygame
import pytest

from console.appliance.display import own_window
from console.commands import play
from console.lobby.evening import Evening
from console.loop.live import recover, run_live
from console.main import main
from console.scenes import Keyboard, Menu, Title
from console.screen.window import Window
from console.stage import Touch
from hardware.wiring import Line
from tests.console.party import Party
from tests.phones.table import PhoneParty

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("game", ["mafia", "traitor"])
@pytest.mark.parametrize("pointer", ["finger", "mouse"])
def test_a_whole_game_by_touch_alone(game, pointer):
    party = Party("touch", pointer=pointer).send_in_stand_ins().open()
    party.tap(f"game:{game}", *["add_player"] * 6, "next", "start", "deal")
    party.until_offered("rematch")
    (played,) = party.box.store.history(5)
    assert (played.game, played.winner) == (game, party.match.outcome.winner)
    assert any(getattr(entry, "votes", ()) for entry in party.match.journal)


@pytest.mark.parametrize("wiring", ["header5", "buttons12"])
@pytest.mark.parametrize("game", ["mafia", "traitor"])
def test_a_table_where_only_some_have_a_handset(game, wiring):
    party = Party(wiring, pointer="finger").send_in_stand_ins().open().tap(f"game:{game}")
    party.press(1).press(2).press(3).tap(*["add_player"] * 3, "next", "start", "deal")
    party.until_offered("rematch")
    voters = {v for entry in party.match.journal for v, _ in getattr(entry, "votes", ())}
    assert voters & {1, 2, 3}
    assert voters & {4, 5, 6}


def test_a_touch_that_the_desktop_also_reports_as_a_click_counts_once():
    party = Party("touch", pointer="finger").open().tap("game:mafia", "add_player")
    place = party.place_of("add_player")
    party.post(pygame.MOUSEBUTTONDOWN, pos=place, button=1, touch=True).wait(0.1)
    party.post(pygame.MOUSEBUTTONDOWN, pos=place, button=4, touch=False).wait(0.1)  # the wheel
    assert len(party.scene.chips) == 1


@pytest.mark.parametrize(
    ("rotate", "size", "corner"),
    [
        ("90", (720, 1280), "bottomright"),
        ("270", (720, 1280), "topleft"),
        ("180", (800, 480), "bottomleft"),
    ],
)
def test_a_turned_panel_turns_picture_and_touches_alike(rotate, size, corner):
    party = Party("touch", pointer="finger", size=size, rotate=rotate).open()
    party.window.draw()
    screen = pygame.display.get_surface()
    place = party.place_of("power")  # at the top right of the upright picture
    assert pygame.Vector2(place).distance_to(getattr(screen.get_rect(), corner)) < 110
    lit, plain = (party.place_of(f"language:{code}") for code in ("en", "sv"))
    assert [brightness(screen, at) > 120 for at in (lit, plain)] == [True, False]
    assert party.tap("power").scene.title == "Quit Nattbord?"


def brightness(screen, place):
    return pygame.transform.average_color(screen, pygame.Rect(0, 0, 40, 40).move_to(center=place))[
        0
    ]


def test_a_portrait_panel_is_turned_without_being_asked(monkeypatch):
    party, set_mode = Party("touch", pointer="finger"), pygame.display.set_mode
    monkeypatch.setattr(pygame.display, "set_mode", lambda *_, **__: set_mode((720, 1280)))
    party.window = Window(party.box, None)
    assert party.window.painter.size == (1280, 720)
    assert party.open().tap("settings").scene.title == "Settings"


@pytest.mark.parametrize("size", [(1500, 900), (500, 700), (40, 30)])
def test_the_window_can_be_resized(size):
    party = Party(pointer="mouse").open()
    pygame.display.set_mode(size)
    party.post(pygame.VIDEORESIZE, size=size, w=size[0], h=size[1])
    assert party.window.painter.size == (max(400, round(size[0] / 1.375)), max(240, size[1]))
    if size[0] > 100:
        assert party.tap("settings").scene.title == "Settings"


@pytest.mark.parametrize(
    ("wiring", "rotate", "least"),
    [("touch", "auto", (400, 240)), ("header5", "auto", (550, 240)), ("touch", "90", (240, 400))],
)
def test_a_window_has_a_least_size(wiring, rotate, least):
    Party(wiring, pointer="mouse", size=(240, 240), rotate=rotate)
    assert pygame.display.get_window_size() == least
    own_window().size = (50, 50)
    assert pygame.display.get_window_size() == least


@pytest.mark.parametrize(("key", "mod"), [(pygame.K_F11, 0), (pygame.K_RETURN, pygame.KMOD_LALT)])
def test_a_laptop_goes_full_screen_and_back_with_its_mouse_and_handsets(key, mod):
    party = Party(pointer="mouse").open().tap("game:mafia").press(1).press(2).press(3).press(4)
    width, height = pygame.display.get_desktop_sizes()[0]
    party.post(pygame.KEYDOWN, key=key, mod=mod).wait(0.1)
    assert party.window.painter.size == (round(width / 1.375), height)
    party.post(pygame.KEYDOWN, key=pygame.K_5).post(pygame.KEYUP, key=pygame.K_5).wait(0.2)
    assert len(party.tap("add_player").scene.chips) == 6  # and Enter was not taken for "next"
    party.post(pygame.KEYDOWN, key=key, mod=mod)
    assert party.window.painter.size == (800, 480)


def test_a_pc_s_portrait_monitor_is_not_turned(monkeypatch):
    party = Party("touch", pointer="mouse").open()
    monkeypatch.setattr(
        "console.screen.window.own_window",
        lambda: SimpleNamespace(
            set_fullscreen=lambda desktop: pygame.display.set_mode((720, 1280))
        ),
    )
    party.post(pygame.KEYDOWN, key=pygame.K_F11)
    assert (party.window.degrees, party.window.painter.size) == (0, (720, 1280))


def test_play_can_start_on_the_full_screen_and_keeps_its_log_small(tmp_path, monkeypatch):
    filled = []

    def evening(*_, **__):
        filled.append(pygame.display.get_window_size() == pygame.display.get_desktop_sizes()[0])
        for _ in range(7):
            logging.getLogger(__name__).error("x" * 90_000)

    monkeypatch.setattr(play, "run_live", evening)
    assert main(["play", "--mock", "--fullscreen", "--data", str(tmp_path)]) == 0
    assert filled == [True]
    logs = {path.name: path.stat().st_size < 200_000 for path in tmp_path.glob("*.log*")}
    assert logs == {"nattbord.log": True, "nattbord.log.1": True}


def test_a_still_screen_is_not_drawn_again():
    party = Party(pointer="mouse").open()
    assert [party.window.draw(), party.wait(5).window.draw()] == [True, False]
    party.stage.inbox.append(Touch("settings"))
    assert party.wait(0.1).window.draw()


@pytest.mark.parametrize("how", ["lifted", "slid off", "focus lost"])
def test_a_lost_mouse_lets_go_of_the_button_that_it_held(how):
    party = Party(pointer="mouse").open().tap("game:mafia")
    party.window.draw()
    party.post(pygame.MOUSEBUTTONDOWN, pos=(825, 45), button=1).wait(0.2)
    assert list(party.post(pygame.MOUSEMOTION, pos=(826, 45)).wait(0.2).stage.held) == [(1, "blue")]
    if how == "focus lost":
        party.post(pygame.WINDOWFOCUSLOST)
    else:
        kind = pygame.MOUSEBUTTONUP if how == "lifted" else pygame.MOUSEMOTION
        party.post(kind, pos=(400, 240), button=1)
    assert not party.wait(0.2).stage.held


@pytest.mark.parametrize("action", ["next", "start", "house_rules"])
def test_a_double_tap_goes_one_screen_on(action):
    def after(taps):
        party = Party("touch", pointer="mouse").open().tap("game:mafia", *["add_player"] * 4)
        if action != "next":
            party.tap("next")
        party.wait(1).window.draw()
        place = party.place_of(action)
        for _ in range(taps):
            party.post(pygame.MOUSEBUTTONDOWN, pos=place, button=1).wait(0.05)
            party.post(pygame.MOUSEBUTTONUP, pos=place, button=1).wait(0.2).window.draw()
        return party.scene.title

    assert after(2) == after(1)


def test_keys_and_the_mouse_press_the_mock_pins_which_light_the_drawn_handsets():
    party = Party(pointer="mouse").open().tap("game:mafia")
    party.window.draw()
    panel = pygame.display.get_surface().subsurface((800, 0, 300, 480))
    dark = pygame.image.tobytes(panel, "RGB")
    for key in (pygame.K_3, pygame.K_F8):  # down and up in the same instant, like a trackpad
        party.post(pygame.KEYDOWN, key=key).post(pygame.KEYUP, key=key)
    party.post(pygame.MOUSEBUTTONDOWN, pos=(825, 45), button=1).post(
        pygame.MOUSEBUTTONUP, pos=(825, 45), button=1
    )
    party.wait(0.12).window.draw()
    assert [port for port in range(1, 22) if party.rig.is_on(port, Line.BUZZER)] == [1, 3, 21]
    assert party.rig.is_on(21, Line.RED_LED)
    assert pygame.image.tobytes(panel, "RGB") != dark
    party.wait(1).window.draw()
    assert pygame.image.tobytes(panel, "RGB") == dark


def test_a_real_keyboard_types_a_name_and_presses_no_handset():
    party = Party(pointer="mouse").open().tap("game:mafia").press(1).tap("seat:1").wait(1)
    assert isinstance(party.scene, Keyboard)
    for letter in "Øs2x":
        party.post(pygame.KEYDOWN, key=pygame.K_2).post(pygame.TEXTINPUT, text=letter)
    party.post(pygame.KEYDOWN, key=pygame.K_BACKSPACE).wait(0.1)
    party.post(pygame.KEYDOWN, key=pygame.K_RETURN).wait(0.1)
    assert [chip.name for chip in party.scene.chips] == ["Øs2"]


def test_a_crash_blanks_the_secret_stops_the_motors_and_leads_back_to_the_game(monkeypatch, caplog):
    party = Party(pointer="mouse").deal().until_cue("dial", "mafia").wait(0.1)
    roles, draw = party.match.roles, party.window.draw
    assert party.rig.is_on(1, Line.BUZZER)

    def fails_once():
        monkeypatch.setattr(party.window, "draw", draw)
        raise ValueError("seat 1 is " + roles[0])

    monkeypatch.setattr(party.window, "draw", fails_once)
    monkeypatch.setattr("console.loop.live.monotonic", lambda: party.stage.now)
    seen = []
    monkeypatch.setattr("console.loop.live.notify", lambda _: seen.append(party.scene))
    run_live(party.box, party.window, quit_after=0)
    assert [(type(scene), scene.title) for scene in seen] == [(Menu, "Something went wrong")]
    assert not any(party.rig.is_on(port, Line.BUZZER) for port in range(1, 8))
    assert "ValueError" in caplog.text
    assert "is mafia" not in caplog.text
    party.box.start(Evening(party.box).run())
    party.wait(0.1).until_offered("not_now")
    assert (party.scene.title, party.match.roles) == ("Welcome back", roles)


def test_quitting_asks_first():
    party = Party(pointer="mouse").open().tap("power", "no")
    assert isinstance(party.scene, Title)
    assert party.tap("power", "yes").box.finished


def test_a_full_screen_box_shows_a_moving_mouse_and_can_be_left_by_key():
    party = Party("touch", pointer="mouse")
    party.window = Window(party.box, None)
    assert not pygame.mouse.get_visible()
    party.post(pygame.MOUSEMOTION, pos=(5, 5))
    assert pygame.mouse.get_visible()
    assert not party.post(pygame.KEYDOWN, key=pygame.K_q, mod=0).window.closed
    assert party.post(pygame.KEYDOWN, key=pygame.K_q, mod=pygame.KMOD_LCTRL).window.closed


def test_after_a_crash_at_night_the_table_is_woken():
    party = Party().deal().until_cue("dial", "angel").wait(3)
    recover(party.box, ValueError())
    start = party.stage.now
    assert "open your eyes" in party.wait(5).said()[-1]
    assert [length for _, length in party.pulses(6, "buzzer", start)] == [0.75, 0.75]


def test_the_watchdog_goes_unfed_while_the_poller_hangs(monkeypatch):
    party, fed = Party(pointer="mouse").open(), []
    monkeypatch.setattr("console.loop.live.notify", fed.append)
    monkeypatch.setattr("hardware.poller.HUNG_SECONDS", -1e9)
    run_live(party.box, party.window, quit_after=0)
    assert fed == []


@pytest.mark.parametrize(("on_phones", "width"), [([1, 2], 800), (None, 1100)])
def test_the_window_shows_only_the_virtual_handsets_that_are_held(on_phones, width):
    party = (
        PhoneParty(pointer="mouse")
        .deal(seats=on_phones and dict.fromkeys(on_phones, "phone"))
        .wait(1)
    )
    party.post(pygame.KEYDOWN, key=pygame.K_LEFT).window.draw()
    assert party.window.painter.size == (width, 480)


def test_a_window_below_the_least_size_shows_all_of_the_table_smaller():
    party = Party("touch", pointer="mouse").open()
    own_window().minimum_size = (1, 1)
    pygame.display.set_mode((200, 120))
    party.post(pygame.VIDEORESIZE, size=(200, 120), w=200, h=120)
    place = pygame.Vector2(party.wait(1).place_of("settings")) / 2
    party.post(pygame.MOUSEBUTTONDOWN, pos=place, button=1).wait(0.1)
    party.post(pygame.MOUSEBUTTONUP, pos=place, button=1).wait(0.5)
    assert party.scene.title == "Settings"
