"""Holds an installed game to what the box needs of it, before a table depends on it."""

import re
from collections.abc import Iterator
from pathlib import Path
from xml.etree import ElementTree

import assets
from console.words.languages import ENGLISH, FILE_NAME, written
from console.words.slips import fault_in_original, slip_in
from engine.game import Game
from engine.house_rules import Counts

_MOST_SEATS = 21
_MOST_NAMED = 5


def vetted(game: Game, folder: Path) -> Game:
    """Raises for the first thing that is amiss."""
    if not re.fullmatch(r"[a-z][a-z0-9_]*", game.name):
        raise ValueError(f"a name has only a to z, digits and _, unlike {game.name!r}")
    if not game.sizes or not 1 < game.sizes[0] <= game.sizes[-1] <= _MOST_SEATS:
        raise ValueError(f"its sizes must lie within 2 to {_MOST_SEATS}")
    for players in game.sizes:
        game.set_up(players)
    game.narrator()
    if not (words := folder / "texts" / "en.toml").is_file():
        raise ValueError(f"{words} is missing. Does the package take its data files along?")
    english = written(folder, ENGLISH)
    known = written(assets.path(), ENGLISH) | english
    if lacking := [key for key in dict.fromkeys(_needed(game)) if key not in known]:
        raise ValueError(f"{words} lacks {', '.join(lacking[:_MOST_NAMED])}")
    for file in sorted(folder.glob("texts/*.toml"), key=lambda file: file.stem != ENGLISH):
        for key, text in written(folder, file.stem).items() if FILE_NAME.match(file.name) else ():
            if why := fault_in_original(key, text):
                raise ValueError(f"{file}: {key} {why}")
            if (slip := slip_in(key, text, known)) and slip.is_fault:
                raise ValueError(f"{file}: {key} {slip.why}")
    for picture in assets.emblems_in(folder).values():
        try:
            ElementTree.fromstring(picture.read_text("utf-8"))
        except (ElementTree.ParseError, UnicodeError) as error:
            raise ValueError(f"{picture}: {error}") from None
    return game


def _needed(game: Game) -> Iterator[str]:
    """The keys that follow from its roles and rules. Those of its events show only in play."""
    yield f"game.{game.name}.title"
    for role in game.sides:
        yield from (f"role.{role}.{part}" for part in ("name", "a", "card", "rule"))
    for side in (*game.sides.values(), game.villains):
        yield from (f"side.{side}", f"winner.{side}")
    rules = game.house_rules(game.sizes[-1])
    counted = {kind for rule in rules if isinstance(rule, Counts) for kind in rule.default}
    if counted.isdisjoint(game.sides):
        yield f"game.{game.name}.goals"
    for rule in rules:
        if not isinstance(rule, Counts):
            yield from (f"house_rule.{rule.name}", f"house_rule.{rule.name}_changed")
