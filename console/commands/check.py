"""`nattbord check`: the settings, the wiring and the machine, with a mend for each fault."""

import argparse
import json
import sys
from collections.abc import Iterator
from contextlib import closing
from dataclasses import asdict
from itertools import chain
from pathlib import Path
from threading import Event
from time import monotonic

from console.appliance.diagnosis import diagnose, game_is_running
from console.appliance.finding import Finding, Verdict
from console.appliance.machine import Machine
from console.commands import phones
from console.commands.pads import try_pads
from console.errors import BadInput
from console.folders import callers_folders, data_folder
from console.games import BROKEN, GAMES
from console.handsets.wiring import chosen_wiring, load_wiring, open_real
from console.lobby.shelf import SavedSetup, saved_setups
from console.settings import read_settings
from engine.protocol import Refused
from hardware.handsets import Edge, Fault, Handsets, HardwareError
from hardware.patterns import STEADY, Pattern
from hardware.poller import Poller
from hardware.wiring import BUTTONS, Line, Wiring

BUZZ = Pattern(((0.0, 0.3),))


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--wiring", metavar="PRESET_OR_FILE", help="default: as in the settings")
    parser.add_argument("--data", type=Path, metavar="DIR", help="where the settings are")
    how = parser.add_mutually_exclusive_group()
    how.add_argument("--json", action="store_true", help="with --wiring: check that alone")
    how.add_argument(
        "--handsets", action="store_true", help="name each press, with its LED and its buzzer"
    )
    how.add_argument("--pads", action="store_true", help="name each pad's presses, and rumble it")
    how.add_argument(
        "--phones",
        nargs="?",
        const=phones.DEFAULT,
        type=phones.place,
        metavar="HOST:PORT",
        help="show a code to scan, and name each phone that gets through",
    )


def run(args: argparse.Namespace) -> int:
    with callers_folders():
        return _check(args)


def _check(args: argparse.Namespace) -> int:
    if args.json and args.wiring is not None:
        handsets = load_wiring(args.wiring).handsets
        seats = [{line: str(pin) for line, pin in handset.pins.items()} for handset in handsets]
        print(json.dumps({"seats": seats}))
        return 0
    data = data_folder(args.data)
    machine = Machine()
    if args.phones:
        return phones.try_phones(args.phones)
    if args.pads:
        if game_is_running(machine):
            raise BadInput("The game has the pads. First run: sudo systemctl stop nattbord")
        return try_pads(data)
    if args.handsets:
        chosen = chosen_wiring(args.wiring, data, read_settings(data))
        return _try_handsets(load_wiring(chosen or "touch"), machine)
    findings = []
    for finding in chain(_games(), diagnose(data, args.wiring, machine), _setups(data)):
        findings.append(finding)
        if not args.json and finding.verdict is not Verdict.BAD_FILE:
            print(f"{finding.verdict:5}  {finding.topic:8}  {finding.text}", flush=True)
    if args.json:
        print(json.dumps({"findings": [asdict(finding) for finding in findings]}))
    if bad := [finding.text for finding in findings if finding.verdict is Verdict.BAD_FILE]:
        raise BadInput("\n".join(bad))
    return int(any(finding.verdict is Verdict.FAULT for finding in findings))


def _games() -> Iterator[Finding]:
    yield Finding("games", Verdict.OK, ", ".join(GAMES))
    for why in BROKEN:
        yield Finding("games", Verdict.FAULT, f"{why}. Mend it, or uninstall its package.")


def _setups(data: Path) -> Iterator[Finding]:
    for saved in saved_setups(data, GAMES):
        if fault := saved.fault or _why_unplayable(saved):
            yield Finding("setups", Verdict.BAD_FILE, f"{saved.path}: {fault}")


def _why_unplayable(saved: SavedSetup) -> str:
    why = ""
    for game in (GAMES[name] for name in saved.games):
        for players in game.sizes:
            try:
                game.set_up(players, saved.rules)
                return ""
            except Refused as refusal:
                why = f"no table can play it: {refusal}"
    return why


def answer(handsets: Handsets, news: Edge | Fault, now: float) -> str | None:
    """Lights the LED of a button that is down, and buzzes. Gives what to say of it."""
    if isinstance(news, Fault):
        seats = ", ".join(map(str, news.ports))
        return f"seats {seats}: {'no answer from their chip' if news.lost else 'back'}"
    led = Line(f"{news.colour}_led")
    if not news.down:
        handsets.stop(news.port, led)
        stuck = (news.port, news.colour) in handsets.stuck
        return f"seat {news.port}: {news.colour} is stuck" if stuck else None
    handsets.play(news.port, led, STEADY, now)
    handsets.play(news.port, Line.BUZZER, BUZZ, now)
    pin = handsets.wiring.handsets[news.port - 1].pins[BUTTONS[news.colour]]
    return f"seat {news.port}: {news.colour} ({pin})"


def _try_handsets(wiring: Wiring, machine: Machine) -> int:
    if not wiring.handsets:
        raise BadInput("There are no handsets to try. Choose them with --wiring.")
    if game_is_running(machine):
        raise BadInput("The game has the handsets. First run: sudo systemctl stop nattbord")
    woken = Event()
    try:
        with closing(open_real(wiring)) as handsets, Poller(handsets, woken.set):
            print("Press each button: its LED lights, and its handset buzzes. Ctrl+C ends.")
            for port, colour in sorted(handsets.stuck):
                print(f"seat {port}: {colour} is stuck")
            while True:
                woken.wait()
                woken.clear()
                for news in handsets.take():
                    if said := answer(handsets, news, monotonic()):
                        print(said, flush=True)
    except HardwareError as error:
        print(f"nattbord: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 0
