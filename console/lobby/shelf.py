"""A table's own setups on the disk. Each has a file, so that a damaged one costs no other."""

import json
import os
from collections.abc import Collection, Mapping
from contextlib import suppress
from functools import partial
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple

from console.disk import write_whole
from console.players import clean_name, folded
from engine.game import Game
from engine.house_rules import MOST, HouseRule, Number, Rules, Switch
from engine.protocol import Refused
from hardware.typed_file import TypedFileError, closest, key_name, read_json
from hardware.typed_values import between, one_of, read_key, switch, table

MOST_SAVED = 20  # for each game
_FOLDER = "setups"
_ENDINGS = (".json", ".json.txt")  # Notepad adds the .txt


class SavedSetup(NamedTuple):
    """One file. With a fault it has no rules, and goes by the file's name."""

    path: Path
    name: str
    games: list[str]  # those that list it
    rules: Rules | None
    fault: str = ""


def saved_setups(data: Path, games: Mapping[str, Game]) -> list[SavedSetup]:
    paths = []
    with suppress(OSError):  # most data folders have none
        paths = [path for path in (data / _FOLDER).iterdir() if not path.name.startswith(".")]
    found = (_read(path, games) for path in sorted(paths) if path.name.lower().endswith(_ENDINGS))
    return sorted(found, key=lambda saved: (saved.rules is None, folded(saved.name)))


class Shelf:
    """The saved setups of one game. A name is kept inside its file, and is never a path."""

    def __init__(self, data: Path, game: str, games: Mapping[str, Game]) -> None:
        self._data = data
        self._game = game
        self._games = games

    def setups(self) -> list[SavedSetup]:
        return [one for one in saved_setups(self._data, self._games) if self._game in one.games]

    def named(self, name: str) -> SavedSetup | None:
        whole = (saved for saved in self.setups() if saved.rules is not None)
        return next((saved for saved in whole if folded(saved.name) == folded(name)), None)

    def save(self, name: str, rules: Rules) -> None:
        """Replaces a setup of the same name. Raises OSError."""
        folder = self._data / _FOLDER
        folder.mkdir(parents=True, exist_ok=True)
        paths = (folder / f"{self._game}-{number}.json" for number in count(1))
        before = self.named(name)
        path = before.path if before else next(one for one in paths if not os.path.lexists(one))
        content = {"name": name, "game": self._game, "rules": rules}
        write_whole(path, json.dumps(content, indent=2) + "\n")


def _read(path: Path, games: Mapping[str, Game]) -> SavedSetup:
    """Its game is the one that it names, or that its file is named for, or that has its rules."""
    meant = [game for game in games if path.name.startswith(f"{game}-")] or list(games)
    try:
        given = {key_name(key): value for key, value in read_json(path).items()}
        name = clean_name(str(given.pop("name", None) or "")) or clean_name(path.stem)
        if "game" in given:
            meant = [read_key("game", given.pop("game"), {"game": one_of(*games)}, "")[1]]
        _, inner = read_key("rules", given.pop("rules", {}), {"rules": table}, "")
        typed = [*inner.items(), *given.items()]  # a rule counts also outside `rules`

        keys = {key_name(key) for key, _ in typed}
        fit = {game: _fit(keys, _house_rules(games[game])) for game in meant}
        meant = [game for game in meant if fit[game] == max(fit.values())]
        read: dict[str, Rules] = {}
        for game in meant:  # several have a cast, each with its own roles
            with suppress(TypedFileError, Refused):
                read[game] = _rules(typed, games[game])
        rules = next(iter(read.values())) if read else _rules(typed, games[meant[0]])
        return SavedSetup(path, name, list(read), rules)
    except (TypedFileError, Refused) as error:
        return SavedSetup(path, clean_name(path.name), meant, None, str(error))


def _fit(keys: set[str], rules: Collection[str]) -> tuple[int, int]:
    """How many of the keys are these rules, and how many look like a slip for one."""
    slips = [key for key in keys.difference(rules) if closest(key, rules)]
    return len(keys.intersection(rules)), len(slips)


def _house_rules(game: Game) -> dict[str, HouseRule]:
    return {rule.name: rule for rule in game.house_rules(game.sizes[-1])}


def _rules(typed: list[tuple[str, Any]], game: Game) -> Rules:
    readers = {name: partial(_value, rule) for name, rule in _house_rules(game).items()}
    rules: dict[str, Any] = {}
    for item in typed:
        name, value = read_key(*item, readers, "a house rule")
        if rules.setdefault(name, value) != value:
            raise TypedFileError(f"gives {name} twice. Remove one of the two.")
    return rules


def _value(rule: HouseRule, value: object) -> object:
    if isinstance(rule, Switch):
        return switch(value)
    if isinstance(rule, Number):
        return None if value is None else between(1, MOST)(value)
    if isinstance(value, dict):
        value = {key_name(kind): between(0, MOST)(number) for kind, number in value.items()}
    return rule.read(value)
