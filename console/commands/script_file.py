"""Reads a file of game scripts, however it was saved: one a line, or spread by an editor."""

import codecs
import io
import json
import re
import sys
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple

from console.errors import BadInput
from engine.game import Game
from engine.script import Script, ScriptError, read_script
from hardware.decoding import WIDE, decode

LONGEST_LINE = 1_000_000  # bytes; also the limit of a script that is spread over many lines

_HEAD = 16  # bytes, which is enough to tell how wide the letters are
_BLANKS = b" \t\x1a"
_STRING = re.compile(rb'"(?:[^"\\]++|\\.)*+"?')
_KEY_OF_A_SCRIPT = re.compile(rb'"(?:game|roles)"\s*:')


class _Line(NamedTuple):
    """A line that is not blank. One that is too long has no text."""

    number: int
    text: bytes  # without the blanks around it
    indent: int = 0

    @property
    def depth(self) -> int:
        """How many more brackets it opens than it closes."""
        bare = _STRING.sub(b"", self.text)
        return bare.count(b"{") + bare.count(b"[") - bare.count(b"}") - bare.count(b"]")

    @property
    def opens_a_script(self) -> bool:
        """It ends where an editor breaks a line. Any other is answered without a wait for more."""
        is_broken_off = self.text.endswith((b"{", b"[", b",", b":"))
        is_a_list = self.text == b"["  # gathered too, to be refused once
        return is_a_list or (self.text.startswith(b"{") and is_broken_off and self.depth > 0)

    @property
    def names_a_game(self) -> bool:
        """So it begins a script, and is no move."""
        return self.text.startswith(b"{") and bool(_KEY_OF_A_SCRIPT.search(self.text))

    @property
    def looks_inner(self) -> bool:
        is_set_in = self.indent > 0 or self.text.startswith((b'"', b"}", b"]"))
        return is_set_in and not self.names_a_game


def read_scripts(name: str, games: Mapping[str, Game]) -> Iterator[Script | ScriptError]:
    """One item for each script, as soon as its last line has come. `-` is standard input."""
    if name == "-" and sys.stdin is None:
        raise BadInput("cannot read standard input: it is closed")
    try:
        with sys.stdin.buffer if name == "-" else Path(name).open("rb") as file:
            for document in _documents(_lines(file)):
                try:
                    if isinstance(document, ScriptError):
                        raise document
                    yield read_script(document, games)
                except ScriptError as error:
                    yield error
    except OSError as error:
        raise BadInput(f"cannot read {name}: {error.strerror}") from None


def _lines(file: BinaryIO) -> Iterator[_Line]:
    """A line that is too long is skipped without being held in memory."""
    buffered = file if isinstance(file, io.BufferedReader) else io.BufferedReader(file)  # type: ignore[type-var]
    encoding = decode(buffered.peek(_HEAD)[:_HEAD]).encoding
    is_wide = encoding in WIDE
    # Latin-1 keeps the bytes as they are, so that each script can have an encoding of its own.
    stream = io.TextIOWrapper(buffered, encoding if is_wide else "latin-1", errors="replace")
    number = 0
    while line := stream.readline(LONGEST_LINE + 1):
        number += 1
        raw = line.rstrip("\n").encode("utf-8" if is_wide else "latin-1")
        if len(raw) > LONGEST_LINE:
            while line and not line.endswith("\n"):
                line = stream.readline(LONGEST_LINE)
            yield _Line(number, b"")
            continue
        raw = raw.removeprefix(codecs.BOM_UTF8).rstrip(_BLANKS)
        if text := raw.lstrip(_BLANKS):
            yield _Line(number, text, indent=len(raw) - len(text))


def _documents(lines: Iterable[_Line]) -> Iterator[object]:
    """The JSON value of each script, or its ScriptError."""
    spread = None
    for line in lines:
        if spread and not spread.takes(line):
            yield from spread.end()
            spread = None
        if spread:
            yield from spread.add(line)
        elif line.opens_a_script:
            spread = _Spread(line)
        else:
            yield _parse([line])
    if spread:
        yield from spread.end()


class _Spread:
    """Gathers the lines of one script until its brackets close.

    They may turn out to be a line that was cut short and the lines after it, and then each gets
    its own answer. A real one that has a fault gets one error, and the rest of it is passed over.
    """

    def __init__(self, first: _Line) -> None:
        self._lines = [first]  # emptied when it is answered
        self._depth = first.depth
        self._size = len(first.text)
        self._is_refused = False

    def takes(self, line: _Line) -> bool:
        if not self._lines:
            is_open = self._depth > 0 and not self._is_another(line)
            return self._is_refused and (is_open or line.looks_inner)
        return bool(line.text) and not self._is_another(line)

    def add(self, line: _Line) -> Iterator[object]:
        self._depth += line.depth
        if self._lines:
            self._lines.append(line)
            self._size += len("\n") + line.indent + len(line.text)
            if self._depth <= 0 or self._size > LONGEST_LINE:
                yield from self.end()

    def end(self) -> Iterator[object]:
        lines = self._lines
        self._lines = []
        if not lines:
            return
        if self._size > LONGEST_LINE:
            self._is_refused = True
            yield ScriptError(f"the script that begins on line {lines[0].number} is over 1 MB", 0)
            return
        document = _parse(lines)
        if not isinstance(document, ScriptError):
            yield document
        elif len(lines) > 1 and lines[1].looks_inner:
            self._is_refused = True
            yield document
        else:
            yield from (_parse([line]) for line in lines)

    def _is_another(self, line: _Line) -> bool:
        """Among a script's own keys, only the next script begins at the margin with a brace."""
        is_at_margin = line.indent == 0 and line.text.startswith(b"{")
        awaits_a_value = bool(self._lines) and self._lines[-1].text.endswith(b":")
        return line.names_a_game or (is_at_margin and self._depth == 1 and not awaits_a_value)


def _parse(lines: list[_Line]) -> object:
    if not lines[0].text:
        return ScriptError("the line is over 1 MB", 0)
    text = decode(b"\n".join(line.text for line in lines)).text
    is_spread = len(lines) > 1
    try:
        return json.loads(text.strip(), object_pairs_hook=_no_repeats)
    except ScriptError as error:
        return error
    except json.JSONDecodeError as error:
        place = f"column {error.colno}"
        if is_spread:
            line = lines[min(error.lineno, len(lines)) - 1]
            place = f"line {line.number}, column {line.indent + error.colno}"
        why = f"{error.msg.removesuffix(' at')} at {place}"
    except RecursionError:
        why = "it is nested too deeply"
    except ValueError:
        why = "a number is too long"
    return ScriptError(f"the {'script' if is_spread else 'line'} is not one JSON object: {why}", 0)


def _no_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    read: dict[str, Any] = {}
    for key, value in pairs:
        if key in read:
            raise ScriptError(f"the key {key[:40]!r} stands twice in one object", 0)
        read[key] = value
    return read
