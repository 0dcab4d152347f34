"""What bots argue is true, they contest what they know to be false, and they throw no game."""

from functools import cache
from itertools import combinations
from random import Random

import pytest

from console.words.languages import BUILT_IN
from console.words.texts import Texts
from engine.bot import claim
from engine.bot_game import BotGame
from engine.debate import Debate
from engine.mafia import Mafia
from engine.midnight import Midnight
from engine.protocol import Kind
from engine.tally import sides_of
from engine.traitor import Traitor
from engine.views import Record
from engine.voyage import Voyage
from tests.engine.facts import Facts
from tests.engine.playing import mafia, night, traitor, turn
from tests.engine.test_bots import THINKING, seated

TABLES = {
    "mafia": (Mafia(), 9),
    "traitor": (Traitor(), 6),
    "voyage": (Voyage(), 6),
    "midnight": (Midnight(), 7),
}


def bot_game(name, level, seed):
    game, players = TABLES[name]
    return BotGame(game.set_up(players), dict.fromkeys(sides_of(game), level), Random(seed))


@cache
def remarks_in(name):
    """Each with the public events so far. People who claim at random stir the talk up."""
    made = []
    for seed in range(12 if name == "midnight" else 4):
        game, luck = bot_game(name, "casual", seed), Random(seed)
        match, setup = game.match, game.match.setup
        while match.ask:
            seat = luck.choice(match.alive)
            if luck.random() < 0.3 and (claims := setup.game.claims(match.record(), seat)):
                match.claim(luck.choice(claims))
            game.step()
        narrator = setup.game.narrator()
        debate, record = Debate(narrator.evidence), Record(setup)
        for event in narrator.story(match.events, setup.rules).values():
            record.see(event)
            remarks = []
            if event.kind is Kind.CLAIM:
                remarks = debate.after(event, record, record.alive)
            elif event.kind is Kind.TALK and event.seats:
                remarks = [debate.speech(event, record)]
                for _ in range(12 * (len(event.seats) > 1)):
                    remarks += debate.in_a_huddle(record, event.seats)
            if event.kind in (Kind.TALK, Kind.CLAIM) and any(
                e.kind == "talk" for e in record.events
            ):
                remarks += debate.into_a_silence(record, record.alive, [])
            made += [(remark, Facts(setup, record.events)) for remark in remarks]
    return made


@pytest.mark.parametrize("name", TABLES)
def test_every_point_is_true_of_the_public_record(name):
    points = [(one.speaker, one.point, facts) for one, facts in remarks_in(name) if one.point]
    assert len({point.name for _, point, _ in points}) >= 10
    assert [point for speaker, point, facts in points if not facts.bear_out(point, speaker)] == []


@pytest.mark.parametrize("language", BUILT_IN)
@pytest.mark.parametrize("name", TABLES)
def test_every_point_has_words_and_no_bot_speaks_of_itself_by_name(name, language):
    texts = Texts(language).in_game(name)
    for remark, _ in remarks_in(name):
        if point := remark.point:
            for wording in texts.each(f"say.argument.{point.name}"):
                said = wording.format(name=f"<{point.about}>", other=f"<{point.other}>", role="")
                assert f"<{remark.speaker}>" not in said, point
                assert "<0>" not in said, point


@pytest.mark.parametrize("level", THINKING)
@pytest.mark.parametrize(
    ("false", "holder", "answer"),
    [
        (claim("found_mafia", 1, 8), 3, claim("am", 3, roles=("detective",))),
        (claim("am", 1, roles=("angel",)), 4, claim("am", 4, roles=("angel",))),
    ],
)
def test_a_bot_always_contests_a_claim_to_its_role_and_only_once(level, false, holder, answer):
    match = night(mafia("MMDAvvvv"))
    assert seated(level, holder, match).contest() is None
    match.claim(false)
    assert {seated(level, holder, match, seed).contest() for seed in range(20)} == {answer}
    match.claim(answer)
    assert [seated(level, seat, match).contest() for seat in range(3, 9)] == [None] * 6


@pytest.mark.parametrize("level", THINKING)
def test_a_mafia_may_contest_too_so_a_contest_proves_nothing(level):
    match = night(mafia("MMDAvvvv"))
    match.claim(claim("found_mafia", 3, 1))
    bots = [seated(level, 1, match, seed) for seed in range(20)]
    answers = [bot.contest() for bot in bots]
    assert claim("found_mafia", 1, 3) in answers
    assert [bot.contest() for bot in bots] == answers


@pytest.mark.parametrize("level", THINKING)
def test_a_giver_contests_a_false_story_of_its_cards(level):
    match = traitor("lHll", "BRR" + "B" * 20)
    turn(match, discard="red", to=2, play="red")
    match.claim(claim("given", 2, 1, cards=("red", "red")))
    assert seated(level, 1, match).contest() == claim("passed", 1, 2, cards=("blue", "red"))


def test_a_bot_that_has_told_its_story_objects_to_a_rival():
    setup = Midnight().set_up(7)
    rival = claim("saw_no_wolf", 2, 3)
    record = Record(setup, [claim("wolf_in_middle", 1), rival])
    (remark,) = Debate(setup.game.narrator().evidence).after(rival, record, bots=[1, 3])
    assert (remark.opening, remark.speaker, remark.point.name) == ("objection", 1, "claims_my_role")


def votes(level, seat, match):
    return {seated(level, seat, match, seed).choose(match.ask) for seed in range(60)}


@pytest.mark.parametrize("level", THINKING)
@pytest.mark.parametrize(("seat", "rival"), [(1, 5), (5, 1), (1, 2), (3, 6)])
def test_a_bot_votes_in_its_own_runoff_also_against_a_mate_or_one_that_it_cleared(
    level, seat, rival
):
    match = night(mafia("MMDvvvvv"), detective=6)
    while match.ask.round != "runoff":
        match.vote({7: seat, 8: rival})
    assert votes(level, seat, match) == {(rival,)}


@pytest.mark.parametrize("level", THINKING)
def test_in_a_runoff_between_traitors_both_save_the_head(level):
    match = traitor("lHllTl", "B" * 30, vote_every=1)
    turn(match, discard="blue", to=3, play="blue")
    match.vote({1: 2, 3: 5})
    assert [votes(level, seat, match) for seat in (2, 5)] == [{(5,)}, {()}]


def fatal_in_mafia(bot, ask, match):
    """To sit out a deciding ballot, or to vote for a Jester that it has seen."""
    jesters = [(seat,) for seat, role in bot.seen.items() if role == "jester"]
    if ask.round and jesters:
        return jesters
    return [()] if ask.round == "deciding" and not bot.is_jester else []


def fatal_in_traitor(bot, ask, match):
    played, goals = match.record().played, match.setup.goals
    if ask.round == "deciding":
        return [()]
    if all(played[card] < goals[card] - 1 for card in goals) or len(set(bot.hand)) < 2:
        return []
    ours, theirs = ("red", "blue") if bot.villain else ("blue", "red")
    if ask.name == "pass" and bot.villain and set(bot.team) & set(ask.options):
        return [(seat,) for seat in ask.options if seat not in bot.team]
    return {"discard": [(ours,)], "play": [(theirs,)]}.get(ask.name, [])


def fatal_in_voyage(bot, ask, match):
    record, setup = match.record(), match.setup
    sailed, wrecked = record.played["blue"], record.played["red"]
    needed = 2 if sailed + wrecked == 3 and setup.players >= 7 else 1
    knows = bot.villain or bot.role == "seer"

    def wrecks(team):
        return sum(setup.is_villain(match.roles[seat - 1]) for seat in team) >= needed

    def loses(team):
        return sailed == 2 and not wrecks(team) if bot.villain else wrecked == 2 and wrecks(team)

    team = record.offices.get("team", ())
    if ask.name == "team" and knows:
        return list(filter(loses, combinations(setup.seats, ask.picks)))
    if ask.name == "approve" and not bot.villain and record.played["refusals"] == 4:
        return [("red",)]
    if ask.name == "approve" and bot.villain and wrecked == 2 and wrecks(team):
        return [("red",)]
    if ask.name == "approve" and knows and loses(team):
        return [("blue",)]
    decides = sailed == 2 or (wrecked == 2 and wrecks(team))
    return [("blue",)] if ask.name == "deed" and bot.villain and decides else []


def fatal_in_midnight(bot, ask, match):
    """While no card is said to have moved, to vote against what it saw in the night."""
    if not ask.round or bot.swaps() or bot.card != bot.role:
        return []
    wolves = bot.dealt_as("werewolf")
    if bot.role == "seer" and wolves:
        return [(), *((seat,) for seat in ask.options if seat not in wolves)]
    friends = wolves if bot.villain else [seat for seat in ask.options if seat in bot.dealt]
    return [(seat,) for seat in friends if seat != bot.seat]


@pytest.mark.parametrize(
    ("name", "players", "rules", "fatal"),
    [
        ("mafia", 7, {"cast": "mafia,detective,jester"}, fatal_in_mafia),
        ("traitor", 6, {}, fatal_in_traitor),
        ("voyage", 7, {}, fatal_in_voyage),
        ("midnight", 4, {}, fatal_in_midnight),
    ],
)
def test_no_casual_bot_makes_a_move_that_it_knows_to_lose(name, players, rules, fatal):
    setup = TABLES[name][0].set_up(players, rules)
    chances = 0
    for seed in range(200 if name == "midnight" else 40):
        game = BotGame(setup, dict.fromkeys(sides_of(setup.game), "casual"), Random(seed))
        while ask := game.match.ask:
            game.catch_up()
            for seat in ask.who:
                if moves := fatal(bot := game.bots[seat], ask, game.match):
                    assert not {bot.choose(ask.put_to(seat)) for _ in range(20)} & set(moves), ask
                    chances += 1
            game.step()
    assert chances > 20
