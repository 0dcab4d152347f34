"""Sets a text in a box, as large as it will go."""

import re
import unicodedata
from functools import lru_cache
from typing import Literal

import pygame
from pygame import Surface

from console.screen import fonts, palette
from console.screen.fonts import Face
from console.screen.palette import Colour
from console.screen.sprites import Sprite, emblem, kept
from console.words.signs import INK_OF, SIGN_FOR
from console.words.wording import COLOUR_OF

Align = Literal["left", "centre", "right"]
Run = tuple[str, str, str]  # the letters, their font file ("" for a sign) and their script

DRAWN = COLOUR_OF | SIGN_FOR  # the letters that are emblems
_INKS = palette.SIGNS | INK_OF
_WORDS = re.compile(r"[^ -]*[ -]+|[^ -]+")
_NUMBERED = re.compile(r"(?<=[^\W\d]) (?=\d\d?\b)")  # the space in "Player 12"
_LEADING = 1.2
_SIGN = 0.85  # its width, in letter sizes
_MARGINS = 2  # some letters reach outside their width
_ALIGNED = {"left": 0.0, "centre": 0.5, "right": 1.0}
_SIZES = (*range(8, 20), 20, 22, 24, 26, 30, 34, 38, 43, 45, 48, 54, 61, 69, 78, 88, 100, 114, 130)
_DIGIT = re.compile(r"[0-9]")
_DIGIT_HEIGHT = 0.78  # in letter sizes, with the overshoot of the round ones

# The sizes whose capitals are 30 and 17 pixels high
TO_ACT_ON = 45
INSTRUCTION = 26


def block(
    text: str, box: tuple[int, int], size: int, face: Face, ink: Colour, align: Align
) -> Sprite:
    """Words stay whole down to half the size; below that they may be broken."""
    width = box[0] - _MARGINS
    height = box[1]
    whole = _NUMBERED.sub("\u00a0", text) if len(text) > 24 else text  # a name alone may break
    largest = min(size, height / _LEADING)
    sizes = [s for s in reversed(_SIZES) if s <= largest] or [_SIZES[0]]
    tries = [(s, False) for s in sizes if s >= sizes[0] / 2] + [(s, True) for s in sizes]
    for size, breaking in tries:
        lines = _wrap(whole, face, width / size, breaking)
        if lines and len(lines) * round(size * _LEADING) <= height:
            if align == "centre" and not breaking:
                lines = _evened(whole, face, width / size, lines)
            return Sprite(_draw(lines, face, size, ink, align), text, ink, size)
    surface = _draw(lines or [text], face, size, ink, align)
    return Sprite(surface.subsurface(surface.get_rect().clip(0, 0, *box)), text, ink, size, False)


def figure(digits: str, box: tuple[int, int], ink: Colour) -> Sprite:
    """A clock or a score, which needs no room above or below its digits."""
    widest = _width(_DIGIT.sub("0", digits), "bold")  # so that a running clock keeps its size
    size = int(min(box[1] / _DIGIT_HEIGHT, (box[0] - _MARGINS) / widest))
    line = _draw([digits], "bold", size, ink, "centre")
    digits_only = (0, round(size * 0.18), line.width, int(size * _DIGIT_HEIGHT))
    return Sprite(line.subsurface(digits_only).copy(), digits, ink, size)


def lines_needed(text: str, width: float, size: float, face: Face = "plain") -> int:
    if not text:
        return 0
    whole = _NUMBERED.sub("\u00a0", text)
    return len(_wrap(whole, face, (width - _MARGINS) / size, True) or [text])


def _evened(text: str, face: Face, width: float, lines: list[str]) -> list[str]:
    """As many lines, but with no word left alone on the last."""
    for share in (0.6, 0.72, 0.85) if len(lines) > text.count("\n") + 1 else ():
        narrower = _wrap(text, face, width * share, False)
        if narrower and len(narrower) == len(lines):
            return narrower
    return lines


def _wrap(text: str, face: Face, width: float, breaking: bool) -> list[str] | None:
    lines = []
    for paragraph in text.split("\n"):
        line = ""
        used = 0.0
        for word in _WORDS.findall(paragraph):
            for piece in word if breaking and _width(word.rstrip(), face) > width else [word]:
                if (needed := _width(piece.rstrip(), face)) > width:
                    return None
                if used + needed > width and needed:
                    lines.append(line.rstrip())
                    line = ""
                    used = 0.0
                line += piece
                used += _width(piece, face)
        lines.append(line.rstrip())
    return lines


@lru_cache(maxsize=1024)
def _runs(text: str, face: Face) -> list[Run]:
    if text.isascii() and not _DIGIT.search(text):
        return [(text, fonts.main_file(face), "")]
    runs: list[Run] = []
    text = text.replace("\u00a0", " ")
    for place, letter in enumerate(text):
        # Spaces and marks stay with their word, so that a name from right to left is one run.
        follows = letter == " " or unicodedata.category(letter) in ("Mn", "Mc", "Me", "Cf")
        if letter in DRAWN:
            runs.append((letter, "", ""))
            continue
        if (
            follows
            and runs
            and runs[-1][1]
            and (letter != " " or runs[-1][2] not in ("", fonts.EMOJI))
        ):
            file, script = runs[-1][1:]
        elif font := fonts.font_of(face, letter, text[place + 1 : place + 2]):
            file, script = font
        else:
            letter, file, script = "?", fonts.main_file(face), ""
        if runs and runs[-1][1:] == (file, script):
            letter = runs.pop()[0] + letter
        runs.append((letter, file, script))
    return _spaces_outside(runs, face)


def _spaces_outside(runs: list[Run], face: Face) -> list[Run]:
    """A space that ends a right-to-left run would be drawn at its wrong end."""
    mended: list[Run] = []
    for letters, file, script in runs:
        if script and letters.endswith(" "):
            mended += [(letters.rstrip(" "), file, script), (" ", fonts.main_file(face), "")]
        else:
            mended.append((letters, file, script))
    return mended


def _run_width(run: Run) -> float:
    return fonts.width(*run) if run[1] else _SIGN


@lru_cache(maxsize=2048)
def _width(text: str, face: Face) -> float:
    """At size 1."""
    return sum(map(_run_width, _runs(text, face)))


def _draw(lines: list[str], face: Face, size: int, ink: Colour, align: Align) -> Surface:
    widths = [_width(line, face) * size for line in lines]
    leading = round(size * _LEADING)
    surface = Surface((int(max(widths)) + _MARGINS, leading * len(lines)), pygame.SRCALPHA)
    for row, (line, width) in enumerate(zip(lines, widths, strict=True)):
        x = _MARGINS / 2 + (max(widths) - width) * _ALIGNED[align]
        baseline = row * leading + round(size * 0.94)
        for run in _runs(line, face):
            if run[1]:
                fonts.draw(surface, x, baseline, run, size, ink)
            else:
                name = DRAWN[run[0]]
                tint = ink if ink in (palette.MOON, palette.DARK) else _INKS[name]
                sign = kept(emblem, name, round(_SIGN * size), tint).surface
                surface.blit(sign, (x, baseline - round(size * 0.76)))
            x += _run_width(run) * size
    return surface
