"""The table of Mafia's roles: one more entry is one more role, and changes nothing else."""

import pickle
from dataclasses import replace
from random import Random

import pytest

from engine.bot import LEVELS
from engine.bot_game import BotGame
from engine.journal import Move
from engine.mafia import Mafia, effects
from engine.mafia.role import MafiaSide, Role
from engine.match import Match, shuffler
from engine.protocol import Ask, Kind, Manner, Refused, Unsupported
from engine.script import read_script, referee, write_script
from tests.engine.playing import events, told, vote_out
from tests.engine.trial_role import POISONER, mafia_with

BOSS = Role("boss", MafiaSide.MAFIA, wakes_with="mafia")
TWIN = Role("twin", MafiaSide.TOWN, most=2)
WIDER = mafia_with(POISONER, BOSS, TWIN)


def deal(roles, game=WIDER, **rules):
    roles = [role.replace("-", "villager") for role in roles.split()]
    return referee(read_script({"game": "mafia", "roles": roles, "rules": rules}, {"mafia": game}))


def night(match, **picks):
    """Plays to dawn, and returns the asks by name."""
    asks = {}
    while match.ask and match.ask.manner is Manner.EYES_CLOSED:
        asks[match.ask.name] = match.ask
        match.pick(picks.pop(match.ask.name, ()))
    assert not picks
    return asks


def bot_game(setup, level, seed):
    game = BotGame(setup, {"town": level, "mafia": level}, Random(seed))
    game.play()
    return game.match


@pytest.mark.parametrize("players", Mafia.sizes)
def test_new_roles_change_no_default_cast_and_no_saved_rules(players):
    usual = Mafia().set_up(players)
    for wider in (WIDER.set_up(players), WIDER.set_up(players, usual.rules)):
        assert list(wider.rules["cast"].items()) == list(usual.rules["cast"].items())
        assert wider.cast == usual.cast


def test_a_cast_of_six_numbers_still_counts_the_sheets_roles():
    cast = WIDER.set_up(9, {"cast": "2:1:0:0:1:1"}).cast
    assert cast == ("mafia", "mafia", "angel", "detective", "sheriff", *["villager"] * 4)


@pytest.mark.parametrize("level", LEVELS)
def test_a_role_that_is_not_dealt_changes_no_game(level):
    usual = bot_game(Mafia().set_up(10), level, 1)
    assert bot_game(WIDER.set_up(10), level, 1).journal == usual.journal


def test_a_new_role_is_counted_only_while_the_table_has_it():
    assert WIDER.set_up(9, {"cast": "mafia,poisoner"}).rules["cast"]["poisoner"] == 1
    assert "poisoner" not in WIDER.set_up(9, {"cast": {"mafia": 1, "poisoner": 0}}).rules["cast"]


@pytest.mark.parametrize(
    ("cast", "why"),
    [
        ("mafia,poisoner=2", "at most one poisoner, not 2"),
        ("mafia,twin=3", "at most 2 twin, not 3"),
        ("mafia=5,boss", "1 to 5 mafia, not 6"),
        ("mafia,wolf", "sheriff, godfather, poisoner, boss, twin, bodyguard"),
    ],
)
def test_a_cast_is_held_to_the_tables_limits(cast, why):
    with pytest.raises(Refused, match=why):
        WIDER.set_up(12, {"cast": cast})


def test_a_new_role_wakes_in_its_place_and_has_its_effect_once():
    match = deal("mafia angel poisoner kurt - - -")
    asks = night(match, angel=[5], poisoner=[5])
    assert list(asks) == ["mafia", "angel", "poisoner", "kurt"]
    assert asks["poisoner"].options == (1, 2, 4, 5, 6, 7)
    assert told(match) == [("drugged", 5), ("discussion",)]
    match.vote({})
    assert night(match)["poisoner"].who == ()


@pytest.mark.parametrize("level", LEVELS)
def test_every_level_of_bot_plays_a_new_role_in_games_that_replay(level):
    setup = WIDER.set_up(10, {"cast": "mafia,boss,detective,poisoner,twin=2"})
    setup = pickle.loads(pickle.dumps(setup))  # as the simulator hands it to another core
    poisoned = 0
    for seed in range(20):
        match = bot_game(setup, level, seed)
        poisoned += sum(event.name == "drugged" for event in match.events)
        assert Match.replay(setup, match.journal, shuffler(Random(0))).outcome == match.outcome
        script = write_script("mafia", setup.rules, [], match.journal)
        assert referee(read_script(script, {"mafia": WIDER})).outcome == match.outcome
    assert poisoned > 0


def aim_at_the_first(bot, ask):
    return ask.options[:1]


def aim_at_the_last(bot, ask):
    return ask.options[-1:]


@pytest.mark.parametrize(("level", "place"), [("casual", 0), ("sharp", -1)])
def test_a_bot_aims_as_the_table_says_and_not_as_another_role(level, place):
    power = replace(POISONER.power, casual_aim=aim_at_the_first, sharp_aim=aim_at_the_last)
    setup = mafia_with(replace(POISONER, power=power)).set_up(9, {"cast": "mafia,poisoner"})
    for seed in range(5):
        moves = [entry for entry in bot_game(setup, level, seed).journal if isinstance(entry, Move)]
        move = next(move for move in moves if move.ask == "poisoner")
        assert move.pick == (move.options[place],)


@pytest.mark.parametrize("level", ["casual", "sharp"])
def test_a_bot_does_not_guess_at_an_ask_that_the_table_lacks(level):
    bot = Mafia().bot(level, 1, Mafia().set_up(9), Random(1))
    with pytest.raises(Unsupported, match="poisoner"):
        bot.choose(Ask("poisoner", Manner.EYES_CLOSED, (1,), (2, 3)))


def test_another_role_on_the_mafias_side_wakes_kills_and_counts_with_them():
    match = deal("mafia boss - - - - -")
    ask = night(match, mafia=[3])["mafia"]
    assert (ask.who, ask.options) == ((1, 2), (3, 4, 5, 6, 7))
    vote_out(match, 1)
    assert night(match, mafia=[4])["mafia"].who == (2,)
    vote_out(match, 5)
    night(match, mafia=[6])
    assert match.outcome == ("mafia", "outnumbered")


def test_the_sheriff_hits_a_side_and_not_a_role():
    match = deal("boss sheriff - - -")
    night(match, sheriff=[1])
    assert match.alive == (2, 3, 4, 5)
    assert [event.name for event in events(match, Kind.TURNING)] == ["hit"]
    assert match.outcome == ("town", "no_mafia")


@pytest.mark.parametrize("level", ["casual", "sharp"])
def test_a_detective_bot_knows_the_mafias_side_in_any_role(level):
    match = deal("mafia boss detective - - - - -")
    night(match, detective=[2])
    bot = WIDER.bot(level, 3, match.setup, Random(1))
    for event in match.events:
        if event.reaches(3):
            bot.see(event)
    assert bot.choose(match.ask) == (2,)
    assert bot.untold(mafia=True) == [2]


@pytest.mark.parametrize(
    ("build", "why"),
    [
        (lambda: mafia_with(TWIN, TWIN), "same name"),
        (lambda: mafia_with(replace(BOSS, wakes_with="villager")), "never wakes"),
        (lambda: replace(POISONER, wakes_with="mafia"), "not both"),
        (
            lambda: replace(POISONER, power=replace(POISONER.power, may_pick_mates=False)),
            "no mates",
        ),
    ],
)
def test_a_table_that_makes_no_sense_is_refused(build, why):
    with pytest.raises(Unsupported, match=why):
        build()


def test_a_second_wedding_is_refused_and_not_dropped():
    power = replace(POISONER.power, effect=effects.marry, picks=2)
    match = deal("mafia poisoner priest - - -", mafia_with(replace(POISONER, power=power)))
    with pytest.raises(Unsupported, match="one wedding"):
        night(match, poisoner=[1, 4], priest=[5, 6])
