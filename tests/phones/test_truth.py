"""What a phone, and the box at a table of phones, say is so."""

import re

import pytest

from console.games import GAMES
from console.history.recap import recap
from console.scenes import actions
from tests.phones.table import NINE, PhoneParty
from tests.phones.test_games import VICTIM, all_pass, at_night, in_ballot
from tests.phones.test_guests import lobby

pytestmark = pytest.mark.slow

FIVE = ["head", *["loyal"] * 4]


def test_a_pick_and_a_suspect_are_confirmed_in_different_words():
    party = at_night().choose(4, 5, "nobody").choose(1, 8).choose(9, 1)
    assert [party.view(seat)["note"] for seat in (4, 1, 9)] == [
        "You have chosen: Nobody",
        "You have chosen: Player 8",
        "You suspect: Player 1",
    ]


def test_a_silenced_guest_is_not_told_to_talk():
    party = all_pass(at_night().choose(5, 8, "nobody"), 1, 2, 3, 4, 6, 7, 8, 9)
    party.until_asked(9, "Put me down and talk")
    assert party.view(8)["title"] == "You may not speak today"


def test_the_witch_is_told_that_her_cure_is_spent():
    night = [{"ask": "mafia", "pick": [3]}, {"ask": "witch", "pick": [3]}]
    moves = [*night, {"ask": "vote", "votes": {}}, *night]
    party = PhoneParty().deal(roles=["mafia", "witch", *["villager"] * 4], moves=moves)
    party.until(lambda: "You have used the cure." in party.view(2).get("note", ""))
    assert party.sitting.room.round == 2


def test_a_hand_says_what_is_passed_on_and_keeps_its_lock_through_a_pause():
    party = PhoneParty().deal("traitor", FIVE)
    party.until(lambda: any(one.view.get("layout") == "cards" for one in party.phones.values()))
    party.take_over()
    seat = party.match.ask.who[0]
    first = party.view(seat)["choices"][0]
    assert first["means"].startswith("You pass on")
    assert party.choose(seat, first["id"]).view(seat)["note"] == first["means"]
    party.tap("pause", "resume").until(lambda: party.view(seat)["layout"] == "cards")
    assert party.view(seat)["chosen"] == first["id"]


def test_the_box_stops_naming_those_who_have_voted():
    party = in_ballot().until_said("We are waiting for 9 players")
    for seat in range(1, 9):
        party.choose(seat, "nobody")
    assert party.stage.subtitle == "We are waiting for Player 9."
    assert party.choose(9, "nobody").stage.subtitle == ""


def test_a_night_with_closed_eyes_has_a_clock_on_every_phone():
    party = PhoneParty().deal(seats=["phone", "handset"]).until_asked(1, VICTIM).wait(2)
    before = party.view(1)["seconds"]
    assert party.wait(3).view(1)["seconds"] == party.view(9)["seconds"] == before - 3 > 0


def test_eyes_are_not_closed_while_a_phone_may_lock_itself():
    party = PhoneParty().deal(seats=["phone", "handset"])
    page = party.phones[3]
    page.client.is_awake = False
    party.until_asked(3, "Tap your phone to keep it awake").wait(300)
    assert not party.sitting.room.eyes_closed
    page.client.is_awake = True
    assert party.choose(3, "press").wait(10).sitting.room.eyes_closed


@pytest.mark.parametrize("seats", ["phone", ["phone", "touch"]])
def test_a_table_with_no_handset_hears_of_none(seats):
    party = PhoneParty().deal(roles=NINE[1:6], seats=seats, think=25)
    shown = set()

    def read():
        scene = party.scene
        buttons = (*getattr(scene, "buttons", ()), *getattr(scene, "items", ()))
        shown.update(one.label for one in buttons)
        shown.add(getattr(scene, "hint", ""))

    party.watchers.append(read)
    party.until_cue("talk").tap("pause")
    assert "handsets" in actions(party.scene)
    party.tap("resume").play_out()
    told = shown | set(party.said())
    assert [text for text in told if re.search("(?i)handset|blue|a button", text)] == []


def test_the_story_has_the_suspects_and_no_guess_of_a_villain():
    party = PhoneParty().deal().play_out()
    saved = party.box.store.game(party.sitting.id)
    saved.notes.update(guesses=[(1, 2), (8, 2)], suspects=[(9, 3), (9, 1), (9, 1)])
    lines = [line.text for chapter in recap(saved, party.box.texts) for line in chapter.lines]
    assert "Player 9 suspected Player 1 and Player 3." in lines
    assert [line for line in lines if "guessed" in line] == ["Player 8 guessed right 1 of 1 time."]


@pytest.mark.parametrize("game", GAMES)
def test_a_language_that_is_chosen_in_a_game_reaches_every_word_on_every_phone(game):
    def views(language, changes):
        party = lobby(game=game, language=language).send_in_stand_ins().begin()
        pages = [*party.pages.values(), party.scan(), party.join("Zed")]
        party.until(lambda: any(page.view["lock"] for page in pages)).take_over()
        party.tap("pause", "settings", *changes)
        seen = [page.view for page in pages]
        party.tap("finish", "resume")
        party.until(lambda: any(page.view["lock"] for page in pages))
        return [view | {"question": 0} for view in (*seen, *(page.view for page in pages))]

    changed = views("en", ["language"])
    assert (language := changed[0]["language"]) != "en"
    assert changed == views(language, [])


@pytest.mark.parametrize("game", GAMES)
def test_in_the_replay_no_phone_says_that_the_game_goes_on(game):
    party = lobby(game=game).send_in_stand_ins().begin().until_offered("skip_replay").wait(1)
    assert {page.view["title"] for page in party.pages.values()} == {"The game is over"}
