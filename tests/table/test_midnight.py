"""Midnight at the table."""

import json

import pytest

from console.director.own_screens import known_to
from console.games import GAMES
from console.history.export import as_page, as_script
from console.history.recap import recap
from console.scenes import Card, SecretRing
from console.words.texts import Texts
from engine.bot import claim
from engine.hindsight import LIE, hindsight
from engine.protocol import Kind
from engine.script import read_script, referee, result
from tests.accidents.host import Host
from tests.console.party import KINDS, Party

GAME = {
    "game": "midnight",
    "roles": ["werewolf", "seer", "thief", "trickster", "sleepwalker"],
    "middle": ["werewolf", "villager", "villager"],
    "rules": {"cast": "werewolf=2,seer,thief,trickster,sleepwalker"},
    "moves": [
        {"ask": "werewolf", "pick": ["b"]},
        {"ask": "seer", "pick": ["a", "c"]},
        {"ask": "thief", "pick": [1]},
        {"ask": "trickster", "pick": [2, 3]},
        {"ask": "sleepwalker", "pick": ["a"]},
        {"ask": "vote", "votes": {"1": 2, "3": 2}},
    ],
}
RESULT = result(referee(read_script(GAME, GAMES)))


def night_of(party):
    phases = party.phases()
    return dict(phases)["dawn"] - next(when for name, when in phases if name == "night")


@pytest.fixture(scope="module")
def played():
    party = Party().deal(**GAME)
    party.scenes, party.sounds = [], []
    party.sound = lambda now, name: party.sounds.append(name)
    party.watchers.append(lambda: party.scenes.append(party.scene))
    return party.play_out()


@pytest.mark.parametrize("seats", KINDS)
def test_a_night_with_five_waking_cards_is_short(seats):
    party = Party().deal(seats=seats, **GAME).play_out()
    assert result(party.match) == RESULT
    assert night_of(party) <= (40 if seats == "phone" else 100)


@pytest.mark.parametrize("seats", ["handset", "phone"])
def test_nobody_who_is_slow_loses_their_pick(seats):
    assert result(Party().deal(seats=seats, think=50, **GAME).play_out().match) == RESULT


def test_a_meeting_a_pick_and_an_answer_are_one_call(played):
    calls = [line for line in played.said() if line.startswith("Werewolf,")]
    assert calls == ["Werewolf, wake up. If alone, see a middle card.", "Werewolf, sleep."]


def test_every_call_is_covered_by_the_hum(played):
    sounds = played.sounds
    assert sounds.count("hum") >= sum(name.startswith("role:") for name in sounds) > 0


def test_a_second_look_gives_the_dealt_card_and_what_was_seen():
    party = Party().deal(**GAME).until_cue("talk")
    wolf, _, thief, *_ = (known_to(party.sitting, seat) for seat in range(1, 6))
    assert (wolf.title, thief.title) == ("Dealt: Werewolf", "Dealt: Thief")
    assert wolf.text.endswith("No other werewolf woke\nCard B was a Villager")
    assert thief.text.endswith("\nThe card you took was a Werewolf")  # it is the Seer's by now
    party.tap("pause", "my_role", "seat:3")
    party.until(lambda: isinstance(party.scene, Card) and party.scene.text == thief.text)


def test_a_lone_player_is_reminded_of_the_deal_alone():
    party = Party().deal(**GAME | {"moves": None}, seats=["bot", "bot", "handset", "bot", "bot"])
    scene = party.until_cue("talk").scene
    assert isinstance(scene, SecretRing) and scene.reminder == "You began as the Thief."
    assert not any(chip.emblem for chip in scene.chips)


def test_the_replay_moves_the_cards_step_by_step(played):
    layouts = dict.fromkeys(getattr(scene, "face_up", ()) for scene in played.scenes)
    first, *_, last = layouts = list(filter(None, layouts))
    moves = [
        {card.comes_from: card.place for card in cards if card.comes_from} for cards in layouts
    ]
    assert list(filter(None, moves)) == [{1: 3, 3: 1}, {2: 3, 3: 2}, {5: "a", "a": 5}]
    assert [card.emblem for card in first] == GAME["roles"] + GAME["middle"]
    assert [card.emblem for card in last] == [*RESULT["cards"], "sleepwalker", *GAME["middle"][1:]]
    assert "The winners are Player 1, Player 3, and Player 4." in played.said()


def test_the_story_tells_the_swaps_and_both_cards(played):
    saved = played.box.store.game(played.sitting.id)
    story = {one.title: [line.text for line in one.lines] for one in recap(saved, Texts("en"))}
    assert "Werewolves: Player 1 and Card A" in story["The cards as dealt"]
    assert "Werewolves: Player 2 and Player 5" in story["The last cards"]
    swap = "Player 4, the Trickster, swapped Player 2 (Seer) and Player 3 (Werewolf)."
    assert swap in story["The night"]
    page = as_page(saved, Texts("en"))
    assert swap in page and "Began as the Sleepwalker" in page
    assert result(referee(read_script(json.loads(as_script(saved)), GAMES))) == RESULT


@pytest.mark.parametrize(
    ("said", "is_lie"),
    [
        (claim("swapped", 4, 2, 3), False),
        (claim("swapped", 4, 1, 3), True),
        (claim("wolf_in_middle", 2), False),
        (claim("saw_no_wolf", 2, 4), True),
        (claim("robbed", 3, 1), True),
        (claim("am", 1, roles=("thief",)), True),
        (claim("suspect", 1, 2), False),
    ],
)
def test_a_story_is_held_against_the_night(said, is_lie):
    match = referee(read_script(GAME | {"moves": GAME["moves"][:-1]}, GAMES))
    match.claim(said)
    told = hindsight(GAMES["midnight"].narrator(), match.events)
    assert (told[-1].name == LIE) == is_lie


def test_a_person_can_claim_a_swap_of_any_two():
    party = Party().deal(**GAME | {"moves": None}, seats={5: "bot"}).until_cue("talk").take_over()
    party.tap("seat:1")
    party.tap(next(item.action for item in party.scene.items if "swapped" in item.label))
    party.tap("seat:4", "seat:2")
    assert party.said()[-1].endswith("As the Trickster, I swapped Player 2 and Player 4.")


def test_an_eyes_free_servant_feels_who_the_werewolf_is():
    party = Party().deal(
        "midnight", ["servant", "villager", "werewolf"], middle=["villager"] * 3,
        rules={"cast": "werewolf,servant"}, players={1: {"eyes_free": True}},
    )  # fmt: skip
    start = party.until_said("see the werewolves").wait(2).stage.now
    party.until_said("Servant, sleep")
    (felt,) = [when for when, length in party.pulses(1, "buzzer", start) if length > 0.5]
    assert [r["text"] for r in party.rows if r["kind"] == "say" and r["t"] <= felt][
        -1
    ] == "Player 3"


@pytest.mark.parametrize("seats", ["handset", "touch"])
def test_a_power_cut_at_every_step_loses_nothing(seats):
    host = Host().deal(seats=seats, **GAME)
    met = set()

    def step():
        ask, event = host.match.ask, host.telling
        return event[:4] if event else ask and (ask.name, len(host.sitting.progress.ballot.votes))

    while host.until(lambda: step() not in met) and step()[0] is not Kind.END:
        met.add(step())
        host = host.wait(0.3).after_a_cut(GAME).tap("resume")
    assert {name for name, *_ in met} >= {*GAME["roles"], "vote", Kind.ANSWER, Kind.COUNT}
    assert result(host.play_out().match) == RESULT


@pytest.mark.parametrize("seats", ["handset", "phone"])
@pytest.mark.parametrize(("way", "winner"), [("yes", "nobody"), ("bot_takes_over", "village")])
def test_a_leaver_ends_the_game_unless_the_seat_is_taken(seats, way, winner):
    party = Party().deal(seats=seats, **GAME)
    party.until_cue("talk") if way != "yes" else party.until_cue("next", "werewolf")
    party.box.mock_input.rest()
    party.tap("pause").until_offered("leave").tap("leave", "seat:4", way, "resume").play_out()
    assert party.match.outcome.winner == winner and party.box.finished


def test_no_phone_speaks_of_dawn_while_the_calls_go_on():
    party = Party().deal(**GAME, seats={2: "phone"}).until_cue("dial", "sleepwalker")
    titles = {message.get("title") for _, message in party.got[2]}
    assert "The night goes on" in titles and "Before dawn" not in titles
