"""Playing alone, from the title to the end."""

import re
from itertools import pairwise

import pytest

from console.games import GAMES
from console.menus.rulebook import has_a_call
from tests.console.party import Party


def alone(game, *taps):
    return Party("touch", seed=3).send_in_stand_ins().open().tap(f"solo:{game}", *taps)


def test_the_game_the_size_and_the_level_are_chosen():
    room = alone(next(iter(GAMES)), "game", "size:+", "level", "deal").sitting.room
    assert room.setup.game.name == list(GAMES)[1]
    assert [player.bot for player in room.players] == ["", *["sharp"] * 7]


def test_the_name_is_typed():
    party = alone("mafia", "name", "key:A", "finish", "deal")
    assert party.sitting.room.words.name(1) == "A"


@pytest.mark.parametrize("game", GAMES)
def test_each_role_is_explained_once_and_nobody_else_is_waited_for(game):
    party = alone(game, "deal")
    titles, hints = [""], set()
    party.watchers.append(
        lambda: titles.append(getattr(party.scene, "footer", "") and party.scene.title)
    )
    party.watchers.append(lambda: hints.add(getattr(party.scene, "hint", "")))
    party.until_cue("talk").until_cue("next")
    room = party.sitting.room
    roles = {room.texts.role(role) for role in room.setup.cast if has_a_call(room.setup, role)}
    pages = [title for before, title in pairwise(titles) if title and title != before]
    assert sorted(pages) == sorted(["The aim", *roles])
    assert not [hint for hint in hints if re.search("everybody|you have all", hint.lower())]


def test_a_role_is_explained_just_before_its_first_call():
    said = alone("mafia", "deal").until_said("Angel, wake up").said()
    assert said[-2].startswith("The Angel protects")
    assert not [line for line in said if "Sheriff" in line]


def test_the_explanations_can_be_turned_off():
    said = alone("mafia", "explain", "deal").until_said("Angel, wake up").said()
    assert not [line for line in said if line.startswith("The Angel protects")]
