"""The drama of a game, and the arc of an evening."""

from collections import Counter
from dataclasses import replace
from random import Random

import pytest

from console.games import GAMES
from console.history.drama import drama_of
from console.history.recap import recap
from console.history.standings import best_moments, standings
from console.history.tale import tale
from console.lobby.history import history, scoreboard, tell_recap
from console.menus.story import story_pages
from console.players import Player
from console.store import open_store
from console.store.evenings import Moment
from console.words.texts import Texts
from engine.bot_game import BotGame
from engine.judge import race
from engine.match import Match
from engine.script import read_script
from tests.console.gallery import EVERYDAY
from tests.console.party import FIVE, Party
from tests.store.playing import people

FOUND_OUT = ["mafia", "detective", "villager", "villager", "villager", "villager"]


def keep(store, match, players=None):
    players = players or people(EVERYDAY[: match.setup.players])
    id = store.begin(match.setup, players, match.journal, 1)
    store.finish(id)
    return store.game(id)


def by_bots(store, name, players, seed):
    game = GAMES[name]
    played = BotGame(
        game.set_up(players), dict.fromkeys(game.sides.values(), "casual"), Random(seed)
    )
    played.play()
    return keep(store, played.match)


def found_out(store, players=None):
    """Björn, the Detective, finds Åsa and puts her out with the only vote."""
    script = read_script({"game": "mafia", "roles": FOUND_OUT}, GAMES)
    match = Match(script.setup, script.chance())
    match.pick([6])
    match.pick([1])
    while match.ask:
        match.vote({2: 1})
    return keep(store, match, players)


def pages(party):
    seen = [party.scene]
    while party.scene.footer[-1].action == "next":
        seen.append(party.tap("next").scene)
    return seen


@pytest.fixture
def store():
    return open_store(None, threaded=False)


def test_the_turning_points_are_what_changed_the_odds(store):
    _, story = tale(found_out(store), Texts("en"))
    assert [line.text for line in story.lines if line.turning] == [
        "Night 1: Björn (Detective) investigated Åsa. Åsa was Mafia.",
        "Day 1: Björn put Åsa out, with a single vote. Åsa was Mafia.",
    ]


def test_a_race_is_even_between_equals_and_over_at_the_goal():
    assert race(0.5, 3, 3) == pytest.approx(0.5)
    assert race(0.6, 2, 1) == pytest.approx(0.36)
    assert (race(0.1, 0, 2), race(0.9, 2, 0)) == (1, 0)


@pytest.mark.parametrize("name", GAMES)
def test_any_game_is_told_in_four_pages_and_every_move_is_a_tap_away(name):
    party = Party()
    sizes = GAMES[name].sizes
    for seed, players in enumerate((sizes[0], 7, sizes[-1])):
        saved = by_bots(party.box.store, name, players, seed)
        party.box.start(tell_recap(party.box, saved.id))
        short = pages(party.wait(0.1))
        assert 2 <= len(short) <= 4
        assert any(item.lit for page in short for item in page.items)
        assert len(pages(party.tap("every_move"))) > len(short)


def test_a_game_whose_rules_have_changed_is_still_told_and_scored(store):
    saved = replace(found_out(store), version=0)
    assert "put Åsa out" in str(tale(saved, Texts("en")))
    assert Counter(score.points for score in standings([saved])) == {3: 5, 0: 1}
    assert any(drama_of(saved).weights)


def test_a_replay_says_no_line_twice():
    deck = ["red", "blue", "red"] * 3 + ["blue"] * 12
    party = Party(seed=3).deal("traitor", FIVE, seats="bot", rules={"deck": Counter(deck)})
    said = party.play_out().said()
    replayed = said[said.index("This is what really happened.") :]
    assert len(replayed) > 3
    assert len(set(replayed)) == len(replayed)
    assert sum("threw away" in line for line in replayed) <= 1


def test_good_play_parts_the_winners(store):
    scores = standings([found_out(store)])
    assert [(one.name, one.points) for one in (scores[0], scores[1], scores[-1])] == [
        ("Björn", 5),  # the win, the look and the vote
        ("Göran", 3),
        ("Åsa", 0),
    ]


def test_the_best_moments_come_from_different_games(store):
    games = [by_bots(store, name, 7, 1) for name in ("mafia", "traitor", "mafia")]
    moments = [line.text.partition(".")[0] for line in best_moments(games, Texts("en"))]
    assert moments == ["Game 1, Mafia", "Game 2, Traitor", "Game 3, Mafia"]


@pytest.mark.parametrize("is_crowned", [False, True])
def test_an_evening_closes_with_its_champion_once(is_crowned):
    party = Party()
    found_out(party.box.store)
    found_out(party.box.store)
    if is_crowned:
        party.box.start(scoreboard(party.box, 1))
        party.wait(0.1).tap("crown").until_said("champion is").tap("finish")
    party.open().tap("power", "yes").play_out()
    assert sum("champion is Björn, with 10\xa0points" in line for line in party.said()) == 1
    assert any("single vote" in line for line in party.said())


def test_a_game_alone_is_no_part_of_a_tables_evening():
    party = Party()
    unnamed = [Player() for _ in FOUND_OUT]
    bots = [Player("Fox", bot="casual") for _ in FOUND_OUT[2:]]
    for players in (unnamed, unnamed, *[[Player("Owl", bot="casual"), Player("Ada"), *bots]] * 3):
        found_out(party.box.store, players)
    party.box.start(scoreboard(party.box, 1))
    assert [line.label for line in party.wait(0.1).scene.items if "Ada" in line.label] == []
    said = " ".join(party.open().tap("power", "yes").play_out().said())
    assert "champion is Player 2" in said and "Game 3" not in said


def test_going_home_is_no_best_moment(store):
    script = read_script({"game": "mafia", "roles": FOUND_OUT}, GAMES)
    match = Match(script.setup, script.chance())
    match.leave(1)
    assert best_moments([keep(store, match)], Texts("en")) == []


def test_a_table_that_gives_up_may_see_who_was_who():
    party = Party().deal("mafia", FOUND_OUT, names=EVERYDAY[:6], seats="touch")
    party.until_cue("next").take_over()
    party.tap("pause").until_offered("end_game").tap("end_game", "who_was_who", "no")
    assert party.box.store.waiting()
    party.tap("end_game", "who_was_who", "yes")
    assert [item.label for item in party.scene.items][:2] == ["Mafia: Åsa", "Detective: Björn"]
    assert party.tap("finish").box.finished
    party.open().tap("history", "unfinished", "game:0", "resume", "resume")
    assert "Every role in this game has been shown." in party.wait(20).said()


def test_the_openings_go_round_though_the_box_restarts(store, tmp_path):
    openings = []
    for _ in range(6):
        party = Party(store=store, seed=None, box={"data": tmp_path}).deal()
        openings.append(party.until(party.said).said()[0])
    assert len(set(openings[:3])) == 3
    assert openings[3:] == openings[:3]


def test_a_date_that_the_box_did_not_know_is_not_shown():
    class NeverSet:
        def now(self):
            return Moment("boot", 0, 0, date_is_sure=False)

    party = Party(store=open_store(None, threaded=False, clock=NeverSet()))
    found_out(party.box.store)
    party.box.start(history(party.box))
    assert party.wait(0.1).scene.items[0].label == "No. 1 · Mafia for 6"


def test_two_games_keep_apart_their_roles_of_one_name(store):
    games = [by_bots(store, name, 7, 0) for name in ("voyage", "midnight")]
    for saved in games:
        seer = saved.players[saved.roles.index("seer")].name
        record = next(one for one in store.records() if one.name == seer)
        assert record.by_game[saved.game]["seer"][1] == 1
        assert [len(roles) for roles in record.by_game.values()] == [1, 1]


def test_a_voyage_is_told_leg_by_leg(store):
    saved = by_bots(store, "voyage", 10, 3)
    legs = [line.text[:5] for line in tale(saved, Texts("en"))[1].lines if "on watch" in line.text]
    sailed = [event for event in saved.events if event.name in ("sailed", "wrecked")]
    assert legs == [f"Leg {event.number}" for event in sailed]


def test_no_page_of_the_log_says_only_that_nobody_died(store):
    script = read_script({"game": "mafia", "roles": FOUND_OUT}, GAMES)
    match = Match(script.setup, script.chance())
    match.pick([])
    match.pick([1])
    while match.ask:
        match.vote({2: 1})
    log = story_pages(Party().box, recap(keep(store, match), Texts("en")), "")
    (page,) = (one for one in log if any("Nobody died" in item.label for item in one.items))
    assert len(page.items) > 1
