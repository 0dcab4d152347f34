"""Finds out whether a wiring's buzzers are motors or piezos, where the file does not say."""

from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from console.box import Box, log
from console.disk import write_whole
from console.handsets import signals
from console.menus import sound_the_tap
from console.scenes import Menu
from console.stage import tapped
from hardware.wiring import BuzzerKind, Line, Wiring, WiringError
from hardware.wiring_file import read_wiring, wiring_text


async def find_out_buzzers(box: Box, *, anew: bool = False) -> None:
    """Asks once for a wiring. The answer is kept as a copy of it, with the kinds filled in."""
    wires = box.ports.wires
    if anew:
        wires.wiring = wires.as_written
    if not wires.wiring.unknown_buzzers:
        return
    file = _file(box)
    if file and file.exists():
        try:
            answered = read_wiring(file)
            wires.wiring = wires.wiring if anew else _with_answers(wires.wiring, answered)
        except WiringError as error:
            log.warning("%s", error)
            file = None  # what cannot be read is not overwritten
    # A buzzer on a silent board cannot be heard now, so it is asked about when it is back.
    if not (ports := set(wires.wiring.unknown_buzzers) - wires.lost):
        return
    kind = await _ask(box, ports)
    wires.wiring = wires.wiring.with_buzzers(dict.fromkeys(ports - wires.lost, kind))
    if file:
        with suppress(OSError):  # then it is asked again at the next start
            write_whole(file, wiring_text(wires.wiring))


def _file(box: Box) -> Path | None:
    """What is said of mock handsets tells nothing of the real ones."""
    return box.data and box.data / ("mock-buzzers.toml" if box.ports.rig else "buzzers.toml")


def _with_answers(wiring: Wiring, answered: Wiring) -> Wiring:
    """An answer holds for a handset with the very same pins."""
    kinds = {
        port: known.buzzer_kind
        for port in wiring.unknown_buzzers
        for known in answered.handsets
        if replace(known, buzzer_kind=None) == wiring.handsets[port - 1]
    }
    return wiring.with_buzzers(kinds)


async def _ask(box: Box, ports: set[int]) -> BuzzerKind:
    """They run together, since one beep among them is enough to give a seat away."""
    stage = box.stage
    footer = (box.button(BuzzerKind.PIEZO, "speaker"), box.button(BuzzerKind.MOTOR, "handset"))
    title = box.texts("sound_check.buzzers")
    stage.show(Menu(title=title, text=box.texts("sound_check.buzzers_means"), footer=footer))
    while True:
        for port in ports:
            box.ports.play(port, Line.BUZZER, signals.YOU, stage.now)
        again_at = stage.now + signals.SINGLING_OUT
        while heard := await stage.listen(again_at):
            if (action := tapped(heard)) in list(BuzzerKind):
                sound_the_tap(box, action)
                return BuzzerKind(action)
