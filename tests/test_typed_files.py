"""Every kind of file that people edit has the same limits, and a bad one is named and kept."""

import json
import os
from random import Random

import pytest

from console.games import GAMES
from console.handsets.pads.layouts import Layout, Learnt
from console.lobby.shelf import Shelf
from console.main import main
from console.settings import write_settings
from hardware.typed_file import read_json, read_text
from hardware.typed_json import with_entry

FILES = ("settings.toml", "wiring.toml", "texts/da.toml", "pads.json", "setups/mafia-1.json")
PAD = Layout("learnt", (1,), (2,))


def shelf(data, game="mafia"):
    return Shelf(data, game, GAMES)


def put(path, text, encoding="utf-8"):
    path.parent.mkdir(exist_ok=True)
    path.write_bytes(text.encode(encoding))


@pytest.fixture
def check(tmp_path, capsys, monkeypatch):
    """Its complaints. The trials of the screen and the sound are slow, and read no file."""
    monkeypatch.setattr("console.appliance.diagnosis.game_is_running", lambda machine: True)
    monkeypatch.setattr("console.appliance.media.speech", lambda data, machine: ())

    def check():
        assert main(["check", "--data", str(tmp_path)]) == 2
        return capsys.readouterr().err

    return check


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("[" * 2000, "has too many brackets"),
        (" " * 300_000, "is over 256 KB"),
        ("[" + "1," * 10_001, "has over 10000 entries"),
        ("{\\rtf1", "is not plain text"),
    ],
    ids=["deep", "huge", "many", "rtf"],
)
def test_a_file_past_a_limit_is_named_and_never_overwritten(tmp_path, check, text, why):
    for name in FILES:
        put(tmp_path / name, text)
    with pytest.raises(OSError, match=why):
        write_settings(tmp_path, volume=1)
    Learnt(tmp_path).remember("new", PAD)
    shelf(tmp_path).save("mafia-1.json", {})
    complaints = check()
    for name in FILES:
        assert f"{name}: {why}" in complaints
        assert (tmp_path / name).read_text() == text


def test_a_pipe_is_not_waited_on(tmp_path):
    os.mkfifo(tmp_path / "pads.json")
    assert "is not an ordinary file" in Learnt(tmp_path).faults[0]


def test_learning_a_pad_keeps_every_other_entry(tmp_path):
    put(tmp_path / "pads.json", '{"a": {"blue": "4", "red": 5, "motor": "false"},}')
    learnt = Learnt(tmp_path)
    assert learnt.faults == []
    pad = type("Joystick", (), {"model": "a", "buttons": 8})
    assert learnt.layout_of(pad) == Layout("learnt", (4,), (5,), has_motor=False)

    put(tmp_path / "pads.json", '{"a": {"blue": 4, "red": 5}, "b": {"bleu": 1},}')
    learnt.remember("c", PAD)
    assert list(json.loads((tmp_path / "pads.json").read_text())) == ["a", "b", "c"]
    (fault,) = Learnt(tmp_path).faults
    assert fault.endswith('in "b": "bleu" is not a pad\'s key. Did you mean "blue"?')


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252", "utf-16"])
def test_learning_and_forgetting_keep_every_comment(tmp_path, encoding):
    comments = ["// Åsa's, {", '/* "a": 1, */', "// the big one", "// by the door", "// the end"]
    text = """```json
    {{ {}
      a: {{blue: 4, {} red: 5 {}
      }},
      'b@1': [{{"port": 101, "blue": 0, "red": 1}}] {}
    }} {}
```"""
    file = tmp_path / "pads.json"
    put(file, text.format(*comments).replace("\n", "\r\n"), encoding)
    learnt = Learnt(tmp_path)
    learnt.remember("a", PAD)
    learnt.remember("c", PAD)
    learnt.remember_encoders({"b@1": None, "b@2": {101: (0, 1)}})
    pad = {"blue": 1, "red": 2, "motor": True}
    assert read_json(file) == {"a": pad, "c": pad, "b@2": [{"port": 101, "blue": 0, "red": 1}]}
    assert all(comment in file.read_text("utf-8") for comment in comments)


def test_plain_json_stays_plain_whatever_is_changed():
    luck = Random(1)
    text, entries = "{}", {}
    for _ in range(200):
        key = luck.choice(["a", "//", '"},', "å"])
        value = luck.choice([None, None, [], {"a": [1, "]"]}])
        text = with_entry(luck.choice([text, json.dumps(entries)]), key, value)
        entries = {k: v for k, v in (entries | {key: value}).items() if v is not None}
        assert json.loads(text) == entries


@pytest.mark.parametrize("encoding", ["utf-8-sig", "cp1252", "utf-16"])
@pytest.mark.parametrize(
    ("file", "text"),
    [
        ("mafia-1.json", '{"name": "Lördag", "rules": {"open_votes": false, "cast": "mafia=2"}}'),
        ("Lördag.JSON", '{"rules": {"open_votes": "false", "cast": {"Mafia": "2"},},} // ours'),
        ("Lördag.json", '```json\n{"open_votes": false, "cast": ["mafia", "mafia"]}\n```'),
        ("x.json", '{"Name": "Lördag", "Open votes": "no", "rules": {"cast": {"mafia": 2}}}'),
    ],
)
def test_a_setup_as_people_save_it_reads_like_a_clean_one(tmp_path, file, text, encoding):
    put(tmp_path / "setups" / file, text, encoding)
    (saved,) = shelf(tmp_path).setups()
    clean = GAMES["mafia"].set_up(9, {"open_votes": False, "cast": {"mafia": 2}})
    assert (saved.name, GAMES["mafia"].set_up(9, saved.rules)) == ("Lördag", clean)
    assert shelf(tmp_path, "traitor").setups() == []


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ('{"open_vote": true}', '"open_vote" is not a house rule. Did you mean "open_votes"?'),
        ('{"open_votes": true, "rules": {"open_votes": false}}', "gives open_votes twice"),
        ('{"open_votes": "maybe"}', 'open_votes cannot be "maybe". Use true or false.'),
        ('{"open_votes": null}', 'open_votes cannot be "null"'),
        ('{"game": "chess"}', 'game cannot be "chess"'),
        ('{"rules": []}', "rules cannot be"),
        ('{\n"name": "Half', "cannot be read as JSON: line 2"),
    ],
)
def test_a_mistake_in_a_setup_is_named(tmp_path, check, text, why):
    put(tmp_path / "setups" / "Friday.json", text)
    assert f"Friday.json: {why}" in check()
    assert [(one.name, one.rules) for one in shelf(tmp_path).setups()] == [("Friday.json", None)]


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ('{"reveal_role": false}', 'Did you mean "reveal_roles"?'),
        ('{"game": "mafia", "cast": {"mafia": 0}}', "no table can play it"),
        ('{"game": "midnight", "cast": {"werewolf": 2, "mason": 1}}', "no table can play it"),
        ('{"deck": "1:1"}', "no table can play it"),
    ],
)
def test_a_setup_is_judged_by_the_game_that_it_is_meant_for(tmp_path, check, text, why):
    put(tmp_path / "setups" / "Friday.json", text)
    assert why in check()


@pytest.mark.parametrize("encoding", ["utf-16", "utf-32"])
def test_wide_letters_do_not_count_against_the_limit(tmp_path, encoding):
    put(tmp_path / "pads.json", text := "å = 1\n" * 30_000, encoding)
    assert read_text(tmp_path / "pads.json") == text


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_every_setup_that_the_box_can_save_is_read_back(tmp_path, game):
    for players in (game.sizes[0], game.sizes[-1]):
        for rules in ({}, *game.setups(players).values()):
            setup = game.set_up(players, rules)
            shelf(tmp_path, game.name).save("Ours", setup.rules)
            (saved,) = shelf(tmp_path, game.name).setups()
            assert game.set_up(players, saved.rules) == setup
