"""What a gesture may know, and how far a game has been told."""

import json
from dataclasses import fields
from typing import get_args

import pytest
from hypothesis import given
from hypothesis import strategies as st

from console.box import Box
from console.director.progress import BallotBox, Progress
from console.director.sitting import Sitting
from console.scenes import Public
from console.store import Store
from engine.match import Match
from tests.console.party import Party


def test_a_room_holds_nothing_that_knows_the_deal():
    party = Party().deal().until_cue("dial")
    held = vars(party.sitting.room).values()
    assert not any(isinstance(one, Box | Store | Match | Sitting) for one in held)


@pytest.mark.parametrize("scene", get_args(Public))
def test_a_public_scene_has_no_field_for_a_secret(scene):
    assert not {field.name for field in fields(scene)} & {"eyes", "reminder", "hand", "face_up"}


def test_a_secret_is_shown_only_where_it_will_be_blanked():
    room = Party().deal().sitting.room
    with pytest.raises(RuntimeError, match="within"):
        room.show_secret(room.card((1,), "Mafia"))


@given(st.sets(st.integers(0, 12)), st.dictionaries(st.integers(1, 9), st.integers(1, 9)))
def test_progress_comes_back_from_its_notes(told, votes):
    progress = Progress(told, BallotBox(votes, True, answered=set(votes)), [(1, 2)], 0, True, {3})
    assert Progress.from_notes(json.loads(json.dumps(progress.notes()))) == progress
