"""Checks that the game can be seen and heard, on the box or on a PC."""

import os
import shutil
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryFile

from console.appliance import files
from console.appliance.finding import Finding, Verdict
from console.appliance.machine import Machine
from console.audio.engines import espeak_voice
from console.audio.installer import try_out
from console.audio.renderer import ROOT
from console.audio.voices import has_piper, installed_voice, languages_in
from console.errors import BadInput
from console.words.texts import languages
from hardware.real import INSTALL

LANGUAGES = ("en", "sv", "nb")
NOTHING_DRAWN = "the test picture came back wrong"
_PATIENCE = 60  # seconds; a first start compiles the shaders
_GET_ESPEAK = {
    "win32": "winget install eSpeak-NG.eSpeak-NG",
    "darwin": "brew install espeak-ng",
}
_QUIET = {
    "PYGAME_HIDE_SUPPORT_PROMPT": "1",
    "MESA_SHADER_CACHE_DISABLE": "true",  # under sudo it would leave root's files in the cache
}


def screen(machine: Machine) -> Finding:
    works, said = _trial("panel" if machine.is_pi else "window", {})
    if works:
        return Finding("screen", Verdict.OK, said)
    verdict = Verdict.FAULT
    if machine.is_pi:
        mend = f"Check its cable, and run {INSTALL} for the graphics libraries."
    elif NOTHING_DRAWN in said:
        mend = "Update the graphics driver, or set SDL_FRAMEBUFFER_ACCELERATION=0."
    else:
        verdict = Verdict.NOTE
        mend = "The game will be told in the terminal."
    return Finding("screen", verdict, f"No screen can be drawn on ({said}). {mend}")


def sound(machine: Machine) -> Finding:
    speaker = machine.usb_speaker() if machine.is_pi else None
    works, said = _trial("sound", {"ALSA_CARD": speaker} if speaker else {})
    if not works:
        mend = "Plug in a USB speaker." if machine.is_pi else "Plug one in."
        return Finding("sound", _lack(machine), f"No speaker can be used ({said}). {mend}")
    if not machine.is_pi:
        return Finding("sound", Verdict.OK, said)
    return _speaker_of_service(machine, speaker, said)


def _speaker_of_service(machine: Machine, speaker: str | None, driver: str) -> Finding:
    """The service plays on any USB speaker, and waits for one if it was installed with one."""
    if speaker is None and "ALSA_CARD=" in (machine.read(files.UNIT) or ""):
        text = f"The USB speaker is gone. Plug one in, or run {INSTALL} to use the jack or HDMI."
        return Finding("sound", Verdict.FAULT, text)
    if speaker is None:
        text = "There is no USB speaker, so the sound goes to the jack or to HDMI."
        return Finding("sound", Verdict.NOTE, text)
    return Finding("sound", Verdict.OK, f"{driver}, USB card {speaker}")


def speech(data: Path, machine: Machine) -> Iterator[Finding]:
    yield _espeak(machine)
    for language in languages(data):
        if language not in (*LANGUAGES, *languages_in(data)):
            yield _translation(language)
    for language in languages_in(data):
        if voice := installed_voice(data, language):
            yield _voice(data, language, voice)


def _translation(language: str) -> Finding:
    """espeak-ng does not know every language that can be translated into."""
    if _espeak_speaks(language):
        return Finding("speech", Verdict.OK, f"espeak-ng speaks {language}")
    mend = f"nattbord voice --lang {language} --name VOICE"
    return Finding("speech", Verdict.NOTE, f"{language} has no voice, only subtitles: {mend}")


def _espeak(machine: Machine) -> Finding:
    elsewhere = _GET_ESPEAK.get(sys.platform)
    if shutil.which("espeak-ng") is None:
        mend = elsewhere or "sudo apt install espeak-ng"
        text = f"espeak-ng is missing, so there may be subtitles only: {mend}"
        return Finding("speech", _lack(machine), text)
    if mute := [language for language in LANGUAGES if not _espeak_speaks(language)]:
        mend = "install it again" if elsewhere else "sudo apt install --reinstall espeak-ng-data"
        return Finding("speech", Verdict.FAULT, f"espeak-ng cannot speak {', '.join(mute)}: {mend}")
    return Finding("speech", Verdict.OK, f"espeak-ng speaks {', '.join(LANGUAGES)}")


def _espeak_speaks(language: str) -> bool:
    command = ["espeak-ng", "-v", espeak_voice(language), "--stdout", "1 2 3"]
    try:
        clip = subprocess.run(command, capture_output=True, check=True, timeout=_PATIENCE).stdout
    except (OSError, subprocess.SubprocessError):
        return False
    return clip.startswith(b"RIFF") and any(clip[44:])


def _voice(data: Path, language: str, voice: Path) -> Finding:
    mend = f"nattbord voice --lang {language}"
    if not has_piper(data):
        text = f"The voice {voice.stem} needs Piper: nattbord voice --mend"
        return Finding("speech", Verdict.NOTE, text)
    try:
        try_out(language, voice.absolute())
    except BadInput as error:
        return Finding("speech", Verdict.FAULT, f"{error} To install it again: {mend}")
    return Finding("speech", Verdict.OK, f"{language} has the voice {voice.stem}")


def _lack(machine: Machine) -> Verdict:
    """What the box must have, a PC can do without."""
    return Verdict.FAULT if machine.is_pi else Verdict.NOTE


def _trial(name: str, environment: dict[str, str]) -> tuple[bool, str]:
    """Whether a trial went well, and its last words. What the user has set is left as it is."""
    # Files, not pipes: a helper that the driver starts, as Wine's does, would hold a pipe open.
    with (
        TemporaryFile("w+", errors="replace") as out,
        TemporaryFile("w+", errors="replace") as err,
    ):
        try:
            status = subprocess.call(
                [sys.executable, "-m", "console.appliance.trials", name],
                env={**_QUIET, **environment, **os.environ},
                cwd=ROOT,
                stdout=out,
                stderr=err,
                timeout=_PATIENCE,
            )
        except subprocess.TimeoutExpired:
            return False, f"it did not answer in {_PATIENCE} seconds"
        said = err if status else out
        said.seek(0)
        lines = said.read().strip().splitlines()
    last = lines[-1] if lines else "it crashed"
    return status == 0, last.removeprefix("pygame.error: ")
