"""A few seats without a motor do not cost the others their deal by call."""

import pytest

from console.games import GAMES
from console.scenes import Card
from tests.console.gallery import deal
from tests.console.party import Party
from tests.phones.table import NINE

pytestmark = pytest.mark.slow


def dealt(party):
    return party.until(lambda: party.phases()[-1:] and party.phases()[-1][0] == "night")


def test_a_phone_and_a_touch_seat_see_their_roles_first_and_the_rest_are_called():
    party, cards = Party().deal("mafia", NINE, seats={6: "phone", 7: "touch"}), set()
    party.watchers.append(
        lambda: isinstance(party.scene, Card) and cards.add((party.scene.eyes, party.scene.title))
    )
    party.until_said("if you feel the long buzz")
    assert party.phones[6].view["card"]["title"] == "Detective"
    assert ((7,), "Sheriff") in cards
    said = dealt(party).said()
    assert ((1, 2), "Mafia") in cards
    assert [line for line in said if line.startswith("Player")] == [
        "Player 7, open your eyes and tap the card."
    ]
    assert not any("never woken" in line for line in said)  # untrue for the Detective
    assert any("not been shown a role, you are a Villager" in line for line in said)


def test_a_traitor_with_no_motor_still_meets_the_others():
    party = Party().deal("traitor", ["head", "traitor", *["loyal"] * 4], seats={2: "phone"})
    said = party.until_cue("cards").said()
    assert any("long buzz" in line for line in said)
    assert any("traitors wake" in line.lower() for line in said)


def test_a_few_handsets_among_phones_take_turns():
    party = dealt(Party().deal("mafia", NINE, seats=dict.fromkeys(range(3, 10), "phone")))
    assert not any("long buzz" in line for line in party.said())


@pytest.mark.parametrize(
    ("seats", "covered"), [({}, False), ({6: "phone"}, True), ({6: "bot"}, True)]
)
def test_calls_are_covered_by_a_hum_where_one_may_have_no_long_buzz(seats, covered):
    party, sounds = Party().deal("mafia", NINE, seats=seats), []
    party.sound = lambda now, name: sounds.append(name)
    dealt(party)
    assert sounds.count("hum") == covered * len(set(NINE) - {"villager"})


@pytest.mark.parametrize("game", GAMES)
def test_the_largest_table_with_one_phone_plays_to_its_end(game):
    party = Party()
    party.seats = {1: "phone"}
    deal(party, game, min(12, GAMES[game].sizes[-1])).play_out()
    assert party.match.outcome
    assert any("long buzz" in line for line in party.said())


@pytest.mark.parametrize("reveal_roles", [True, False])
def test_calls_are_covered_once_somebody_has_gone_home_with_a_hidden_role(reveal_roles):
    party, sounds = Party().deal("mafia", NINE, rules={"reveal_roles": reveal_roles}), []
    party.until_cue("talk").sitting.leave(party.match.alive[-1])
    party.sound = lambda now, name: sounds.append(name)
    party.play_out()
    assert any(name.startswith("role:") for name in sounds)
    assert ("hum" in sounds) != reveal_roles


@pytest.mark.parametrize(("seats", "times"), [({7: "touch"}, 1), ({7: "phone"}, 0)])
def test_the_buzz_is_explained_although_a_turn_at_the_screen_has_closed_all_eyes(seats, times):
    said = Party().deal("mafia", NINE, seats=seats).until_said("if you feel the long buzz").said()
    rules = [line for line in said if "only if you feel one long buzz" in line]
    assert len(rules) == 1
    assert rules[0].count("From now on") == times


def test_only_those_with_phones_are_sent_to_them():
    party = Party().deal("mafia", NINE, seats={6: "phone"}).until_said("If you have a phone")
    assert [seat for seat, chip in enumerate(party.scene.chips, 1) if chip.look == "lit"] == [6]
