"""No file of the console names a game, or one of its roles, sides, claims or events."""

import ast
import re

import pytest

import assets
from console.games import GAMES
from console.words.languages import written

pytestmark = pytest.mark.slow

CONSOLE = assets.path().parent / "console"
NAMED_BY = re.compile(
    r"(?:role\.(\w+)\.name|say\.(?:end\.|claim\.|ask\.|reason\.|answer\.)?(\w+)"
    r"|recap\.(?:choice|turning|hand)\.(\w+))"
)
# The same words, in other senses.
HOMONYMS = {
    "head": r"head(\.\w+)*",  # the section of headlines
    "town": r"sleep\.town",  # a common text
    "saved": r"saved[.:]\w*",  # of games and setups
    "too_few": r"printed\.too_few",
    "team": r"(card|ledger)\.team",
    "guess": r"guess|phone\.guess",  # of those who are out
    "villains": r"(\w+\.)?villains",  # every game has them, and may have a line for them
    "refused": r"refused",  # a hint
    "named": r"(setup\.)?named[.:]?",
}
ELSEWISE = {
    "saved": ("scenes.py", "grounds.py", "ring.py", "setups.py"),  # a mood, and a saved setup
    "play": ("main.py", "launcher.py", "live.py"),  # the command
    "abandoned": ("rows.py",),  # a game that was given up
    "played": ("rows.py",),  # when it was
    "too_few": ("draw.py",),  # who answered a call
}


def own_names(game):
    keys = written(assets.GAME_FOLDERS[game.name], "en")
    found = [match for key in keys if (match := NAMED_BY.fullmatch(key))]
    named = {name for match in found for name in match.groups() if name}
    common = {key.removeprefix("say.") for key in written(assets.path(), "en")}
    return {game.name, *game.sides, *game.sides.values(), *(named - common)}


def offences(source, file, names):
    texts = [node.value for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Constant)]
    return [
        (file, text)
        for text in texts
        if isinstance(text, str) and " " not in text
        for name in names.intersection(re.split(r"[.:/]|^win_|^role_", text))
        if not re.fullmatch(HOMONYMS.get(name, ""), text) and file not in ELSEWISE.get(name, ())
    ]


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_the_console_names_nothing_of_a_game(game):
    names = own_names(game)
    files = CONSOLE.rglob("*.py")
    assert [one for f in files for one in offences(f.read_text("utf-8"), f.name, names)] == []


@pytest.mark.parametrize("text", ["hunter", "say.killed", "win_town", "found_mafia", "cure"])
def test_a_name_would_be_found(text):
    assert offences(f"name == {text!r}", "telling.py", own_names(GAMES["mafia"]))
