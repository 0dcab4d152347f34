import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from console.games import GAMES
from console.main import main
from console.store import files, open_store, schema
from engine.journal import Leave, Shuffle
from tests.conftest import need
from tests.store import kills
from tests.store.playing import (
    NAMES,
    begin,
    contents,
    deal,
    finish,
    go_on,
    notes,
    play_out,
    pull_the_plug,
    resume,
)

pytestmark = pytest.mark.slow

FORMAT_1 = Path(__file__).parent / "format-1"  # never rewrite these


@pytest.mark.parametrize("game", GAMES)
def test_resume_from_every_commit_ends_as_the_uninterrupted_game(store, folder, tmp_path, game):
    seen = []
    for seed in {"mafia": (0, 1, 2), "midnight": (0, 17)}.get(game, (0,)):  # some have a leaver
        whole = play_out(deal(game, seed), seed).journal
        seen += whole
        id, match = begin(store, game, seed)
        store.save(id, match.journal, notes(match))
        while True:
            copy = pull_the_plug(folder, tmp_path / "copy")
            with closing(open_store(copy, threaded=False)) as after:
                saved = after.waiting()
                resumed = resume(saved, seed)
                assert (resumed.journal, resumed.ask) == (match.journal, match.ask)
                assert saved.notes == notes(match)
                after.save(id, play_out(resumed, seed).journal, {})
                after.finish(id)
                assert (after.game(id).journal, after.trouble) == (whole, None)
            shutil.rmtree(copy)
            if not match.ask:
                break
            go_on(store, id, match, 1, seed)
    assert any(isinstance(entry, Leave) for entry in seen)
    assert game != "traitor" or any(isinstance(e, Shuffle) and e.name == "pile" for e in seen)


def test_with_syncing_off_a_power_cut_loses_answers():
    need("cc")
    assert kills.run(1, synced=False)["lost"] > 0


def test_neither_a_kill_nor_a_power_cut_loses_an_acknowledged_answer():
    need("cc")
    tally = kills.run(4)
    assert tally["kills"] == 4 and tally["acknowledged"] > 0
    assert (tally["lost"], tally["changed"], tally["trouble"]) == (0, 0, 0)


@pytest.mark.parametrize("release", ["715a06d", "166bd52"])
def test_namesakes_have_the_records_that_their_release_gave_them(opened, folder, release, capsys):
    shutil.copytree(FORMAT_1 / f"namesakes-{release}", folder)
    before = contents(folder)
    for state in ("as released", "migrated"):
        main(["history", "--players", "--json", "--data", str(folder)])
        records = json.loads(capsys.readouterr().out)
        assert all(record.pop("by_game") for record in records)
        assert records == json.loads(before["players.json"])
        assert (contents(folder) == before) == (state == "as released")
        opened(folder).close()
    store = opened(folder)
    games = {record.name.lower(): record.games for record in store.records()}
    saved = store.waiting()
    go_on(store, saved.id, resume(saved), 999)
    store.finish(saved.id)
    games |= {name: games[name] + 1 for one in saved.players if (name := one.name.lower())}
    assert {record.name.lower(): record.games for record in store.records()} == games


@pytest.mark.parametrize("format", ["format-1", "format-2"])
@pytest.mark.parametrize("game", ["mafia", "traitor"])
def test_each_format_opens_and_resumes(opened, folder, game, format):
    store = opened(shutil.copytree(FORMAT_1.with_name(format) / game, folder))
    assert [(s.id, s.game, s.names, s.winner) for s in store.history(9)] == [
        (2, "traitor", NAMES, "traitors"),
        (1, "mafia", NAMES, "town"),
    ]
    assert [store.game(id).roles for id in (2, 1)] == [s.roles for s in store.history(9)]
    assert [record.games for record in store.records()] == [2] * 8
    saved = store.waiting()
    match = resume(saved)
    assert (saved.game, saved.notes) == (game, notes(match)) and match.ask
    go_on(store, saved.id, match, 999)
    store.finish(saved.id)
    assert (store.game(saved.id).journal, store.trouble) == (match.journal, None)


@pytest.mark.parametrize("game", ["voyage", "midnight"])
def test_the_newer_games_open_and_resume(opened, folder, game):
    store = opened(shutil.copytree(FORMAT_1.with_name("format-2") / game, folder))
    (finished,) = store.history(9)
    assert (finished.game, finished.names) == (game, NAMES)
    assert resume(store.game(finished.id)).outcome.winner == finished.winner != "nobody"
    saved = store.waiting()
    match = resume(saved)
    assert (saved.game, saved.notes) == (game, notes(match)) and match.ask
    assert play_out(match).outcome


def test_a_later_release_migrates_and_a_reader_leaves_that_to_it(opened, folder, monkeypatch):
    shutil.copytree(FORMAT_1 / "mafia", folder)
    steps = [*schema.MIGRATIONS, "CREATE TABLE later AS SELECT id FROM games;"]
    monkeypatch.setattr(schema, "MIGRATIONS", steps)
    with files.read_only(folder) as reader:
        assert reader.sql.execute("SELECT count(*) FROM later").fetchone() == (3,)
    assert (folder / files.NAME).read_bytes() == (FORMAT_1 / "mafia" / files.NAME).read_bytes()

    store = opened(folder)
    finish(store)
    assert (len(store.history(9)), store.trouble) == (3, None)
    store.close()
    with closing(sqlite3.connect(folder / files.NAME)) as sql:
        assert sql.execute("PRAGMA user_version").fetchone() == (len(steps),)
        assert sql.execute("SELECT count(*) FROM later").fetchone() == (3,)
