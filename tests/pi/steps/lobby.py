"""Before a game: the start, the panel, a keyboard, the handsets, and a program that dies."""

from console.pace import DIM_AFTER
from tests.pi.steps.install import INSTALL
from tests.pi.table import SEATS

PANEL_BYTES = 720 * 1280 * 3
LAMP = "cat /sys/class/backlight/panel/brightness"
LISTENING = "awk '$4 == \"0A\"' /proc/net/tcp"
ON_A_PHONE = ("phone", "plug")  # the second once the box has seen JOIN hang up
JOIN = """
import sys
from urllib.parse import urlsplit
from websockets.sync.client import connect
from console.handsets.phones.client import Client
url = urlsplit(sys.argv[1])
client = Client(url.fragment)
with connect(f"ws://{url.netloc}/socket", origin=f"http://{url.netloc}") as phone:
    phone.send(client.knocks)
    phone.send(client.greet(phone.recv()))
    phone.send(client.frame({"type": "join", "name": "Siv"}))
    while not client.token:
        client.read(phone.recv())
"""


def start(table, check):
    note = table.wait("the title", lambda note: note.kind == "Title", 120)
    check("the title is up on KMSDRM", note.driver == "KMSDRM", note.driver)
    table.sleep(3)
    pixels = table.guest.picture("title")
    check("it fills the panel", len(pixels) == PANEL_BYTES and pixels.count(0) < PANEL_BYTES / 2)
    check("nobody is logged in", not table.guest.shell("loginctl --no-legend"))
    check("it started once", table.guest.service("NRestarts") == "0")
    check("no LED or motor has moved", not table.pulses().total())


def corners(table, check):
    squares = ["1", "5", "16", "20"]
    table.go_to_title()
    table.tap("service", "test_touch", *squares)
    lit = [item["action"] for item in table.look().scene["items"] if item["lit"]]
    check("touches land in all four", lit == squares, lit)


def keyboard(table, check):
    table.go_to_title()
    table.tap("settings")
    table.guest.call("chord", "ESC")
    table.sleep(1)
    check("the game hears it", table.look().kind == "Title")
    for key in ("F2", "F6", "F1"):  # systemd keeps the sixth console for a login
        table.guest.call("chord", "LEFTALT", key)
        table.sleep(2)
        _, logins = table.guest.call("shell", "pgrep -a 'getty|^login$'")
        check(f"Alt+{key} reaches no login", not logins, logins)
    pid = table.look().pid
    for _ in range(9):  # systemd forces a restart after seven within 2 s
        table.guest.call("chord", "LEFTCTRL", "LEFTALT", "DELETE")
    table.sleep(5)
    check("Ctrl+Alt+Del restarts nothing", table.guest.service("MainPID") == str(pid))
    _, opened = table.guest.call("shell", f"readlink /proc/{pid}/fd/*")
    check("SDL has the terminal, and so its layout", "/dev/tty" in opened.split())


def idle(table, check):
    """Two commands that must leave a running game alone are typed while it waits."""
    began = table.go_to_title()
    guest = table.guest
    full_lamp = int(guest.shell(LAMP))
    full_picture = sum(guest.picture("title"))
    status, said = guest.type_in("./run check")
    check("check passes beside the game", status == 0, said if status else "")
    _, said = guest.type_in(f"{INSTALL} --no-voice")  # else it tries for the voice again
    check("a second install changes nothing", "nothing to change" in said)
    table.sleep(max(0, began.now + DIM_AFTER + 2 - table.look().now))
    check("the picture dims", sum(guest.picture("dimmed")) < full_picture / 2)
    lamp = int(guest.shell(LAMP))
    check("the backlight dims", lamp < full_lamp / 2, f"{lamp} of {full_lamp}")
    table.tap("settings")
    check("a touch brings the light back", int(guest.shell(LAMP)) == full_lamp)
    note = table.look()
    check("that touch does no more", note.kind == "Title" and note.pid == began.pid)


def seats(table, check):
    table.go_to_title()
    before = table.pulses()
    note = table.take_seats("mafia")
    check("five buttons seat five", len(note.scene["chips"]) == len(SEATS))
    answers = {(seat, wire) for seat in SEATS for wire in ("blue_led", "buzzer")}
    check("each seat's blue LED and motor answer", set(table.pulses() - before) == answers)


def pad(table, check):
    table.go_to_title()
    before = len(table.open_the_seats("mafia").scene["chips"])
    table.guest.call("plug_in_pad")
    table.sleep(4)
    for down in (True, False):
        table.guest.call("push_pad", "A", down)
        table.sleep(0.5)
    chips = table.look().scene["chips"]
    table.guest.picture("pad")
    check("a pad that is plugged in takes a seat", len(chips) == before + 1, len(chips))
    check("it rumbles", table.guest.call("rumbles") > 0)
    table.tap(f"seat:{len(chips)}", "back", "remove")


def phone(table, check):
    """The guest has no network, so its loopback gets a home network's address."""
    guest = table.guest
    table.go_to_title()
    check("no port is open", not guest.shell(LISTENING))
    guest.shell("busybox ip address add 192.168.1.20/32 dev lo")
    table.open_the_seats("mafia")
    table.tap("phones")
    url = table.wait("the code", lambda note: note.url).url
    guest.shell(f"/home/pi/nattbord/.venv/bin/python -c '{JOIN}' '{url}'")
    chips = table.wait("a new seat", lambda note: "Siv" in str(note.scene)).scene["chips"]
    guest.picture("phone")
    check("a phone joins the service", chips[-1]["emblem"] in ON_A_PHONE, url.partition("#")[0])
    table.tap(f"seat:{len(chips)}", "remove")


def kill(table, check):
    _signal_in_mid_buzz(table, check, "SIGKILL", within=5)


def hang(table, check):
    _signal_in_mid_buzz(table, check, "SIGSTOP", within=15)


def _signal_in_mid_buzz(table, check, signal, within):
    pid = table.go_to_title().pid
    table.open_the_seats("mafia")
    seconds = table.guest.call("signal_in_mid_buzz", signal, 1)
    check(f"a running motor stops within {within} s", seconds < within, f"{seconds:.1f} s")
    note = table.wait("a new start", lambda note: note.pid != pid and note.targets)
    check("the box comes back", note.kind == "Title", note.kind)
