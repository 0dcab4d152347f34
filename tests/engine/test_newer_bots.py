"""Whole bot games of Voyage and Midnight, and the advice of every game's bots."""

import json
from random import Random

import pytest

from console.main import main
from engine.advice import advice
from engine.bot_game import BotGame
from engine.journal import from_json, to_json
from engine.mafia import Mafia
from engine.match import Match
from engine.midnight import Midnight
from engine.protocol import Kind
from engine.script import read_script, referee, result, write_script
from engine.tally import play_games, sides_of
from engine.traitor import Traitor
from engine.views import Record
from engine.voyage import Voyage
from engine.voyage.logbook import Proposal
from engine.voyage.seer_odds import seer_odds
from tests.engine.chaos import any_setup

pytestmark = pytest.mark.slow

GAMES = {game.name: game for game in (Traitor(), Mafia(), Voyage(), Midnight())}
NEWER = [(name, players) for name in ("voyage", "midnight") for players in GAMES[name].sizes]


@pytest.mark.parametrize(("name", "players"), NEWER)
def test_bots_finish_any_cast_and_say_only_what_a_person_can(name, players):
    game = GAMES[name]
    luck = Random(players)
    named = [game.set_up(players, rules) for rules in game.setups(players).values()]
    for setup in [*named, *(any_setup(game, players, luck) for _ in range(3))]:
        levels = {side: luck.choice(["random", "casual", "sharp"]) for side in game.sides.values()}
        played = BotGame(setup, levels, luck)
        played.play()
        match = played.match
        record = Record(setup)
        for event in match.events:
            assert event.kind is not Kind.CLAIM or event in game.claims(record, event.seats[0])
            record.see(event)
        stored = [from_json(to_json(entry)) for entry in match.journal]
        assert Match.replay(setup, stored, chance=None).outcome == match.outcome
        script = json.loads(json.dumps(write_script(name, setup.rules, [], match.journal)))
        assert result(referee(read_script(script, GAMES))) == result(match)


@pytest.mark.parametrize(("name", "games"), [("voyage", 60), ("midnight", 200)])
def test_each_side_gains_by_being_sharp(name, games):
    setup = GAMES[name].set_up(5)
    casual = dict.fromkeys(sides_of(setup.game), "casual")
    usual = play_games(setup, casual, 1, range(games))
    for side in casual:
        sharp = play_games(setup, casual | {side: "sharp"}, 1, range(games))
        assert sharp.share(side) > usual.share(side) + 0.05


def test_a_waking_card_is_one_night_step():
    setup = GAMES["midnight"].set_up(5, {"cast": "werewolf,servant,mason=2,seer,hunter"})
    tally = play_games(setup, {"village": "random", "wolves": "random"}, 1, range(5))
    assert tally.mean("night_steps") == 4


@pytest.mark.parametrize("level", ["casual", "sharp"])
@pytest.mark.parametrize("name", GAMES)
def test_advice_alone_plays_a_game_to_its_end(name, level):
    setup = GAMES[name].set_up(6)
    dealt = BotGame(setup, dict.fromkeys(sides_of(setup.game), level), Random(2)).match
    script = write_script(name, setup.rules, [], dealt.journal)
    while (match := referee(read_script(script, GAMES))).ask:
        script["moves"].append(json.loads(json.dumps(advice(match, match.ask, level, 0))))
        assert len(script["moves"]) < 300
    assert match.outcome and script["moves"]


def test_the_referee_advises_only_an_unfinished_game(tmp_path, capsys):
    script = {"game": "mafia", "roles": ["mafia", "villager", "villager", "villager"]}
    file = tmp_path / "games.jsonl"
    file.write_text(json.dumps(script) + "\n" + json.dumps(script | {"moves": [{"leave": 1}]}))
    assert main(["referee", "--advise", "sharp", str(file)]) == 0
    unfinished, finished = map(json.loads, capsys.readouterr().out.splitlines())
    assert unfinished["advice"] in [{"ask": "mafia", "pick": [seat]} for seat in (2, 3, 4)]
    assert "advice" not in finished


@pytest.mark.parametrize("has_lookout", [False, True])
@pytest.mark.parametrize("seer", [1, 2, 3])
def test_one_who_always_votes_right_is_taken_for_the_seer(seer, has_lookout):
    setup = GAMES["voyage"].set_up(5, {"cast": "seer,lookout" if has_lookout else "seer"})
    everybody = frozenset(setup.seats)
    proposals = [
        Proposal(1, 4, frozenset({4, 5}), everybody - {seer}, False, 0),
        Proposal(2, 5, frozenset({5, seer, 4}), everybody - {seer}, False, 0),
        Proposal(3, 4, frozenset({4, seer}), everybody - {seer}, False, 0),
    ]
    odds = seer_odds(setup, {4: "mutineer", 5: "mutineer"}, proposals)
    assert odds.pop(seer) > max(odds.values()) + 0.5
