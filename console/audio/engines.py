"""Text to a WAV clip, by espeak-ng or Piper. Only the render process runs this."""

import io
import os
import subprocess
import sys
import unicodedata
import wave
from array import array
from collections.abc import Callable
from pathlib import Path

from console.audio.speaker import estimate
from console.audio.spelling import speakable
from console.audio.voices import LANGUAGE

#: Takes text and a speed, where 1 is normal. Gives 16-bit mono samples and their rate.
Engine = Callable[[str, float], tuple[bytes, int]]

WORDS_A_MINUTE = 170
PIPER_SCALE = 0.85  # its voices read at the pace of an audiobook
LONGEST_PAUSE = 0.24
MOST_HURRY = 1.3  # beyond this, a late line is better than a garbled one
ONE_WORD = 0.9  # a lone name has no context to help the ear, so it is seldom hurried
LONGEST_TEXT = 600
SPEAKER = "KON"  # from Oslo, among the ten in the Norwegian voice; other voices use their first
_SILENCE = 400  # of 32767
_FRAME = 0.01


def plain(text: str) -> str:
    """Leaves nothing that an engine obeys: [[phonemes]], <markup> or espeak's control codes."""
    kept = []
    for char in unicodedata.normalize("NFC", text[:LONGEST_TEXT]):
        kind = unicodedata.category(char)
        if kind != "Cf":  # a soft hyphen must not split its word
            kept.append(" " if kind[0] == "C" or char in "[]<>" else char)
    return " ".join("".join(kept).split())


def espeak_voice(language: str) -> str:
    return language.lower().replace("_", "-")


def espeak(language: str) -> Engine:
    if not LANGUAGE.fullmatch(language):
        raise ValueError(f"not a language code: {language!r}")
    voice = espeak_voice(language)

    def speak(text: str, speed: float) -> tuple[bytes, int]:
        pace = str(round(WORDS_A_MINUTE * speed))
        wav = _espeak_wav(["espeak-ng", "-v", voice, "-s", pace, "-b", "1", "--stdin"], text)
        with wave.open(io.BytesIO(wav)) as clip:
            return clip.readframes(len(wav) // 2), clip.getframerate()

    return speak


def _espeak_wav(command: list[str], text: str) -> bytes:
    def run(*output: str, cwd: str | None = None) -> bytes:
        line = f"{text}\n".encode()
        return subprocess.check_output(
            [*command, *output], input=line, stderr=subprocess.DEVNULL, cwd=cwd, timeout=20
        )

    if sys.platform != "win32":
        return run("--stdout")
    # On Windows its standard output is in text mode, which garbles the samples.
    from tempfile import TemporaryDirectory

    with TemporaryDirectory() as folder:
        run("-w", "clip.wav", cwd=folder)
        return Path(folder, "clip.wav").read_bytes()


def piper(model: Path) -> Engine:
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # Piper's runtime reports to Microsoft otherwise
    from piper import PiperVoice, SynthesisConfig

    voice = PiperVoice.load(model)
    rate: int = voice.config.sample_rate
    speaker = voice.config.speaker_id_map.get(SPEAKER)
    pause = bytes(2 * round(rate * LONGEST_PAUSE))

    def speak(text: str, speed: float) -> tuple[bytes, int]:
        if text[-1:].isalnum():
            text += "."  # it learnt from sentences, and garbles a bare name
        # Piper rounds each phoneme up to whole frames, so a clip shrinks less than its scale.
        scale = voice.config.length_scale * PIPER_SCALE / speed**1.6
        style = SynthesisConfig(length_scale=scale, volume=0.8, speaker_id=speaker)
        return pause.join(part.audio_int16_bytes for part in voice.synthesize(text, style)), rate

    return speak


def render(engine: Engine, line: str, language: str | None = None) -> bytes:
    """A clip with no silence at its ends, hurried if it would outlast its estimate."""
    text = plain(line)
    if language is not None:
        text = speakable(text, language)
    allowed = estimate(line)
    speed = 1.0
    if " " not in text:
        allowed = max(allowed, ONE_WORD)
    while True:
        samples, rate = engine(text, speed)
        samples = trim(samples, rate)
        seconds = len(samples) / 2 / rate
        if seconds <= allowed or speed == MOST_HURRY:
            break
        # Aim short: length falls more slowly than speed rises, and each try costs time.
        speed = min(MOST_HURRY, speed * 1.04 * (seconds / allowed) ** 1.3)
    file = io.BytesIO()
    with wave.open(file, "wb") as clip:
        clip.setparams((1, 2, rate, 0, "NONE", ""))
        clip.writeframes(samples or bytes(2 * round(rate * _FRAME)))  # SDL refuses an empty one
    return file.getvalue()


def trim(samples: bytes, rate: int) -> bytes:
    """Drops the silence at both ends, and takes the middle out of long pauses."""
    size = 2 * round(rate * _FRAME)
    half = round(LONGEST_PAUSE / _FRAME / 2)
    frames = [samples[start : start + size] for start in range(0, len(samples), size)]
    loud = [n for n, frame in enumerate(frames) if max(map(abs, array("h", frame))) > _SILENCE]
    if not loud:
        return b""
    near = {n + step for n in loud for step in range(-half, half + 1)}
    span = range(max(loud[0] - 1, 0), min(loud[-1] + 2, len(frames)))
    return b"".join(frames[n] for n in span if n in near)
