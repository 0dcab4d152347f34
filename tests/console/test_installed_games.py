"""Games that come from an installed package, which lies on a scratch path."""

import inspect
import json
import os
import subprocess
import sys

import pytest
import tomlkit

import assets
from console.main import main
from console.words.languages import flatten
from tests.console.test_third_game import WORDS, Heist

pytestmark = pytest.mark.slow

SOURCE = """
from types import MappingProxyType
from engine.game import Game
from engine.protocol import Kind, Manner
""" + inspect.getsource(Heist).replace('"guest"', '"hunter"')  # a name that Mafia has too
TEXTS = {key.replace("role.guest", "role.hunter"): text for key, text in flatten(WORDS).items()}
EMBLEM = '<?xml version="1.0"?><svg viewBox="0 0 9 9"><path d="M1 2H7V8Z"/></svg>'
HASTY = {key: text for key, text in TEXTS.items() if not key.endswith(("say.robbed", "villains"))}
LEAVERS_END_IT = """
rules = Heist.play
async def play(self, table):
    table.on_leave = table.abandon
    await rules(self, table)
Heist.play = play
"""
# name: (more code, its texts, what `check` says)
BROKEN = {
    "no_import": ("import no_such_thing", TEXTS, "no_such_thing"),
    "exits": ("raise SystemExit(3)", TEXTS, "SystemExit"),
    "no_game": ("Heist = 5", TEXTS, "no subclass"),
    "taken": ("Heist.name = 'mafia'", TEXTS, "is taken"),
    "crashes": ("Heist.cast = lambda *_: 1 / 0", TEXTS, "ZeroDivisionError"),
    "no_words": ("", {}, "lacks game.no_words.title"),
    "unpacked": ("", None, "en.toml is missing"),
    "stray_brace": ("", TEXTS | {"say.robbed": "{name"}, "say.robbed has a stray brace"),
    "a_number": ("", TEXTS | {"say.robbed": 5}, "say.robbed must be a text"),
}


def install(site, name, more="", texts=TEXTS):
    """As pip leaves it."""
    files = {
        f"{name}/__init__.py": SOURCE.replace("heist", name) + more,
        f"{name}/texts/en.toml": tomlkit.dumps(texts or {}).replace("heist", name),
        f"{name}/texts/sv.toml": f'game.{name}.title = "Kuppen"' if name == "heist" else "",
        f"{name}/emblems/hunter.svg": EMBLEM,
        f"{name}-1.dist-info/METADATA": f"Metadata-Version: 2.1\nName: {name}\nVersion: 1\n",
        f"{name}-1.dist-info/entry_points.txt": f"[nattbord.games]\n{name} = {name}:Heist\n",
    }
    if texts is None:
        del files[f"{name}/texts/en.toml"]
    for path, text in files.items():
        (site / path).parent.mkdir(parents=True, exist_ok=True)
        (site / path).write_text(text, encoding="utf-8")


@pytest.fixture(scope="module")
def python(tmp_path_factory):
    site = tmp_path_factory.mktemp("site")
    install(site, "heist")
    install(site, "hasty", LEAVERS_END_IT, HASTY)
    for name, (more, texts, _) in BROKEN.items():
        install(site, name, more, texts)

    def run(*words):
        paths = {"PYTHONPATH": os.pathsep.join([str(assets.path().parent), str(site)])}
        command = [sys.executable, *map(str, words)]
        done = subprocess.run(command, env=os.environ | paths, capture_output=True, timeout=60)
        assert done.stdout, done.stderr.decode()
        run.errors = done.stderr.decode()
        return done.stdout.decode()

    return run


def test_check_names_each_broken_game(python):
    findings = json.loads(python("-m", "console.main", "check", "--json"))["findings"]
    fine, *faults = (one["text"] for one in findings if one["topic"] == "games")
    assert fine.endswith(", hasty, heist")
    said = {fault.split()[0]: fault for fault in faults}
    assert said.keys() == BROKEN.keys()
    assert [name for name, (*_, why) in BROKEN.items() if why not in said[name]] == []


def test_it_plays_on_every_kind_of_seat_with_words_and_emblems_of_its_own(python, tmp_path):
    (tmp_path / "texts").mkdir()
    (tmp_path / "texts" / "da.toml").write_text(
        'role.hunter.name = "Skytte"\nin.heist.role.thief.name = "Tyv"', encoding="utf-8"
    )
    code = f"""
import json, pathlib
from console.handsets.phones.files import files
from console.words.texts import Texts
from tests.console.party import Party
for seats in "handset", "phone", "pad", "touch", "bot":
    party = Party().deal("heist", ["hunter", "thief", "hunter"], seats=seats).play_out()
    assert party.match.outcome and "The thief was " in " ".join(party.said()), seats
    assert party.box.picture().game == "heist"
assert b'<symbol id="emblem-heist-hunter" viewBox="0 0 9 9">' in files()["/"].body
da = Texts("da", data=pathlib.Path({str(tmp_path)!r}))
roles = [("mafia", "hunter"), ("heist", "hunter"), ("heist", "thief")]
print(json.dumps([Texts("sv").title("heist"), *(da.in_game(g).role(r) for g, r in roles)]))
"""
    assert json.loads(python("-c", code)) == ["Kuppen", "Skytte", "Guest", "Tyv"]


def test_a_text_that_it_lacks_is_named_and_no_other_games_words_stand_in(python):
    told = python("-m", "console.main", "demo", "--game", "hasty", "--seed", 1)
    assert "Robbed" in told and "Mafia" not in told
    assert python.errors.count("en.toml lacks say.robbed") == 1


def test_it_can_end_at_a_leaver_in_the_common_words(python, tmp_path):
    script = {"game": "hasty", "roles": ["hunter", "thief", "hunter"], "moves": [{"leave": 2}]}
    (file := tmp_path / "script.json").write_text(json.dumps(script))
    assert "cannot go on with an empty seat" in python(
        "-m", "console.main", "demo", "--script", file
    )


def test_the_simulator_takes_its_size_that_is_nearest_the_usual(python):
    words = ("simulate", "--game", "heist", "--games", 2, "--jobs", 1, "--json")
    assert json.loads(python("-m", "console.main", *words))["players"] == 6


def test_a_finished_game_is_still_told_once_it_is_uninstalled(python, tmp_path, capsys):
    data = ("--data", str(tmp_path), "--lang", "en")
    python("-m", "console.main", "demo", "--game", "heist", "--players", 4, "--seed", 1, *data)
    page = python("-m", "console.main", "history", 1, "--html", "-", *data)
    assert "was robbed" in page and 'href="#heist-hunter"' in page and "M1 2H7V8Z" in page
    for words in ([], ["1"], ["--players"], ["1", "--html", "-"]):
        assert main(["history", *words, *data]) == 0
    told = capsys.readouterr().out
    assert all(part in told for part in ("Heist", "Winner: ", "Robbed: ", "Thief: "))
