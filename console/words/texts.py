"""Every word that the box shows or says, from one file for each language."""

from collections import Counter
from collections.abc import Iterable, Mapping
from copy import copy
from functools import cache
from pathlib import Path
from typing import Any

import assets
from console.words.languages import (
    BUILT_IN,
    ENGLISH,
    built_in_name,
    flatten,
    in_game,
    is_ours,
    language_files,
    typed_texts,
    written_section,
)
from console.words.slips import GENTLE

FALLBACK = ENGLISH
_CASES = ("with", "without")


def languages(data: Path | None = None) -> list[str]:
    """The codes of those that load, with the translations in this data folder."""
    return list(_names(data))


def language_name(language: str, data: Path | None = None) -> str:
    return _names(data).get(language, language)


def plainly(name: str) -> str:
    """A name from the code, for want of a text."""
    return name.replace("_", " ").capitalize()


def _names(data: Path | None) -> dict[str, str]:
    names = {}
    for code, files in language_files(data).items():
        typed = typed_texts(files)
        if code in BUILT_IN:
            names[code] = typed.get("language") or built_in_name(code)
        elif typed:
            names[code] = typed.get("language", code)
    return names


class Texts:
    """The words of one language, with English for what it lacks, or for all if it fails to load.

    `extra` holds the words of a game that is not in the files. `gentle` prefers the wording for
    children, and `data` is the data folder, where more translations may lie.
    """

    def __init__(
        self,
        language: str,
        extra: Mapping[str, Any] | None = None,
        gentle: bool = False,
        data: Path | None = None,
    ) -> None:
        own = typed_texts(language_files(data).get(language or FALLBACK, []))
        self.language = language if language in BUILT_IN or (language and own) else FALLBACK
        self.gentle = gentle
        self._data = data
        self._own = own
        self._extra = flatten(extra or {})
        self.game = ""  # whose words come first; with none, any game's come last
        self._folders = _folders("")
        self._by_game = {"": self}
        self._found: dict[str, Any] = {}
        self.cases: tuple[str, ...] = ()  # the prefixes of this table's own texts
        self.cast: tuple[str, ...] = ()  # this table's roles

    def in_game(self, game: str) -> "Texts":
        """With this game's words, and no other's."""
        if game == self.game:
            return self
        if game not in self._by_game:
            texts = self._by_game[game] = copy(self)
            texts.game = game
            texts._folders = _folders(game)
            texts._found = {}
        return self._by_game[game]

    @property
    def knows_the_game(self) -> bool:
        return f"game.{self.game}.title" in self

    def title(self, game: str) -> str:
        return self.in_game(game)(f"game.{game}.title")

    def at_table(self, cast: Iterable[str], rules: Mapping[str, object]) -> "Texts":
        """Prefers `with.NAME.KEY` where a role is cast or a rule is on, and `without.NAME.KEY`
        where a rule is off.
        """
        cast = tuple(cast)
        cases = [f"with.{role}." for role in cast]
        cases += [f"with.{rule}." for rule, value in rules.items() if value is True]
        cases += [f"without.{rule}." for rule, value in rules.items() if value is False]
        written = {f"{word}.{name}." for word in _CASES for name in self.sections(word)}
        texts = copy(self)
        texts._by_game = {self.game: texts}
        texts.cast = cast
        texts.cases = tuple(sorted(written.intersection(cases)))
        return texts

    def languages(self) -> dict[str, str]:
        """What can be chosen in its place: each code, with that language's name for itself."""
        return _names(self._data)

    def __contains__(self, key: str) -> bool:
        return self._find(key) is not None

    def __call__(self, key: str, variant: int = 0, /, **facts: object) -> str:
        """`count` picks the plural form, and `variant` one of several wordings."""
        text = self._find(key)
        if text is None:
            return self._for_want_of(key)
        if isinstance(text, list):
            text = text[variant % len(text)]
        if isinstance(text, dict):
            form = self._locale().plural_form(facts["count"]) if "count" in facts else "other"
            text = text.get(form, text["other"])
        return str(text).format_map(facts)  # names arrive as values, so braces in them stay text

    def each(self, key: str) -> list[str]:
        text = self._find(key)
        return [text] if isinstance(text, str) else list(text)

    def sections(self, key: str) -> list[str]:
        """The names of the tables directly under `key`, in the order of the file."""
        prefix = f"{key}."
        section = key.partition(".")[0]
        files = [written_section(folder, FALLBACK, section) for _, folder in self._folders]
        keys = [name for texts in (*files, self._extra) for name in texts]
        below = [name.removeprefix(prefix) for name in keys if name.startswith(prefix)]
        return list(dict.fromkeys(name.partition(".")[0] for name in below))

    def role(self, role: str, count: int = 1) -> str:
        many = f"role.{role}.many"
        return self(many if count > 1 and many in self else f"role.{role}.name")

    def listed(self, items: Iterable[str]) -> str:
        items = list(items)
        if len(items) < 2:
            return "".join(items)
        from babel.lists import format_list

        # Babel formats in steps, so it gets numbers to place and never a name.
        slots = format_list([f"\0{n}\0" for n in range(len(items))], locale=self._locale())
        parts = slots.split("\0")
        parts[1::2] = [items[int(number)] for number in parts[1::2]]
        return "".join(parts)

    def cards(self, cards: Iterable[str]) -> str:
        """Such as "two blue ○ and one red ✕"."""
        spelt = dict(enumerate(self.each("card.numbers"), start=1))
        return self.listed(
            self(f"card.{card}.some", count=count, number=spelt.get(count, count))
            for card, count in Counter(sorted(cards)).items()
        )

    def _find(self, key: str) -> Any:
        for case in self.cases:
            if text := self._in_this_wording(case + key):
                return text
        return self._in_this_wording(key)

    def _in_this_wording(self, key: str) -> Any:
        if self.gentle and (text := self._written(GENTLE + key)):
            return text
        return self._written(key)

    def _written(self, key: str) -> Any:
        if key not in self._found:
            self._found[key] = self._look_up(key)
        return self._found[key]

    def _look_up(self, key: str) -> Any:
        section = key.partition(".")[0]
        if text := self._extra.get(key):
            return text
        for game, folder in self._folders:
            if text := (
                self._own.get(in_game(game, key))
                or written_section(folder, self.language, section).get(key)
                or written_section(folder, FALLBACK, section).get(key)
            ):
                return text
        return None

    def _for_want_of(self, key: str) -> str:
        """A saved game outlasts the package that had its words, and a package may lack one."""
        section, _, rest = key.partition(".")
        is_gone = not self.knows_the_game if self.game else section in ("role", "side")
        if not is_gone and is_ours(self._folders[0][1]):
            raise KeyError(key)
        if not is_gone:
            _name_the_lack(self._folders[0][1], key)
            return plainly(key.rpartition(".")[2])
        name = plainly(rest.partition(".")[0])
        return self("winner.unknown", side=name) if section == "winner" else name

    def _locale(self) -> Any:
        return _locale(self.language)


@cache
def _name_the_lack(folder: Path, key: str) -> None:
    import logging  # late: it would slow every start

    logging.getLogger("nattbord").warning("%s lacks %s", folder / "texts" / "en.toml", key)


def _folders(game: str) -> list[tuple[str, Path]]:
    """Where to look, in order, each with its game's name."""
    games = {folder: name for name, folder in assets.GAME_FOLDERS.items()}
    if game in assets.GAME_FOLDERS:  # two games may share a folder
        games[assets.GAME_FOLDERS[game]] = game
    return [(games.get(folder, ""), folder) for folder in assets.folders(game)]


@cache
def _locale(language: str) -> Any:
    from babel import Locale, UnknownLocaleError

    try:
        return Locale.parse(language.replace("-", "_"))
    except (UnknownLocaleError, ValueError):
        return Locale.parse(FALLBACK)
