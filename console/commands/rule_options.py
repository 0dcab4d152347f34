"""The flags that set a game's cast and house rules."""

import json
from argparse import ArgumentParser, Namespace
from collections.abc import Mapping

from console.errors import BadInput
from engine.game import Game, Setup
from engine.house_rules import brief
from engine.protocol import Refused

USUAL_TABLE = 9
_WORDS = {"on": True, "true": True, "yes": True, "off": False, "false": False, "no": False}


def add_rule_options(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--setup", metavar="NAME", help="a named setup, such as short; other options change it")
    add("--cast", metavar="ROLES", help="as ROLE=2,ROLE,ROLE; the rest get the plain role")
    add("--deck", metavar="BLUE:RED", help="such as 20:20")
    add("--rule", action="append", default=[], metavar="NAME=VALUE", help="such as open_votes=off")


def refuse_rule_options(args: Namespace, why: str) -> None:
    for flag in ("setup", "cast", "deck", "rule"):
        if getattr(args, flag, None):
            raise BadInput(f"--{flag} cannot be used here: {why}")


def usual_table(game: Game) -> int:
    return min(game.sizes, key=lambda players: abs(players - USUAL_TABLE))


def chosen_setup(game: Game, players: int, args: Namespace) -> Setup:
    """Raises Refused if the flags do not fit this many players."""
    named = _named(game, players, getattr(args, "setup", None))
    return game.set_up(players, {**named, **_rules(args)})


def _rules(args: Namespace) -> dict[str, object]:
    texts = {name: text for name in ("cast", "deck") if (text := vars(args).get(name)) is not None}
    for given in getattr(args, "rule", ()):
        name, equals, text = given.partition("=")
        if not equals:
            raise BadInput(f"--rule takes NAME=VALUE, such as open_votes=off, not {brief(given)}")
        if name in texts:
            raise BadInput(f"the house rule {brief(name)} is given twice")
        texts[name] = text
    return {name: _value(text) for name, text in texts.items()}


def _value(text: str) -> object:
    try:
        return _WORDS[text.lower()] if text.lower() in _WORDS else json.loads(text)
    except (ValueError, RecursionError):
        return text


def _named(game: Game, players: int, name: str | None) -> Mapping[str, object]:
    if name is None or players not in game.sizes:  # a wrong size has its own message
        return {}
    named = game.setups(players)
    if name not in named:
        there_are = ", ".join(named) or "none"
        raise Refused(f"{players} players have no setup {brief(name)}; they have {there_are}")
    return named[name]
