import io
import json
import subprocess
import sys
from random import Random
from threading import Timer

import pytest

from console.commands.script_file import LONGEST_LINE, read_scripts
from console.games import GAMES
from console.main import main

pytestmark = pytest.mark.slow

MAFIA = {
    "game": "mafia",
    "roles": ["villager", "kurt", "mafia", "villager", "sheriff", "villager"],
    "names": ["Åse", "Björn", "Cleo", "Dag", "Eva", "Finn"],
    "rules": {"reveal_roles": False, "cast": {"mafia": 1, "kurt": 1, "sheriff": 1}},
    "moves": [
        {"ask": "mafia", "pick": [5]},
        {"ask": "kurt", "pick": [4]},
        {"ask": "sheriff", "pick": []},
        {"ask": "vote", "votes": {"1": 2, "4": 2}},
        {"leave": 6},
    ],
}
TRAITOR = {
    "game": "traitor",
    "roles": ["loyal", "loyal", "head", "loyal"],
    "deck": "BRR" + "B" * 10,
    "first": 3,
    "seed": 5,
    "moves": [
        {"ask": "discard", "pick": ["blue"]},
        {"ask": "pass", "pick": [1]},
        {"ask": "play", "pick": ["red"]},
    ],
}
GOOD = json.dumps(MAFIA, ensure_ascii=False)
RESULT = {"winner": None, "alive": [1, 2, 3, 4], "next": "vote", "muted": [4]}
ODD = [None, True, False, 0, -1, 3, 1.0, 10**30, float("nan"), "", "3", "red", "\ud800", [], {}]
ODD += [[None], [[3]], [3, 3], [{}], {"1": []}, {"": None}, {"²": 1}, ["mafia"] * 30]


@pytest.fixture
def referee(tmp_path, capsys):
    def run(*lines, data=None):
        path = tmp_path / "scripts.jsonl"
        texts = [line if isinstance(line, str) else json.dumps(line) for line in lines]
        path.write_bytes("\n".join(texts).encode() if data is None else data)
        status = main(["referee", str(path)])
        return status, [json.loads(line) for line in capsys.readouterr().out.splitlines()]

    return run


def test_one_result_a_line(referee):
    cards = {"winner": None, "alive": [1, 2, 3, 4], "next": "discard", "blue": 0, "red": 1}
    notes = {"name": "a note", "expect": {"winner": "town"}}
    assert referee(MAFIA | notes, "", "  ", TRAITOR) == (0, [RESULT, cards])


def test_a_role_that_is_gone_has_no_move_even_when_the_table_does_not_know(referee):
    night = [{"ask": "mafia", "pick": [1]}, {"ask": "kurt", "pick": []}]
    moves = [*MAFIA["moves"], {"ask": "vote", "votes": {}}, *night]
    _, (result,) = referee(MAFIA | {"moves": moves})
    assert (result["alive"], result["next"]) == ([2, 3, 4], "vote")


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ('{"game": "mafia"', "column 17"),
        (GOOD + GOOD, "not one JSON object"),
        ("[]", "a JSON object"),
        ("null", "a JSON object"),
        ("[" * 100_000, "nested too deeply"),
        ('{"seed": ' + "9" * 5000 + "}", "too long"),
        ('{"game": "mafia", "game": "traitor"}', "stands twice"),
        (MAFIA | {"game": "chess"}, "traitor or mafia"),
        (MAFIA | {"rolls": []}, "no 'rolls'"),
        (MAFIA | {"roles": ["mafia", "wolf", "kurt", "angel"]}, "no role 'wolf'"),
        (MAFIA | {"roles": "mafia"}, "roles must be a list"),
        (MAFIA | {"names": ["Åse"]}, "1 names for 6 roles"),
        (MAFIA | {"rules": {"cast": ["mafia"]}}, "1 mafia, 5 villager"),
        ({"game": "mafia", "roles": ["mafia", "kurt", "angel", "mafia"]}, "fewer than half"),
        (MAFIA | {"seed": 1.5}, "whole number"),
        (TRAITOR | {"roles": ["loyal"] * 4}, "1 head, 3 loyal"),
        (TRAITOR | {"deck": "BRG"}, "B and R"),
        (TRAITOR | {"deck": "BR"}, "13 to 200"),
        (TRAITOR | {"first": 5}, "1 to 4"),
        (TRAITOR | {"first": True}, "1 to 4"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_bad_line_is_move_0_and_the_other_lines_still_run(referee, line, why):
    status, (before, error, after) = referee(GOOD, line, GOOD)
    assert (status, before, after, error["move"]) == (1, RESULT, RESULT, 0)
    assert why in error["error"]


@pytest.mark.parametrize(
    ("kept", "move", "why"),
    [
        (0, {"ask": "kurt", "pick": [1]}, "waits for mafia"),
        (0, {"ask": "mafia", "pick": [True]}, "no seat"),
        (0, {"ask": "mafia", "pick": [1.0]}, "no seat"),
        (0, {"ask": "mafia", "pick": 1}, "must be a list"),
        (0, {"ask": "mafia", "votes": {}}, "takes a pick"),
        (1, "pass", "a move is"),
        (3, {"ask": "vote", "pick": [1]}, "takes votes"),
        (3, {"ask": "vote", "votes": {"1": 2, "01": 3}}, "votes twice"),
        (3, {"ask": "vote", "votes": {"Åse": 2}}, "no seat"),
        (5, {"leave": 6}, "seat 6 is out"),
    ],
)
def test_a_bad_move_is_named_by_its_number(referee, kept, move, why):
    status, (error,) = referee(MAFIA | {"moves": [*MAFIA["moves"][:kept], move]})
    assert (status, error["move"]) == (1, kept + 1)
    assert why in error["error"]


def test_no_move_follows_the_end(referee):
    script = MAFIA | {"moves": [{"leave": 3}, {"ask": "mafia", "pick": []}]}
    assert referee(script) == (1, [{"error": "the game has ended", "move": 2}])


def test_a_line_may_be_one_megabyte_and_no_more(referee):
    full = json.dumps(MAFIA).ljust(LONGEST_LINE)
    refused = {"error": "the line is over 1 MB", "move": 0}
    lines = (full, full + " ", full * 3, "å" * 500_001, GOOD)
    assert referee(*lines) == (1, [RESULT, refused, refused, refused, RESULT])


def test_no_depth_of_nesting_is_a_crash(referee):
    start = json.dumps(MAFIA | {"moves": [{"ask": "mafia", "pick": "here"}]})
    depths = range(sys.getrecursionlimit() - 150, sys.getrecursionlimit())
    _, results = referee(*(start.replace('"here"', "[" * n + "]" * n) for n in depths))
    assert ["error" in result for result in results] == [True] * len(depths)


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"]
)
def test_a_file_may_be_saved_any_usual_way(referee, encoding, ending):
    odd = json.dumps(MAFIA | {"game": "förrädaren"}, ensure_ascii=False)
    _, (good, error) = referee(data=(GOOD + ending + odd + ending).encode(encoding))
    assert good == RESULT
    assert "förrädaren" in error["error"]


def test_an_empty_file_is_not_passed_over_in_silence(tmp_path, capsys):
    (path := tmp_path / "empty.jsonl").write_text("\n")
    assert main(["referee", str(path)]) == 0
    assert capsys.readouterr() == ("", f"nattbord: {path} holds no script\n")


def test_standard_input(monkeypatch, capsys):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(GOOD.encode())))
    assert main(["referee", "-"]) == 0
    assert json.loads(capsys.readouterr().out) == RESULT


@pytest.mark.parametrize("name", ["missing.jsonl", ".", "-"])
def test_a_file_that_cannot_be_read_is_bad_input(name, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "stdin", None)  # as it is when it has been closed
    assert main(["referee", name]) == 2
    assert "cannot read" in capsys.readouterr().err


def spoiled(value, luck):
    """A copy with one part, at any depth, swapped for something odd."""
    if not isinstance(value, dict | list) or not value or luck.random() < 0.15:
        return luck.choice(ODD)
    copy = value.copy()
    key = luck.choice(list(value) if isinstance(value, dict) else range(len(value)))
    if "moves" in value and luck.random() < 0.5:
        key = "moves"
    copy[key] = spoiled(value[key], luck)
    return copy


def test_spoiled_scripts_each_get_a_result_or_an_error(referee):
    luck = Random(1)
    scripts = [json.dumps(spoiled(luck.choice([MAFIA, TRAITOR]), luck)) for _ in range(2000)]
    _, results = referee(*scripts)
    assert len(results) == len(scripts)
    assert {result.get("move") for result in results} == {None, 0, 1, 2, 3, 4, 5}


def test_spoiled_bytes_never_harm_the_next_line(referee):
    luck, lines = Random(2), []
    for _ in range(500):
        line = bytearray(GOOD.encode())
        line[luck.randrange(2, len(line))] = luck.choice(
            [b for b in range(256) if b not in b"\r\n"]
        )
        lines += [line, GOOD.encode()]
    _, results = referee(data=b"\n".join(lines))
    assert results[1::2] == [RESULT] * 500


SPREAD = json.dumps(MAFIA, ensure_ascii=False, indent=2)
LAYOUTS = {
    "spaces": SPREAD,
    "tabs": json.dumps(MAFIA, indent="\t"),
    "no indent": json.dumps(MAFIA, indent=0),
    "wrapped": GOOD.replace('], "', '],\n "').replace("}, {", "},\n{"),
    "a word a line": GOOD.replace(" ", "\n"),
    "blank lines": SPREAD.replace("\n", "\n\n"),
    "brackets in names": SPREAD.replace("Cleo", '}]\\"').replace("Dag", "{[\\\\"),
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_script_may_be_spread_over_lines_also_among_others(referee, layout):
    assert referee(LAYOUTS[layout]) == (0, [RESULT])
    assert referee(GOOD, LAYOUTS[layout], LAYOUTS[layout], GOOD) == (0, [RESULT] * 4)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp1252"])
def test_a_spread_script_keeps_its_names(tmp_path, encoding):
    (path := tmp_path / "game.json").write_bytes(SPREAD.replace("\n", "\r\n").encode(encoding))
    (script,) = read_scripts(str(path), GAMES)
    assert list(script.names) == MAFIA["names"]


def test_a_typo_in_a_spread_script_is_one_error_with_its_line(referee):
    _, (_, error) = referee(GOOD, "", SPREAD.replace('"kurt",', '"kurt"'))
    assert error["error"].endswith("Expecting ',' delimiter at line 8, column 5")


def test_a_spread_script_that_lacks_any_line_but_the_first_gets_one_answer(referee):
    lines = SPREAD.split("\n")
    for lost in range(1, len(lines)):
        _, (_, *after) = referee(*lines[:lost], *lines[lost + 1 :], GOOD, SPREAD)
        assert after == [RESULT, RESULT], lines[lost]


def test_a_line_that_is_cut_short_anywhere_takes_no_other_line_with_it(referee):
    for end in range(1, len(GOOD)):
        _, results = referee(GOOD[:end], "null", '{"seed": 1}', GOOD[:end], GOOD)
        assert [result.get("move") for result in results] == [0, 0, 0, 0, None], GOOD[:end]


def test_a_spread_script_may_be_one_megabyte_and_no_more(referee):
    def of_size(size):
        text = json.dumps({"name": ""} | MAFIA, indent=2)
        return text.replace('""', f'"{"x" * (size - len(text))}"')

    refused = {"error": "the script that begins on line 1 is over 1 MB", "move": 0}
    assert referee(of_size(LONGEST_LINE)) == (0, [RESULT])
    for size in LONGEST_LINE + 1, LONGEST_LINE + 500:
        assert referee(of_size(size), GOOD) == (1, [refused, RESULT])


def test_each_script_is_answered_before_the_next_is_sent():
    command = [sys.executable, "-m", "console.main", "referee", "-"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        way_out = Timer(60, process.kill)
        way_out.start()
        moves = []
        for script in GOOD, SPREAD, '{"game": "mafia"', SPREAD.replace(",", "", 1), GOOD:
            process.stdin.write(f"{script}\n".encode())
            process.stdin.flush()
            moves.append(json.loads(process.stdout.readline()).get("move"))
        way_out.cancel()
    assert moves == [None, None, 0, 0, None]


def test_a_leaver_during_a_misspelt_step_is_an_error(referee):
    moves = [{"leave": 5}, {"ask": "mafia", "pick": [4]}, {"ask": "kurt", "pick": [1]}]
    scripts = [
        MAFIA | {"moves": [*moves, {"leave": 6, "during": step}]}
        for step in ("sheriff", "sherif", [])
    ]
    assert [result.get("move") for result in referee(*scripts)[1]] == [None, 4, 4]


@pytest.mark.parametrize("indent", [None, 2])
def test_a_list_of_scripts_gets_one_error_that_says_so(referee, indent):
    _, (error,) = referee(json.dumps([MAFIA, TRAITOR], indent=indent))
    assert "no list around" in error["error"]
