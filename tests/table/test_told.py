"""What is told comes cause first, and only while it holds."""

import pytest

from console.history.recap import recap
from console.words.texts import languages
from tests.accidents.host import NINE, Host, picks, votes
from tests.console.party import FIVE, Party

NAMES = ["Ada", "Bo", "Cleo", "Dan", "Eva", "Finn", "Gry", "Hal", "Ines"]
QUIET = {"mafia": [], "angel": [], "priest": [], "kurt": [], "detective": [], "sheriff": []}


def dawn(roles=NINE, rules=None, **night):
    host = Host().deal(roles=roles, names=NAMES, rules=rules or {}, moves=picks(**QUIET | night))
    mark = host.until_telling("dawn").said()
    return host.until_cue("talk").said_since(mark)


def test_the_shot_is_told_before_its_penalty():
    told = " ".join(dawn(mafia=[8], sheriff=[8]))
    assert told.index("shot hit Hal") < told.index("Gry pays")


def test_with_hidden_roles_a_miss_does_not_show_who_fired():
    swapped = [*NINE[:6], "villager", "villager", "sheriff"]
    hidden = {"reveal_roles": False}
    told = dawn(NINE, hidden, mafia=[8], sheriff=[9])
    assert told == dawn(swapped, hidden, mafia=[8], sheriff=[7])
    assert "Gry" in " ".join(told) and "Ines" in " ".join(told)


@pytest.mark.parametrize("language", languages())
def test_no_night_line_opens_with_a_players_name(language):
    names = [*NAMES[:7], "Kurt", "Ines"]
    host = Host(language=language).deal(roles=NINE, names=names, moves=picks(**QUIET))
    about_kurt = [line for line in host.until_telling("dawn").said() if "Kurt" in line]
    assert about_kurt and not [line for line in about_kurt if line.startswith("Kurt")]


def test_nobody_is_silenced_for_a_day_that_never_comes():
    roles = ["mafia", "kurt", "sheriff", "villager", "villager"]
    host = Host().deal(roles=roles, moves=picks(mafia=[], kurt=[4], sheriff=[1])).play_out()
    assert "muted" in [event.name for event in host.match.events]
    assert "muted" not in [event.name for event in host.room.record.events]


def test_the_pile_is_made_before_it_is_drawn_from():
    host = Host().deal("traitor", FIVE, deck="B" * 13, first=1, rules={"vote_every": 9})
    host.until_said("shuffled back")
    assert host.room.record.events[-2].name != "turn"


@pytest.mark.parametrize(("hand", "thrown", "accused"), [("BRR", "blue", 1), ("BBR", "blue", 2)])
def test_the_recap_accuses_only_those_who_could_have_kept_blue(hand, thrown, accused):
    turn = picks(discard=[thrown], **{"pass": [3]}, play=["red"])
    script = {"deck": hand + "BR" * 9, "first": 1, "rules": {"vote_every": 1}}
    host = Host().deal("traitor", FIVE, moves=[*turn, votes((1, 2))], **script).play_out()
    lines = [line for page in recap(host.box.store.game(1), host.box.texts) for line in page.lines]
    blamed = [line.text for line in lines if "could have thrown" in line.text]
    seats = [seat for seat in (1, 3) if any(f"Player {seat} threw" in text for text in blamed)]
    assert seats == [1, 3][:accused]


def test_two_visits_in_one_night_are_told_in_different_words():
    picks = {"mafia": [4], "angel": [5], "priest": [4, 5]}
    moves = [{"ask": ask, "pick": pick} for ask, pick in picks.items()]
    party = Party().deal(roles=[*picks, *["villager"] * 3], moves=moves).play_out()
    visits = party.box.texts.each("say.night_visit")
    used = [
        visit
        for seat in (4, 5)
        for visit in visits
        if visit.format(name=f"Player {seat}") in party.said()
    ]
    assert len(set(used)) == 2


@pytest.mark.parametrize("seats", ["handset", "touch"])
def test_a_second_look_shows_the_detective_their_past_answers(seats):
    moves = picks(mafia=[], angel=[], detective=[1], sheriff=[])
    host = Host().deal(moves=moves, seats=seats).until_cue("talk").pause()
    host.tap("my_role", "seat:3").until(lambda: host.scene.eyes == (3,) and host.scene.until)
    assert host.scene.text.endswith("Player 1 is Mafia")


@pytest.mark.parametrize("loser", [1, 2], ids=["ends the game", "goes on"])
def test_last_words_come_before_the_role_is_shown(loser):
    moves = [*picks(mafia=[], angel=[], detective=[], sheriff=[]), *[votes((3, loser))] * 2]
    host = Host().deal(moves=moves, rules={"last_words": True}).until_said("last words").wait(5)
    assert (host.scene.headline, host.room.record.roles) == ("Last words", {})
    assert host.until_said(f"Player {loser} was").room.record.roles.keys() == {loser}


def test_a_seat_that_is_married_and_silenced_shows_both():
    night = picks(mafia=[], angel=[], priest=[8, 9], kurt=[8], detective=[], sheriff=[])
    chip = Host().deal(roles=NINE, moves=night).until_cue("talk").scene.chips[7]
    assert {chip.emblem, *chip.offices} == {"married", "muted"}
