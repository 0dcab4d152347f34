"""How the causes from beyond the sheet are told."""

import pytest

from engine.bot import Claim, claim
from engine.hindsight import LIE, hindsight
from engine.mafia.role import Finding
from engine.protocol import Kind
from tests.engine.playing import mafia, night


def heard(match, *, hide_roles=False):
    story = match.setup.game.narrator().story(match.events, {"reveal_roles": not hide_roles})
    told = [event for event in story.values() if event.public]
    dawn = [event.kind for event in told].index(Kind.DAWN)
    return [(event.name, *event.seats) for event in told[dawn + 1 :]]


def test_poison_is_told_last_or_like_the_shot_and_its_penalty():
    match = night(mafia("MvSWvvvvv"), mafia=9, sheriff=6, witch=5)
    assert heard(match)[:4] == [("killed", 9), ("shot", 6), ("penalty", 3), ("poisoned", 5)]
    assert heard(match, hide_roles=True)[:4] == [
        ("killed", 9),
        ("fell", 3),
        ("fell", 5),
        ("fell", 6),
    ]


@pytest.mark.parametrize(
    ("target", "then"),
    [(5, [("muted", 4), ("discussion",)]), (4, [("discussion",)]), (1, [("no_mafia",)])],
)
def test_a_mute_is_told_after_the_hunters_shot_if_it_still_matters(target, then):
    match = night(mafia("MUKvvvv"), mafia=2, kurt=4)
    assert heard(match) == [("killed", 2)]
    match.pick([target])
    assert heard(match) == [("killed", 2), ("taken_along", target), *then]


@pytest.mark.parametrize(
    ("said", "is_lie"),
    [
        (claim(Finding.INNOCENT, 3, 2), False),  # as the Godfather seemed
        (claim(Finding.MAFIA, 3, 1), False),
        (claim(Finding.MAFIA, 3, 4), True),
        (claim(Finding.MAFIA, 4, 1), True),
        (claim(Claim.AM, 1, roles=("villager",)), True),
        (claim(Claim.AM, 4, roles=("villager",)), False),
        (claim(Claim.SUSPECT, 1, 4), False),
    ],
)
def test_a_false_claim_about_a_role_is_marked_afterwards(said, is_lie):
    match = night(mafia("MGDvvvv"), detective=2)
    match.claim(said)
    assert (hindsight(match.setup.game.narrator(), match.events)[-1].name == LIE) == is_lie
