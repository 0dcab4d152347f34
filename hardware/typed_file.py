"""The one reader of the files that people edit, with the limits that hold for them all."""

import re
from collections.abc import Iterable
from functools import lru_cache
from pathlib import Path
from stat import S_ISDIR, S_ISREG
from typing import Any

from hardware.decoding import decode

MAX_BYTES = 256 * 1024  # as UTF-8
_MAX_SAVED = 4 * MAX_BYTES  # as UTF-32
MAX_DEPTH = 8  # brackets inside each other, and the parts of a dotted key
MAX_ENTRIES = 10_000  # parts of keys, brackets and commas; a whole translation has a few thousand

_STRAY = dict.fromkeys(map(ord, "\ufeff\u200b\u2060\x1a"))
_FENCE = re.compile("^```.*", re.MULTILINE)  # comes along with an example from a guide
_TOKEN = re.compile(  # strings and comments are matched whole, so that their signs do not count
    r"""
      "{3} (?: [^"\\] | \\. | "(?!"") )*+ "{0,5}
    | '{3} (?: [^'] | '(?!'') )*+ '{0,5}
    | " (?: [^"\\\n] | \\. )*+ "?
    | ' [^'\n]*+ '?
    | (?: \# | // ) [^\n]*+
    | [][{}.=,\n]
    """,
    re.VERBOSE | re.DOTALL,
)


class TypedFileError(Exception):
    """The message says what is wrong and how to mend it, but does not name the file."""


def read_text(path: Path) -> str:
    try:
        mode = path.stat().st_mode
        if S_ISDIR(mode):
            raise TypedFileError("is a folder. Name a file in it.")
        if not S_ISREG(mode):  # a pipe would be waited on for ever
            raise TypedFileError("is not an ordinary file. Check the name.")
        with path.open("rb") as file:
            raw = file.read(_MAX_SAVED + 1)
    except FileNotFoundError:
        raise TypedFileError("does not exist. Check the name.") from None
    except (OSError, ValueError) as error:
        raise TypedFileError(f"cannot be read: {getattr(error, 'strerror', error)}.") from None
    if len(raw) > _MAX_SAVED or len((text := decode(raw).text).encode()) > MAX_BYTES:
        raise TypedFileError("is over 256 KB, which is too large. Check that it is the right file.")
    if text.startswith("{\\rtf") or re.search("[\0-\x08]", text):
        raise TypedFileError("is not plain text. Save it as plain text, in UTF-8.")
    return text.translate(_STRAY)


def read_json(path: Path) -> dict[str, Any]:
    """As JSON5, which allows comments and trailing commas. The result must not be changed."""
    text = _FENCE.sub("", read_text(path))
    if not text.strip():
        raise TypedFileError("is empty. Fill it in, or delete it.")
    return _parse_json(text)


@lru_cache(maxsize=64)  # the parser is slow, and the setups are listed often
def _parse_json(text: str) -> dict[str, Any]:
    import json5

    check_size(text)
    try:
        document = json5.loads(text, allow_duplicate_keys=False)
    except (ValueError, RecursionError) as error:
        why = shown(str(error).replace("<string>:", "line "))[1:-1]
        raise TypedFileError(f"cannot be read as JSON: {why}.") from None
    if not isinstance(document, dict):
        raise TypedFileError("must begin with { and end with }.")
    return document


def check_size(text: str) -> None:
    """The parsers need time and memory by the square of a key's parts, and a stack for brackets."""
    depth = 0
    dots = 0
    entries = 0
    for token in _TOKEN.finditer(text):
        sign = token[0]
        if sign == ".":
            dots += 1
        elif sign in ("[", "{"):
            depth += 1
        elif sign in ("]", "}"):
            depth -= 1
        elif sign in ("=", ",", "\n"):
            dots = 0
        if sign in ("[", "{", "=", ",", "."):
            entries += 1

        if depth > MAX_DEPTH:
            raise TypedFileError("has too many brackets inside each other. Remove them.")
        if entries > MAX_ENTRIES:
            raise TypedFileError(
                f"has over {MAX_ENTRIES} entries, which is too many. "
                "Check that it is the right file."
            )
        if dots >= MAX_DEPTH:
            number = text.count("\n", 0, token.start()) + 1
            line = text.split("\n")[number - 1]
            raise TypedFileError(f"line {number}, {shown(line)}, has too many dots. Remove them.")


def key_name(typed: str) -> str:
    return "_".join(typed.lower().replace("-", " ").split())


def shown(value: object) -> str:
    """A typed value, short and printable enough for a message."""
    text = str(value).lower() if isinstance(value, bool) else _text_of(value)
    text = "null" if value is None else text
    text = "".join(letter if letter.isprintable() else "?" for letter in text[:61])
    return f'"{text}"' if len(text) <= 60 else f'"{text[:60]}…"'


def closest(typed: str, known: Iterable[str]) -> str | None:
    from difflib import get_close_matches

    return next(iter(get_close_matches(typed[:60], known, n=1, cutoff=0.7)), None)


def suggest(typed: str, known: Iterable[str]) -> str:
    """The mend for a word that is not one of the known ones."""
    words = list(known)
    if close := closest(typed, words):
        return f'Did you mean "{close}"?'
    return f"Use one of: {', '.join(words)}."


def _text_of(value: object) -> str:
    try:
        return str(value)
    except ValueError:  # a number of thousands of digits
        return "…"
