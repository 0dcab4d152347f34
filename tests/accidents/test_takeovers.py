"""What was done in a seat stays under the name of whoever did it."""

from dataclasses import replace

import pytest

from console.history.export import as_page
from console.history.recap import recap
from console.history.tale import tale
from console.scenes import Menu
from console.store import open_store
from tests.accidents.host import Host, picks, votes

NAMES = ["Ada", "Bo", "Cy", "Di", "Ed", "Flo", "Gus"]
MAFIA = {
    "roles": ["mafia", "detective", *["villager"] * 5],
    "seats": "handset",
    "moves": [
        *picks(mafia=[7], detective=[3]), votes((2, 6), (1, 6)), votes((2, 6), (1, 6)),
        *picks(mafia=[5], detective=[1]), votes((2, 1), (3, 1)), votes((2, 1), (3, 1)),
    ],
}  # fmt: skip
MIDNIGHT = {
    "game": "midnight",
    "roles": ["werewolf", "thief", "villager"],
    "middle": ["werewolf", "villager", "hunter"],
    "moves": [*picks(werewolf=[], thief=[3]), votes((2, 1), (3, 1))],
}


def zoe_takes_seat_2(script, at, store=None):
    named = {seat: {"name": name} for seat, name in zip(range(1, 8), NAMES, strict=True)}
    players = {seat: named[seat] for seat in range(1, len(script["roles"]) + 1)}
    host = Host(store=store, talk_seconds=60).deal(players=players, **script)
    for cue in at:
        host.until_cue(*cue.split())
    host.pause().hand_over(2, "Zoe").until_offered("resume")
    return host


def story(host):
    saved = host.box.store.game(1)
    return [line.text for chapter in recap(saved, host.box.texts) for line in chapter.lines]


def naming(lines, *words):
    return [line for line in lines if all(word in line for word in words)]


@pytest.fixture
def host(tmp_path):
    store = open_store(tmp_path, threaded=False)
    yield zoe_takes_seat_2(MAFIA, ["talk", "dial mafia"], store)
    store.close()


def test_the_story_the_page_and_the_replay_name_each_for_their_own_deeds(host):
    mark = host.said()
    host.tap("resume").play_out()
    lines = story(host)
    assert naming(lines, "Bo", "Cy", "Detective") and not naming(lines, "Zoe", "Cy", "Detective")
    assert naming(lines, "Zoe", "Ada", "Detective") and not naming(lines, "Bo ", "Ada", "Detective")
    assert len(naming(lines, "for Flo (Ada, Bo)")) == len(naming(lines, "for Ada (Zoe, Cy)")) == 2
    saved = host.box.store.game(1)
    short = [line.text for line in tale(saved, host.box.texts)[1].lines]
    replay = host.said_since(mark)
    for told in (short, replay):
        assert naming(told, "Flo", "Bo") and not naming(told, "Flo", "Zoe")
    assert "for Flo (Ada, Bo)" in as_page(saved, host.box.texts)


def test_the_record_does_so_during_the_game_and_after_a_power_cut(host):
    host = host.after_a_cut().tap("record")
    voters = set()
    while "previous" in [button.action for button in host.scene.footer]:
        assert isinstance(host.scene, Menu)
        voters |= {bar.voters for bar in host.scene.bars}
        host.tap("previous")
    assert naming(voters, "Bo") and not naming(voters, "Zoe")


@pytest.mark.parametrize(("at", "thief"), [("dial werewolf", "Zoe"), ("talk", "Bo")])
def test_a_swap_is_told_of_whoever_made_it(at, thief):
    host = zoe_takes_seat_2(MIDNIGHT, [at]).tap("resume").play_out()
    (swap,) = naming(story(host), "Thief", "robbed Cy")
    assert [name for name in ("Bo", "Zoe") if name in swap] == [thief]


@pytest.mark.parametrize(
    ("at", "sharpest"), [(["dial mafia"], "Zoe and Cy"), (["talk", "dial mafia"], "Cy")]
)
def test_an_award_goes_only_to_a_guest_who_had_the_seat_in_every_ballot(at, sharpest):
    host = zoe_takes_seat_2(MAFIA, at).tap("resume").play_out()
    (award,) = naming(host.said(), "saw through the lies")
    assert award.startswith(f"{sharpest} saw")


def test_each_has_their_own_suspects_and_guesses():
    host = Host().deal(names=NAMES, **MAFIA).until_cue("dial")
    progress = host.sitting.progress
    progress.suspects += [(2, 1), (3, 2)]
    host.pause().hand_over(2, "Zoe").until_offered("resume")
    progress.suspects += [(2, 4), (3, 1), (3, 2)]
    progress.guesses += [(2, 1)]
    lines = story(host.tap("resume").play_out())
    assert naming(lines, "suspected") == [
        "Bo suspected Ada.",
        "Zoe suspected Di.",
        "Cy suspected Bo, Ada, and Zoe.",
    ]
    assert naming(lines, "guessed", "Zoe") and not naming(lines, "guessed", "Bo")


def test_one_who_left_has_no_result_and_can_be_deleted(host, tmp_path):
    store = host.tap("resume").play_out().box.store
    assert "Bo" not in [record.name for record in store.records()]
    store.delete_player("Bo")
    store.flush()
    assert naming(story(host), "for Flo (Ada, Player 2)")
    assert not any(b'"Bo"' in file.read_bytes() for file in tmp_path.iterdir() if file.is_file())


def test_a_takeover_stored_without_the_former_name_tells_the_seat_by_its_number(host):
    saved = host.tap("resume").play_out().box.store.game(1)
    asides = [aside[:3] for aside in saved.notes["asides"]]
    released = replace(saved, earlier=(), notes={**saved.notes, "asides": asides})
    lines = [line.text for chapter in recap(released, host.box.texts) for line in chapter.lines]
    assert naming(lines, "for Flo (Ada, Player 2)") and naming(lines, "for Ada (Zoe, Cy)")
