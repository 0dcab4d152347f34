"""A role that the console has never heard of needs its entry, effect, words and emblem."""

import pygame
import pytest

import assets
from console.history.recap import recap
from console.screen.painter import Painter
from tests.console.party import Party
from tests.engine.trial_role import POISONER, mafia_with

WORDS = {
    "role.poisoner": {
        "name": "Poisoner",
        "a": "the Poisoner",
        "card": "You have one dose.",
        "rule": "The Poisoner has one dose in the whole game.",
    },
    "head": {"drugged": "{name} is poisoned"},
    "say": {
        "ask.poisoner": "Poisoner, wake up.",
        "sleep.poisoner": "Poisoner, sleep.",
        "drugged": "{name} was poisoned.",
    },
    "recap": {"choice.poisoner": "{who} (Poisoner) poisoned {name}."},
}
ROLES = ["villager", "mafia", "poisoner", "detective", "villager"]


@pytest.fixture
def party(monkeypatch):
    emblems = assets.emblems_in(assets.GAME_FOLDERS["mafia"])
    monkeypatch.setitem(emblems, "poisoner", emblems["poison"])  # a line of aliases.toml
    return Party(games={"mafia": mafia_with(POISONER)}, box={"extra_texts": WORDS})


def test_a_new_role_is_dealt_called_drawn_and_told_afterwards(party):
    painter = Painter((800, 480))
    drawn = {}  # the words painted in each scene that bears the role's emblem

    def paint():
        if getattr(party.scene, "emblem", "") == "poisoner" and party.scene not in drawn:
            painter.paint(pygame.Surface((800, 480)), party.box.picture())
            drawn[party.scene] = {piece.sprite.text for piece in painter.canvas.pieces}

    party.watchers.append(paint)
    moves = [
        {"ask": "mafia", "pick": [1]},
        {"ask": "poisoner", "pick": [2]},
        {"ask": "detective", "pick": [3]},
    ]
    party.deal("mafia", ROLES, moves=moves).play_out()

    assert party.match.outcome == ("town", "no_mafia")
    assert {"Poisoner, wake up.", "Poisoner, sleep.", "Player 2 was poisoned."} <= set(party.said())
    assert any("Poisoner" in texts for texts in drawn.values())
    story = recap(party.box.store.game(party.sitting.id), party.box.texts)
    lines = {line.text: line.emblem for chapter in story for line in chapter.lines}
    emblem = lines["Player 3 (Poisoner) poisoned Player 2."]
    assert assets.emblem(emblem).name == "poison.svg"


def test_bots_play_a_new_role_through_the_pins(party):
    party.deal("mafia", ROLES).play_out()
    assert party.match.outcome
    assert "Poisoner, wake up." in party.said()
