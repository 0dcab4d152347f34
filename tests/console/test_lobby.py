"""All that a host does between games."""

import pytest

from console.menus import choose
from console.players import Player, clean_name
from console.scenes import Button, actions
from console.settings import read_settings
from console.stage import Typed
from console.store.saved import SavedSeating
from console.words.texts import Texts
from console.words.wording import Wording
from hardware.wiring import Line
from tests.console.party import Party

pytestmark = pytest.mark.slow


def names(party):
    return [chip.name for chip in party.scene.chips]


def name_seat(party, seat, name):
    party.tap(f"seat:{seat}").stage.inbox.append(Typed(name))
    return party.wait(0.1).tap("finish")


def seated(count, game="mafia", **more):
    party = Party(**more).send_in_stand_ins().open().tap(f"game:{game}")
    for port in range(1, count + 1):
        party.press(port)
    return party


def ports(party):
    party.tap("next", "start", "deal")
    return [player.port for player in party.sitting.room.players]


def test_seats_follow_the_ports_whatever_the_order_of_joining():
    party = seated(0).press(7).press(2).press(9).press(2, "red").press(4)
    assert ports(party) == [2, 4, 7, 9]


def test_pressing_clockwise_maps_the_handsets_and_is_remembered(tmp_path):
    party = Party(box={"data": tmp_path}).open().tap("service", "order")
    party.press(3).press(1).press(3).press(4).press(2).tap("finish", "back", "game:mafia")
    assert read_settings(tmp_path).ring == (3, 1, 4, 2)
    assert ports(party.press(1).press(2).press(3).press(4)) == [3, 1, 4, 2]


def test_the_ring_can_be_turned_and_a_late_guest_still_lands_in_order():
    party = seated(0).press(1).press(2).press(4).press(5).tap("turn").press(3)
    assert ports(party) == [5, 1, 2, 3, 4]


def test_a_full_table_takes_no_more_but_a_bot_gives_up_its_chair():
    assert len(names(seated(13, "traitor"))) == 12
    party = seated(11, "traitor").tap("add_bot")
    assert "Fox" in names(party)
    assert "Fox" not in names(party.press(12))


def test_nine_press_at_once_and_are_then_asked_their_names_in_turn():
    party = seated(0)
    for port in range(1, 10):
        party.rig.press(port, "blue")
    assert len(names(party.wait(0.2))) == 9
    assert party.tap("names").scene.title == "Player 1, your name?"
    start = party.stage.now
    party.tap("key:A", "finish", "skip")
    assert party.scene.title == "Player 3, your name?"
    party.tap("key:C", "finish", "back").wait(1)
    assert names(party)[:4] == ["A", "Player 2", "C", "Player 4"]
    buzzed = [port for port in range(2, 10) if party.pulses(port, "buzzer", start)]
    assert buzzed == [2, 3, 4]


@pytest.mark.parametrize("opened_by", ["names", "seat:1"])
def test_a_guest_who_presses_while_another_types_is_answered_and_seated(opened_by):
    party = seated(0).press(5).tap(opened_by, "key:E").press(2)
    assert party.rig.is_on(2, Line.BLUE_LED)
    party.tap("key:a", "finish")
    if opened_by == "names":
        party.tap("skip")
    assert names(party) == ["Player 1", "Ea"]


def test_each_seat_without_a_handset_is_asked_once():
    party = seated(0).tap("add_player", "add_bot", "add_player", "names", "skip")
    assert party.scene.title == "Player 3, your name?"
    assert names(party.tap("skip")) == ["Player 1", "Fox", "Player 3"]


@pytest.mark.parametrize(
    ("typed", "kept"),
    [
        ("  Anna \t Lisa\n", "Anna Lisa"),
        ("A\u030asa", "Åsa"),
        ("\u202eevil\x1b[2J\0", "evil[2J"),
        ("x" * 30, "x" * 20),
        ("{name} %s <b>", "{name} %s <b>"),
        ("\ud800", ""),
    ],
)
def test_a_name_is_one_short_visible_line(typed, kept):
    assert clean_name(typed) == kept


def test_say_it_as_is_previewed_spoken_and_never_shown():
    party, spoken = name_seat(seated(4), 1, "Kjell"), []
    party.stage.speaker.say = spoken.append
    party.tap("seat:1", "say_as", *["erase"] * 5).stage.inbox.append(Typed("Shell"))
    party.wait(0.1).tap("listen", "finish", "finish", "next", "start", "deal")
    party.until_offered("rematch")
    assert spoken[0] == "Shell"
    assert ["Shell" in " ".join(spoken[1:]), "Kjell" in " ".join(spoken)] == [True, False]
    assert ["Shell" in " ".join(party.said()), "Kjell" in " ".join(party.said())] == [False, True]


def test_the_cast_editor_offers_legal_steps_alone_and_the_game_gets_the_result():
    party = seated(5).tap("next", "change_roles")
    assert party.tap("cast:mafia").scene.text == "The Mafia chooses a victim each night."
    assert party.scene.items[0].steps == "+"
    party.tap("cast:mafia:+")
    assert "cast:mafia:+" not in actions(party.scene)
    party.tap("finish", "house_rules", "reveal_roles", "finish").wait(3)
    assert party.scene.balance.share < 0.35
    assert "bots" in party.scene.balance.caption
    party.tap("start", "deal")
    assert (party.match.roles.count("mafia"), party.match.setup.rules["reveal_roles"]) == (2, False)


def test_every_role_that_the_game_has_can_be_reached_in_the_cast_editor():
    party = seated(12).tap("next", "change_roles")
    listed = [item.emblem for item in party.scene.items]
    while "next" in actions(party.scene):
        listed += [item.emblem for item in party.tap("next").scene.items]
    assert sorted([*listed, "villager"]) == sorted(party.box.games["mafia"].sides)


def test_a_list_that_overflows_gets_pages():
    party = Party()
    chosen = []

    async def ask():
        chosen.append(await choose(party.box, "", [Button(str(n), str(n)) for n in range(14)]))

    party.box.start(ask())
    party.wait(0.1).tap("next", "next", "previous", "next")
    assert actions(party.scene) == ["12", "13", "back", "previous"]
    party.tap("13")
    assert chosen == ["13"]


def test_more_ballots_are_suggested_from_seven_players_by_a_switch():
    assert "suggested" not in actions(seated(6, "traitor").tap("next").scene)
    party = seated(7, "traitor").tap("next")
    switched = [party.tap("suggested").scene.items[-1].on for _ in range(3)]
    assert switched == [True, False, True]
    assert party.tap("start", "deal").match.setup.rules["vote_every"] == 4


def test_the_rules_are_explained_for_this_very_table():
    party = seated(8, "traitor").tap(
        "next", "house_rules", "vote_every:+", "vote_every:+", "finish"
    )
    told = " ".join(party.tap("start", "explain").until_offered("deal").said())
    assert "3 of you are traitors" in told
    assert "12 blue" in told
    assert "after every 2 turns" in told
    assert {name for name, _ in party.phases()} == {"lobby"}


def test_a_rematch_is_one_tap_and_the_scoreboard_counts_the_evening():
    party = name_seat(seated(5), 1, "Siv").tap("next", "start", "deal").until_offered("rematch")
    party.tap("rematch").until_offered("rematch").tap("scores")
    games = party.box.store.history(5)
    names = ["Siv", *(f"Player {seat}" for seat in range(2, 6))]
    wins = [sum((g.roles[n] == "mafia") == (g.winner == "mafia") for g in games) for n in range(5)]
    shown = {
        item.label.partition(". ")[2]: int(item.value.split()[0]) for item in party.scene.items
    }
    assert shown.keys() == set(names)
    assert all(0 <= shown[name] - 3 * won <= 4 for name, won in zip(names, wins, strict=True))
    points = list(shown.values())
    assert points[::2] + points[1::2] == sorted(points, reverse=True)  # down two columns
    party.tap("close", "home", "history", "players")
    assert [item.value for item in party.scene.items] == [f"won {wins[0]} of 2"]


def test_the_table_and_its_names_are_remembered_and_can_be_deleted():
    party = name_seat(seated(4), 2, "Göran").tap("next", "start", "deal").until_offered("rematch")
    party.open().tap("game:traitor")
    assert names(party) == ["Player 1", "Göran", "Player 3", "Player 4"]
    party.box.store.save_seating(SavedSeating())
    party.open().tap("game:mafia", "add_player", "seat:1", "key:G", "offer:Göran")
    assert names(party) == ["Göran"]
    party.tap("back", "history", "players", "player:0", "delete", "yes", "close")
    assert party.box.store.records() == []
    party.tap("game:1", "delete", "yes")
    assert party.box.store.history(5) == []
    assert names(party.tap("close", "game:mafia")) == ["Player 1"]
    assert [player.name for player in party.box.store.seating().seated] == [""]


def test_playing_alone_leaves_the_evenings_table_as_it_is():
    party = name_seat(seated(4), 2, "Göran").tap("back", "solo:midnight", "explain", "deal")
    party.until_offered("rematch").tap("rematch").until_offered("rematch")
    assert party.sitting.room.lone_player
    assert names(party.tap("home", "game:mafia")) == ["Player 1", "Göran", "Player 3", "Player 4"]


def test_settings_take_effect_at_once_and_are_saved(tmp_path):
    party = Party(box={"data": tmp_path}).open().tap("language:sv", "settings", "volume:-")
    assert [party.scene.items[-1].on, party.tap("gentle").scene.items[-1].on] == [False, True]
    assert read_settings(tmp_path).gentle
    party.tap("page:time", "pace")
    assert party.scene.title == "Inställningar"
    saved = read_settings(tmp_path)
    assert (saved.language, saved.volume, saved.pace, party.box.pace.colour) == (
        "sv",
        6,
        "quick",
        2.25,
    )


def test_the_service_screen_names_a_press_runs_each_line_and_finds_faults():
    party = Party().open().tap("service").press(14, "red")
    assert party.scene.headline == "Handset 14: red\u00a0✕"
    start = party.wait(1).stage.now
    party.tap("test_all").wait(36)
    for port in range(1, 22):
        (blue, red, motor) = (party.pulses(port, str(line), start) for line in list(Line)[2:])
        assert blue[0][0] < red[0][0] < motor[0][0]
    party.rig.press(5, "blue")
    assert party.wait(11).scene.hint == "Stuck: 5\u00a0○"
    party.rig.unplug_chip(0x20)
    assert party.wait(1).scene.hint == "No answer from the board of 1, 2, and 3."


def test_a_person_makes_a_claim_to_the_bots_in_three_taps():
    party = Party().deal(players={seat: {"bot": "sharp"} for seat in (1, 2, 4)})
    party.until_cue("talk").take_over()
    speaker = party.sitting.room.living_people()[0]
    party.tap(f"seat:{speaker}", "1", "seat:1")
    assert party.said()[-1] == f"Player {speaker} says: I am the Detective, and Player 1 is Mafia."
    assert (party.match.events[-1].name, party.match.events[-1].seats) == (
        "found_mafia",
        (speaker, 1),
    )


def test_a_guest_who_presses_during_a_game_is_seated_for_the_next():
    party = seated(5).tap("next", "start", "deal").wait(30).press(9)
    assert party.rig.is_on(9, Line.BLUE_LED)
    party.until_offered("rematch").tap("rematch")
    assert ports(party) == [1, 2, 3, 4, 5, 9]


def test_the_seating_order_moves_handsets_alone_and_only_when_it_is_given():
    party = seated(3).tap("add_player", "turn", "order", "back")
    assert [chip.emblem for chip in party.scene.chips] == ["touch", *["handset"] * 3]
    assert ports(party.tap("order").press(3).press(1).press(2).tap("finish")) == [None, 3, 1, 2]


def test_a_dead_board_is_named_in_the_lobby():
    party = seated(0)
    party.rig.unplug_chip(0x21)
    assert party.wait(1).scene.hint == "No answer from the board of 4, 5, and 6."


def test_only_the_number_that_tells_names_apart_is_added_to_say_it_as():
    players = [Player("", "Bo"), *[Player("Anna-Karin Lindqvist", "Anna")] * 2]
    words = Wording(Texts("en"), "mafia", players)
    assert [words.call(seat).speech for seat in (1, 2, 3)] == ["Bo", "Anna 1", "Anna 2"]
