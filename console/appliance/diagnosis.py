"""Looks the box over, and says how to mend each fault."""

import os
import re
from collections import deque
from collections.abc import Iterator
from pathlib import Path

from console.appliance import health, media, pads, phones, radios
from console.appliance.files import SERVICE
from console.appliance.finding import Finding, Verdict
from console.appliance.machine import Machine
from console.appliance.translations import translations
from console.errors import BadInput
from console.handsets.pads.layouts import Learnt
from console.handsets.pads.numbering import ENCODER_PORTS
from console.handsets.wiring import PRESETS, chosen_wiring, load_wiring
from console.settings import FILE_NAME, Settings, salvage_settings
from console.store import files
from console.store.faults import FAULTS, explain
from hardware.wiring import Line, Pin, Wiring

SERIAL_PINS = (Pin(None, 14), Pin(None, 15))
STOP_FIRST = "The game is running. To check these too: sudo systemctl stop nattbord"


def diagnose(data: Path, wiring_flag: str | None, machine: Machine) -> Iterator[Finding]:
    wiring = Wiring()
    settings, faults = salvage_settings(data)
    for fault in faults:
        yield Finding("settings", Verdict.BAD_FILE, fault)
    if not faults:
        path = data / FILE_NAME
        yield Finding(
            "settings", Verdict.OK, str(path) if os.path.lexists(path) else "the defaults"
        )
    try:
        chosen = chosen_wiring(wiring_flag, data, settings)
        wiring = load_wiring(chosen or "touch")
        yield from _wiring(chosen, wiring, settings)
    except BadInput as error:
        yield Finding("wiring", Verdict.BAD_FILE, str(error))
    yield _saves(data, machine)
    yield from translations(data)
    for fault in Learnt(data).faults:
        yield Finding("pads", Verdict.BAD_FILE, fault)
    if machine.is_pi:
        yield health.groups(wiring, machine)
        yield health.touch(machine)
        yield from health.backlights(machine)
        yield from health.service(machine)
        yield from radios.findings(machine)
    game_runs = game_is_running(machine)
    yield from phones.findings(machine, game_runs=game_runs)
    if game_runs:  # setting the chips up again would put out its lights
        yield Finding("pins, screen, sound", Verdict.NOTE, STOP_FIRST)
    else:
        yield from health.pins(wiring, machine)
        yield from pads.findings(data, machine.is_pi)
        yield media.screen(machine)
        yield media.sound(machine)
    yield from media.speech(data, machine)


def game_is_running(machine: Machine) -> bool:
    states = ("active", "activating")
    return machine.is_pi and machine.ask("systemctl", "is-active", SERVICE) in states


def _wiring(chosen: str | None, wiring: Wiring, settings: Settings) -> Iterator[Finding]:
    if chosen is None:
        text = f"None is chosen, so no handset is real. The presets are {', '.join(PRESETS)}."
        yield Finding("wiring", Verdict.NOTE, text)
        return
    seats = len(wiring.handsets)
    noun = "seat" if seats == 1 else "seats"
    yield Finding("wiring", Verdict.OK, f"{chosen}: {seats} {noun}")
    for port, line, pin in wiring.lines():
        if line is Line.BUZZER and pin in SERIAL_PINS:
            text = f"Seat {port}'s buzzer is on {pin}, which a serial console holds high. Move it."
            yield Finding("wiring", Verdict.NOTE, text)
    if beyond := [port for port in settings.ring if seats < port < ENCODER_PORTS.start]:
        text = f"ring names port {beyond[0]}, which this wiring lacks. Set the seat order again."
        yield Finding("settings", Verdict.NOTE, text)


def _saves(data: Path, machine: Machine) -> Finding:
    data = data.absolute()
    nearest = next(folder for folder in (data, *data.parents) if os.path.lexists(folder))
    if not nearest.is_dir() or not os.access(nearest, os.W_OK | os.X_OK):
        text = f"Games cannot be saved in {nearest}. Make it a folder of yours, or use --data."
        return Finding("saves", Verdict.FAULT, text)
    for file in sorted(data.glob(f"{files.NAME}*")):
        if not os.access(file, os.W_OK):
            text = f"Games cannot be saved in {file}. Make it a file that you may write."
            return Finding("saves", Verdict.FAULT, text)
    if machine.is_pi and re.search(r"^\S+ / overlay ", machine.read("/proc/mounts") or "", re.M):
        text = (
            "The overlay file system is on, so saved games are lost with the power. "
            "Switch it off under Performance Options in raspi-config."
        )
        return Finding("saves", Verdict.FAULT, text)
    try:
        with files.read_only(data) as reader:
            reader.waiting()
            deque(reader.all_history(), maxlen=0)  # each row is checked as it is read
    except FAULTS as error:
        return Finding("saves", Verdict.FAULT, explain(error, data / files.NAME))
    return Finding("saves", Verdict.OK, str(data))
