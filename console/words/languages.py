"""Finds the language files, and reads them: the box's own quickly, and people's with care."""

import re
import tomllib
import unicodedata
from collections.abc import Mapping
from contextlib import suppress
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, NamedTuple

import assets
from console.words.slips import GENTLE, Slip, models_of, slip_in
from hardware.typed_file import TypedFileError
from hardware.typed_toml import read_prose

ENGLISH = "en"
BUILT_IN = ("en", "nb", "sv")  # the tests vouch for these, so a start need not check them
FILE_NAME = re.compile(r"([a-z]{2,8}(?:[-_][a-z0-9]{1,8}){0,3})\.toml", re.IGNORECASE | re.ASCII)
_ENDINGS = (".toml", ".toml.txt")  # Notepad adds the .txt, and `check` says so
_BUILT_IN_GAMES = assets.path().parent / "engine"
_IN_A_GAME = re.compile(r"in\.(\w+)\.(.+)")


class Translation(NamedTuple):
    """One file that somebody has typed: the lines that can be used, and what is amiss."""

    texts: dict[str, Any]
    slips: list[Slip]
    failure: str = ""  # why none of it can be used


def flatten(table: Mapping[str, Any], prefix: str = "") -> dict[str, Any]:
    """Dotted keys. A table with `other` in it is one text in its plural forms."""
    flat: dict[str, Any] = {}
    for key, value in table.items():
        if isinstance(value, dict) and "other" not in value:
            flat |= flatten(value, f"{prefix}{key}.")
        else:
            flat[prefix + key] = value
    return flat


def in_game(game: str, key: str) -> str:
    """A game's key, as one file for all the games has it."""
    return f"in.{game}.{key}" if game else key


def built_in(code: str) -> dict[str, Any]:
    """Every text of the box and of its games."""
    texts = dict(written(assets.path(), code))
    for game, folder in assets.GAME_FOLDERS.items():
        texts |= {in_game(game, key): text for key, text in written(folder, code).items()}
    return texts


@cache
def written(folder: Path, code: str) -> dict[str, Any]:
    """The texts in a game's folder, or in the box's own."""
    if is_ours(folder):
        return flatten(tomllib.loads(_source(folder, code)))
    file = folder / "texts" / f"{code}.toml"
    try:
        typed = flatten(read_prose(file)) if file.exists() else {}
    except TypedFileError as error:
        raise ValueError(f"{file}: {error}") from None
    return {key: _tidy(text) for key, text in typed.items() if text != ""}


@cache
def written_section(folder: Path, code: str, section: str) -> dict[str, Any]:
    """At least the keys that begin with this word. The title need not wait for all the others."""
    if not is_ours(folder):  # only our own files are known to be laid out for this
        return written(folder, code)
    top, *tables = _source(folder, code).split("\n[")
    own = [table for table in tables if table.startswith((f"{section}]", f"{section}."))]
    return flatten(tomllib.loads("\n[".join(["", *own]) if own else top))


def is_ours(folder: Path) -> bool:
    return folder == assets.path() or folder.parent == _BUILT_IN_GAMES


@cache
def _source(folder: Path, code: str) -> str:
    file = folder / "texts" / f"{code}.toml"
    return "\n" + file.read_text("utf-8-sig") if code in BUILT_IN and file.exists() else ""


@cache
def built_in_name(code: str) -> str:
    with assets.path("texts", f"{code}.toml").open(encoding="utf-8-sig") as file:
        return str(tomllib.loads(file.readline())["language"])


def typed_files(data: Path | None) -> list[Path]:
    """All that may be meant as translations, those of the data folder last."""
    own = [f"{code}.toml" for code in BUILT_IN]
    found = [path for path in _toml_in(assets.path("texts")) if path.name not in own]
    if data is not None:
        found += _toml_in(data / "texts")
    return found


def language_files(data: Path | None) -> dict[str, list[Path]]:
    """Every code, with the typed files that it has. They may not load."""
    files: dict[str, list[Path]] = {code: [] for code in BUILT_IN}
    for path in typed_files(data):
        if named := FILE_NAME.fullmatch(path.name):
            language, region = re.split(r"(?=[-_]|$)", named[1], maxsplit=1)
            files.setdefault(language.lower() + region, []).append(path)
    return dict(sorted(files.items()))


def typed_texts(files: list[Path]) -> dict[str, Any]:
    """A later file's lines replace an earlier one's."""
    texts: dict[str, Any] = {}
    for path in files:
        texts |= translation(path).texts
    return texts


def why_unreadable(code: str, data: Path | None) -> str | None:
    for path in language_files(data).get(code, ()):
        if failure := translation(path).failure:
            return f"{path}: {failure}"
    return None


def translation(path: Path) -> Translation:
    """Read anew whenever the file has changed."""
    try:
        status = path.stat()
        return _read(path, status.st_mtime_ns, status.st_size)
    except OSError as error:
        return Translation({}, [], f"cannot be read: {error.strerror}.")


@lru_cache(maxsize=64)
def _read(path: Path, _changed: int, _size: int) -> Translation:
    try:
        typed = flatten(read_prose(path))
    except TypedFileError as error:
        return Translation({}, [], str(error))
    texts = {}
    slips = []
    english = {"": written(assets.path(), ENGLISH)}
    for game, folder in assets.GAME_FOLDERS.items():
        english[game] = english[""] | written(folder, ENGLISH)
    for as_typed, text in typed.items():
        if text in ("", []):  # not translated yet
            continue
        game, key = _owner(as_typed, english)
        slip = slip_in(key, text, english[game])
        if slip is not None:
            slips.append(slip._replace(key=as_typed))
        if slip is None or slip.is_used:
            texts[in_game(game, key)] = _tidy(text)
    failure = "" if texts else "has no line that can be used. Begin with `nattbord texts`."
    return Translation(texts, slips, failure)


def _owner(key: str, english: Mapping[str, Mapping[str, Any]]) -> tuple[str, str]:
    """The game and the key. One that names no game belongs to the first that has it."""
    if (named := _IN_A_GAME.fullmatch(key)) and named[1] in english:
        return named[1], named[2]
    keys = (key, key.removeprefix(GENTLE), key.rpartition(".")[0])  # the last, for a plural form
    exact = [game for one in keys for game in english if one in english[game]]
    near = (game for game in english if models_of(key, english[game]))
    return exact[0] if exact else next(near, ""), key


def _tidy(text: Any) -> Any:
    """Ties each sign to its colour with a no-break space, which few keyboards have."""
    if isinstance(text, list):
        return [_tidy(variant) for variant in text]
    if isinstance(text, dict):
        return {form: _tidy(wording) for form, wording in text.items()}
    if not isinstance(text, str):
        return text
    text = unicodedata.normalize("NFC", text)
    text = re.sub(r"\xa0(?=[\w{])", " ", text)  # pasted from a web page, it would never wrap
    return re.sub(r"\s*([○✕])", "\u00a0\\1", text)


def _toml_in(folder: Path) -> list[Path]:
    with suppress(OSError):  # most data folders have no texts
        visible = (path for path in folder.iterdir() if not path.name.startswith("."))
        return sorted(path for path in visible if path.name.lower().endswith(_ENDINGS))
    return []
