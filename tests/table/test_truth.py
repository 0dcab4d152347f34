"""Whatever the box says, shows, sends or tells afterwards is true.

Each text is traced back to the wording that it came from, and held against `oracle.py`.
"""

import re
from dataclasses import replace
from functools import cache
from itertools import product
from random import Random

import pytest

from console.games import GAMES
from console.history.recap import recap
from console.players import Player
from console.store import SavedGame
from console.words.texts import Texts
from engine.match import Match, shuffler
from engine.protocol import Manner
from engine.script import write_script
from tests.accidents.host import SIX, Host, picks, votes
from tests.console.party import Party
from tests.pads.table import PadParty
from tests.phones.table import PhoneParty
from tests.table.day_lines import NAMES, check_by_day, seats_in
from tests.table.oracle import Truth

pytestmark = pytest.mark.slow

SEATS = {"handset": Party, "touch": lambda **more: Party("touch", **more)}
SEATS |= {"pad": PadParty, "phone": PhoneParty}
SPECIAL = [
    "godfather",
    "angel",
    "bodyguard",
    "priest",
    "kurt",
    "detective",
    "sheriff",
    "witch",
    "hunter",
    "jester",
]


def died_of(cause):
    return lambda truth, night, seat: seat in night.harm[cause]


def lived(truth, night, seat):
    return seat in night.spared - night.dead


def stood(step):
    return lambda truth, night, *seats, who: night.stood(step, who, *seats)


def lapsed(truth, night, *seats):
    moves = [move for move in night.asked.values() if {*move.pick} == {*seats}]
    return bool(night.gone) and not (moves and all(night.stood(m.ask, (), *seats) for m in moves))


# What must hold of a night, for each wording that speaks of one.
OF_A_NIGHT = {
    **{cause: died_of(cause) for cause in ("killed", "widowed", "shot", "penalty", "poisoned")},
    "also_shot": died_of("shot"),
    "fell": lambda truth, night, seat: seat in night.dead,
    "saved": lived,
    "saved_in_vain": lambda truth, night, seat: seat in night.spared & night.dead,
    "nobody_died": lambda truth, night: not night.dead,
    "married": lambda truth, night, *seats: (
        night.picks["priest"] and {*seats} <= {*night.picks["priest"]}
    ),
    "muted": lambda truth, night, seat: seat in {*night.picks["kurt"]} - night.dead,
    "taken_along": lambda truth, night, seat: seat in truth.out,
    "took_nobody": lambda truth, night, *seats: {*seats} <= truth.held_fire,
    "turning.save": lived,
    "turning.hit": lambda truth, night, seat: seat in night.harm["shot"] and truth.is_mafia(seat),
    "turning.miss": lambda truth, night, seat: (
        seat in night.harm["shot"] and not truth.is_mafia(seat)
    ),
    "turning.fatal_wedding": lambda truth, night, seat: (
        seat in night.harm["widowed"] and truth.is_mafia(seat)
    ),
    **{
        f"choice.{step}": stood(step)
        for step in ("mafia", "angel", "bodyguard", "priest", "kurt", "detective", "sheriff")
    },
    "choice.cure": stood("witch"),
    "choice.poison": stood("witch"),
    "choice.lapsed": lapsed,
    "shown": lambda truth, night, seat: night.asked["mafia"].pick == (seat,),
    "voted_out": lambda truth, night, seat: seat in truth.voted_out,
}


@cache
def wordings(language, gentle, has_witch):
    """(name, pattern) for every wording of every line in `OF_A_NIGHT`."""
    texts = Texts(language, gentle=gentle).at_table(["witch"] * has_witch, {})
    found = []
    for name, section in product(OF_A_NIGHT, ("say.", "head.", "recap.", "recap.told.", "potion.")):
        for wording in texts.each(section + name) if section + name in texts else ():
            pattern = re.escape(wording).replace(r"\{role\}", "[^:]+")
            pattern = pattern.replace(r"\{name\}", r"(?P<seats>Zed.)")
            pattern = pattern.replace(r"\{names\}", r"(?P<seats>Zed.(?: \w+ Zed.)?)")
            pattern = pattern.replace(r"\{who\}", r"(?P<who>Zed[^(]*)")
            found.append((name, re.compile(pattern + ("$" if section == "head." else ""))))
    return found


def check(text, truth, nights, texts):
    """Returns the names of the wordings that it has. One of them must be true of a night."""
    names, holds = set(), False
    for name, pattern in wordings(texts.language, texts.gentle, "witch" in truth.roles):
        if found := pattern.match(text):
            names.add(name)
            parts = {part: seats_in(said) for part, said in found.groupdict().items()}
            seats = parts.pop("seats", ())
            holds |= any(OF_A_NIGHT[name](truth, night, *seats, **parts) for night in nights)
    assert holds or not names, f"untrue: {text}"
    return names


def check_the_story(saved, texts):
    truth = Truth(saved.journal, saved.roles, saved.rules)
    seen = set()
    for chapter in recap(saved, texts):
        if number := re.fullmatch(r"\w+ (\d+)", chapter.title):
            for line in chapter.lines:
                seen |= check(line.text, truth, [truth.nights[int(number[1]) - 1]], texts)
    return seen


def any_game(luck, players):
    """Any roles and rules. The picks fall on few seats, so that they meet."""
    game = GAMES["mafia"]
    cast = {"mafia": luck.randint(1, 2)} | dict.fromkeys(luck.sample(SPECIAL, players - 4), 1)
    cast["mason"] = luck.choice([0, 2])
    usual = game.set_up(players).rules
    rules = {rule: luck.random() < 0.5 for rule in usual if isinstance(usual[rule], bool)}
    match = Match(game.set_up(players, rules | {"cast": cast}), shuffler(luck))
    while ask := match.ask:
        few = [seat for seat in match.alive if match.roles[seat - 1] in ("sheriff", "mafia")][-1:]
        few = [seat for seat in dict.fromkeys([*few, *match.alive[:2]]) if seat in ask.options]
        if ask.who and luck.random() < 0.04:
            match.leave(luck.choice([*ask.who, *few]))
        elif ask.manner is Manner.BALLOT:
            target = luck.choice(ask.options)
            match.vote({seat: target for seat in ask.who[:3] if seat != target})
        else:
            passes = len(few) < ask.picks or luck.random() < 0.15
            match.pick([] if passes else luck.sample(few, ask.picks))
    return match


def test_the_story_of_any_game_is_true():
    seen = set()
    for seed in range(150):
        luck = Random(seed)
        match = any_game(luck, luck.randint(9, 14))
        setup = match.setup
        players = tuple(map(Player, NAMES[: setup.players]))
        saved = SavedGame(
            1, "mafia", 1, setup.rules, players, match.journal, {}, "", 1,
            setup.game.sides, "mafia", setup.cast,
        )  # fmt: skip
        seen |= check_the_story(saved, Texts(("en", "sv", "nb")[seed % 3], gentle=seed % 2 == 1))
    assert seen >= set(OF_A_NIGHT) - {"fell", "shown"}


def play_and_check(seat, language, seed):
    match = any_game(Random(f"{seat}{language}{seed}"), 10)
    script = write_script("mafia", match.setup.rules, NAMES[:10], match.journal)
    party = SEATS[seat](language=language, gentle=seed % 2 == 1, seed=seed).deal(**script)
    texts, seen, checked, at_night = party.box.texts, set(), {}, []

    def watch():
        phones = [phone.view for phone in getattr(party, "phones", {}).values()]
        said = next((row["text"] for row in party.rows[:-31:-1] if row["kind"] == "say"), "")
        shown = [said, *(getattr(party.scene, part, "") for part in ("headline", "reminder"))]
        shown += [view.get("note", "") for view in phones]
        for place, text in enumerate(shown):
            if text and checked.get(place) != text:
                checked[place] = text
                truth = Truth(party.match.journal, party.match.roles, party.match.setup.rules)
                if truth.nights and place > 1:  # phones choose ahead of the journal
                    at_night.append((text, len(truth.nights) - 1))
                    continue
                nights = [night for night in truth.nights if night.dawned][-1:] or truth.nights
                is_replay = party.box.store.waiting() is None
                names = check(text, truth, truth.nights if is_replay else nights, texts)
                if "muted" in names:
                    assert not truth.is_over and not {*seats_in(text)} & (truth.left | truth.out)
                seen.update(names)
                if place == 0 and not is_replay:
                    ballot = truth.ballots and truth.ballots[-1]
                    seen.update(check_by_day(text, truth, ballot, party.sitting.room.texts))

    party.watchers.append(watch)
    party.play_out()
    assert party.match.outcome and seen >= {"villains", "role_was"} and seen & set(OF_A_NIGHT)
    truth = Truth(party.match.journal, party.match.roles, party.match.setup.rules)
    for text, night in at_night:
        check(text, truth, [truth.nights[night]], texts)
    check_the_story(party.box.store.game(party.sitting.id), texts)
    return seen


@pytest.mark.parametrize(("seat", "language"), list(product(SEATS, ("en", "sv", "nb"))))
def test_any_game_is_told_truly_on_any_seat(seat, language):
    play_and_check(seat, language, seed=len(seat) + ord(language[0]))


def story_of(party, notes=True):
    saved = party.box.store.game(party.sitting.id)
    chapters = recap(saved if notes else replace(saved, notes={}), party.box.texts)
    return {chapter.title: [line.text for line in chapter.lines] for chapter in chapters}


@pytest.mark.parametrize("seat", SEATS)
@pytest.mark.parametrize("reveal", [True, False])
def test_one_who_is_saved_and_shot_is_not_called_saved(seat, reveal):
    roles = ["mafia", "angel", "sheriff", *["villager"] * 4]
    moves = picks(mafia=[5], angel=[5], sheriff=[5])
    party = SEATS[seat]().deal(
        roles=roles, names=NAMES[:7], moves=moves, rules={"reveal_roles": reveal}
    )
    truth = Truth(party.until_cue("talk").match.journal, roles, party.match.setup.rules)
    told = [check(text, truth, truth.nights, party.box.texts) for text in party.said()]
    assert list(filter(None, told))[:2] == [{"saved_in_vain"}, {"shot" if reveal else "fell"}]


TWO_MAFIA = ["mafia", "mafia", "angel", "villager", "villager"]


def test_only_the_mafia_who_locked_went_for_the_victim_and_a_silent_angel_ran_out_of_time():
    party = Host().deal(roles=[*TWO_MAFIA, "villager"], rules={"reveal_roles": False}).wait(1)
    party.leave(6).tap("resume").until_cue("dial", "mafia").take_over()  # so the Angel may be gone
    party.wait(1).lock(2, 4).play_out()
    assert story_of(party)["Night 1"][1:] == [
        "Player 2 (Mafia) went for Player 4.",
        "Player 3 (Angel) ran out of time.",
    ]
    assert "Player 2 (Mafia) went for Player 4." in party.said()
    assert story_of(party, notes=False)["Night 1"][1:] == [
        "Mafia: the choice fell on Player 4.",
        "No choice by Player 3 (Angel) took effect.",
    ]


def test_phones_tell_who_locked():
    party = PhoneParty().deal(roles=TWO_MAFIA, think=2)
    party.until_asked(1, "Who is your victim?").take_over()
    party.choose(1, 5).choose(2, 4).choose(3, "nobody").play_out()
    assert story_of(party)["Night 1"] == [
        "Player 2 (Mafia) went for Player 4.",
        "Player 3 (Angel) chose nobody.",
    ]


@pytest.mark.parametrize("seed", range(1, 5))
def test_a_claim_is_filed_under_its_turn_and_marked_if_it_is_a_lie(seed):
    bots = {seat: {"bot": "casual", "port": None} for seat in range(1, 7)}
    party = Party(seed=seed).deal("traitor", SIX, players=bots, seed=seed).play_out()
    pairs = Truth(party.match.journal, SIX, {}).pairs
    claims = 0
    for title, lines in story_of(party).items():
        for line in lines:
            if said := re.match(r"Player (\d) says: I (passed on|was given) (.*?)\.( .*)?$", line):
                giver, receiver, cards = pairs[int(title.split()[1].rstrip(":"))]
                assert int(said[1]) == (giver if said[2] == "passed on" else receiver)
                assert bool(said[4]) == (said[3] != party.box.texts.cards(cards))
                claims += 1
    assert claims


def test_a_leaver_changes_neither_who_did_not_vote_nor_who_is_asked():
    turn = picks(discard=["blue"], **{"pass": [3]}, play=["blue"])
    script = {"deck": "B" * 20, "first": 1, "rules": {"vote_every": 1}}
    ballot = votes((1, 4), (2, 4), (3, 4), (5, 4), (4, 1))
    host = Host().deal("traitor", SIX, moves=[*turn, ballot], **script)
    host.until_said("No vote from").leave(5).go_on()
    mark = host.said()
    host.until_said("are you the Head")
    assert "No vote from Player 6." in host.said_since(mark)
    assert host.leave(6).go_on().until_said("are you the Head").said()[-1].startswith("Player 4")
