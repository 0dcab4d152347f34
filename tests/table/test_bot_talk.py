"""What the table hears from its bots, and when."""

import re
from collections import Counter
from itertools import pairwise

import pytest

from console import pace
from console.audio.speaker import estimate
from console.games import GAMES
from tests.console.party import Party

pytestmark = pytest.mark.slow

ROLES = ["villager", "villager", "mafia", "detective", "angel", "villager", "villager", "villager"]
BOT_SAYS = re.compile(r"Player [2-9] (says|answers|asks): ")


def at_the_talk(people, roles=ROLES, **settings):
    seats = {seat: "handset" if seat <= people else "bot" for seat in range(1, len(roles) + 1)}
    party = Party(**settings).deal(roles=roles, seats=seats, rules={"quiet_first_night": True})
    return party.until_cue("talk").take_over()


def table(game):
    """Seven seats, and one person."""
    cast = list(GAMES[game].set_up(7).cast)
    middle = {"middle": cast[7:]} if cast[7:] else {}
    return {"roles": cast[:7], "seats": ["touch", *["bot"] * 6], **middle}


def lines_in(party, seconds):
    start = len(party.said())
    return party.wait(seconds).said()[start:]


def sentences_of_bots(party):
    """Without who says them, and with each name, role and pair of cards blanked."""
    texts = party.sitting.room.texts
    roles = [texts(f"role.{role}.a") for role in party.match.setup.cast]
    blanks = re.compile(
        "|".join([r"Player \d", r"(one|two) (blue|red)\W+(and one red\W+)?", *roles])
    )
    reasons = [
        re.sub(r"\{\w+\}", "_", wording)
        for name in party.sitting.bot_lines
        if name.startswith("argument.")
        for wording in texts.each(f"say.{name}")
    ]
    for line in party.said():
        blanked = blanks.sub("_", BOT_SAYS.sub("", line))
        if BOT_SAYS.match(line) or blanked in reasons:
            yield from re.split(r"(?<=[.?]) ", blanked)


@pytest.mark.parametrize("game", GAMES)
def test_no_sentence_is_more_than_a_fifth_of_what_bots_say(game):
    """With a person who ends each talk at once, so that no silence helps."""
    said = Counter()
    for seed in range(1, 9):
        party = Party(seed=seed).deal(game, seed=seed, **table(game)).play_out()
        said.update(sentences_of_bots(party))
        if said.total() >= 50:
            break
    assert said.total() >= 50
    assert max(said.values()) <= said.total() / 5, said.most_common(3)


@pytest.mark.parametrize("game", GAMES)
def test_bots_fill_the_whole_of_the_longest_talk_with_a_lone_player(game):
    party = Party(talk_seconds=pace.LONGEST_TALK).deal(game, **table(game)).until_cue("talk")
    began = party.take_over().stage.now
    party.until_said("Time is up")
    rows = [row for row in party.rows if row["kind"] == "say" and row["t"] >= began]
    silences = [b["t"] - a["t"] - estimate(a["text"]) for a, b in pairwise(rows)]
    said = Counter(sentences_of_bots(party))
    assert party.stage.now - began > pace.LONGEST_TALK - 1
    assert max(silences) < 13
    assert max(said.values()) <= said.total() / 10, said.most_common(3)


def test_no_bot_asks_a_silenced_player_to_speak():
    party = Party().deal(
        roles=["villager", "kurt", "mafia", "villager", "villager", "villager"],
        seats=["handset", "handset", *["bot"] * 4],
        moves=[{"ask": "mafia", "pick": []}, {"ask": "kurt", "pick": [1]}, {"votes": {}}],
        rules={"quiet_first_night": True},
    )
    party.until_cue("talk").take_over().press(2)
    asked = [line[-9:] for line in lines_in(party, 80) if " asks: " in line]
    assert "Player 2?" in asked
    assert "Player 1?" not in asked


def test_a_tap_starts_the_silence_anew_and_no_remark_holds_up_the_vote():
    party = at_the_talk(people=1)
    for _ in range(8):
        assert not any(map(BOT_SAYS.match, lines_in(party.tap("more"), pace.LULL / 2)))
    began = party.until_said(": ").stage.now
    assert party.tap("done").until(lambda: party.phases()[-1][0] == "ballot").stage.now < began + 6


def test_where_two_may_be_arguing_a_bot_only_writes_until_one_of_them_is_ready():
    party = at_the_talk(people=2)
    written = set()
    party.watchers.append(lambda: written.add(party.scene.hint))
    assert lines_in(party, 70) == []
    assert len([line for line in written if BOT_SAYS.match(line)]) >= 2
    assert any(map(BOT_SAYS.match, lines_in(party.press(1), 2 * pace.LULL)))


def test_a_false_detective_is_contested_at_once():
    party = at_the_talk(people=1)
    party.tap("seat:1", "2", "seat:7").until_offered("done")
    assert any(line.startswith("Player 4 says: I am the Detective") for line in party.said())
    assert "Player 1" in party.said()[-1] or "Player 1" in party.said()[-2]


def test_a_silence_is_filled_alike_whoever_is_what():
    def heard(roles):
        party = Party().deal(
            roles=roles,
            seats={1: "handset"} | dict.fromkeys(range(2, 9), "bot"),
            players={seat: {"bot": "random"} for seat in range(2, 9)},  # which claim nothing
            rules={"quiet_first_night": True},
        )
        began = party.until_cue("talk").take_over().stage.now
        rows = [row for row in party.wait(60).rows if row["kind"] == "say" and row["t"] > began + 1]
        return [(round(row["t"] - began, 1), row["text"]) for row in rows]

    assert heard(ROLES) == heard(ROLES[::-1]) != []
