"""Which font draws which letter."""

import shutil
import string
import unicodedata
from functools import cache, lru_cache
from typing import Literal

import pygame
import pygame.freetype
from pygame import Rect, Surface

from assets.font_files import emoji_font, packaged_font, system_fonts
from console.screen.palette import Colour
from console.screen.sprites import inked

Face = Literal["title", "bold", "plain"]

_FILES = {
    "title": ("cinzel", "Cinzel*"),
    "bold": ("atkinson_hyperlegible", "*-Bold.ttf"),
    "plain": ("atkinson_hyperlegible", "*-Regular.ttf"),
}
_CINZEL_BOLD = 2 << 16  # FreeType numbers the named weights in the upper half of the face index
# Atkinson's zero has a slash, and reads as Ø. So digits are Inter's, in these named weights.
_DIGIT_WEIGHTS = {"bold": 7, "plain": 4}
_WEIGHT = "#weight="  # follows a file's path
_MEASURED_AT = 80
_HINTING = 1.06  # shaped text can come out this much wider at small sizes
_FALLBACKS = (
    ("inter", "Inter[[]*"),
    ("noto_sans_arabic", "*.ttf"),
    ("heebo", "*.ttf"),
    ("noto_sans_devanagari", "*.ttf"),
    ("noto_sans_thai", "*.ttf"),
)
# These scripts join or reorder their letters, so the shaper must be told.
_SHAPED = {"ARABIC": "Arab", "HEBREW": "Hebr", "DEVANAGARI": "Deva", "THAI": "Thai"}
EMOJI = "Zyyy"  # shaped too, since a flag or a family is several characters
_AS_EMOJI = "\ufe0f"  # follows a sign that also has a plain form


@cache
def _path(package: str, pattern: str) -> str:
    return str(packaged_font(package, pattern))


def main_file(face: Face) -> str:
    return _path(*_FILES[face])


@cache
def _font(file: str) -> pygame.freetype.Font:
    pygame.freetype.init()
    pygame.register_quit(_forget)
    path, _, weight = file.partition(_WEIGHT)
    face_index = _CINZEL_BOLD if file == main_file("title") else int(weight or 0) << 16
    return pygame.freetype.Font(path, 12, face_index, ucs4=True)


def _forget() -> None:
    _font.cache_clear()
    _shaper.cache_clear()


@lru_cache(maxsize=4096)
def has_glyph(file: str, letter: str) -> bool:
    try:
        return _font(file).get_metrics(letter)[0] is not None
    except (OSError, pygame.error):  # a system font that cannot be scaled, say
        return False


@lru_cache(maxsize=4096)
def file_for(face: Face, letter: str) -> str | None:
    """None if no font on this machine has the letter."""
    if letter in string.digits and face in _DIGIT_WEIGHTS:
        return f"{_path(*_FALLBACKS[0])}{_WEIGHT}{_DIGIT_WEIGHTS[face]}"
    if letter.isascii():
        return main_file(face)
    for package in (_FILES[face], *_FALLBACKS):
        if has_glyph(file := _path(*package), letter):
            return file
    if has_glyph(file := str(emoji_font()), letter):
        return file
    return _system_file(letter)


def _system_file(letter: str) -> str | None:
    for font in system_fonts():
        if has_glyph(str(font), letter):
            return str(font)
    if shutil.which("fc-match") is None:
        return None
    import subprocess

    ask = ["fc-match", "--format=%{file}", f":charset={ord(letter):x}:scalable=true:color=false"]
    try:
        file = subprocess.run(ask, capture_output=True, text=True, timeout=2).stdout
    except (OSError, subprocess.TimeoutExpired):
        return None
    return file if file and has_glyph(file, letter) else None


def font_of(face: Face, letter: str, following: str) -> tuple[str, str] | None:
    """The file, and the script if it must be shaped."""
    file = file_for(face, letter)
    if (letter.isascii() or file == main_file(face)) and following != _AS_EMOJI:
        return (file, "") if file else None
    emoji = str(emoji_font())
    if file == emoji or (following == _AS_EMOJI and has_glyph(emoji, letter)):
        return emoji, EMOJI
    return (file, _SHAPED.get(unicodedata.name(letter, "").split(" ")[0], "")) if file else None


def width(letters: str, file: str, script: str) -> float:
    """At size 1. Widths scale with the size, so a text is measured once for all sizes."""
    if script:
        return _shaper(file, script, _MEASURED_AT).size(letters)[0] * _HINTING / _MEASURED_AT
    return sum([_advance(file, letter) for letter in letters])


@lru_cache(maxsize=4096)
def _advance(file: str, letter: str) -> float:
    glyph = _font(file).get_metrics(letter, _MEASURED_AT)[0]
    return glyph[4] / _MEASURED_AT if glyph else 0.0


def draw(
    surface: Surface, x: float, baseline: int, run: tuple[str, str, str], size: int, ink: Colour
) -> None:
    letters, file, script = run
    if not script:
        for letter in letters:
            if letter != " " and (letter.isascii() or has_glyph(file, letter)):
                box, alpha = _glyph(file, letter, size)
                surface.blit(inked(box.size, alpha, ink), (round(x) + box.x, baseline - box.y))
            x += _advance(file, letter) * size
    elif (shaper := _shaper(file, script, size)).size(letters)[0]:
        surface.blit(shaper.render(letters, True, ink), (x, baseline - shaper.get_ascent()))


@lru_cache(maxsize=1500)
def _glyph(file: str, letter: str, size: int) -> tuple[Rect, bytes]:
    """FreeType keeps only two fonts open, and even its own cache is reached through the font."""
    font = _font(file)
    return font.get_rect(letter, size=size), font.render_raw(letter, size=size)[0]


@lru_cache(maxsize=16)
def _shaper(file: str, script: str, size: int) -> pygame.font.Font:
    """Only pygame.font shapes, and only pygame.freetype reaches a variable font's weights."""
    pygame.font.init()
    _font(file)  # so that quitting pygame forgets this font too
    font = pygame.font.Font(file, size)
    font.set_script(script)
    if script in ("Arab", "Hebr"):
        font.set_direction(pygame.DIRECTION_RTL)
    return font
