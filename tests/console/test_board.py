"""The evidence on the screen of a talk, and each seat's sign."""

from itertools import combinations

import pygame
import pytest

from console.games import GAMES
from console.players import Player, clean_name
from console.room.evidence import board
from console.scenes import Picture, Play
from console.screen import sprites
from console.screen.painter import lay_out
from console.stage import Typed
from console.words.signs import INK_OF, emblem_of, letter_of
from console.words.texts import Texts
from console.words.wording import Wording
from engine.bot import claim
from engine.protocol import EVERYONE, Event, Kind
from engine.views import Record
from tests.console.party import FIVE, Party

MOST = max(game.sizes[-1] for game in GAMES.values())


def board_after(*events):
    setup = GAMES["mafia"].set_up(7)
    words = Wording(Texts("en"), "mafia", [Player(name) for name in "ABCDEFG"])
    return board(Record(setup, events), words)


def claimed(shown):
    return [line.label[2:] for line in shown.claims]


def test_the_cast_loses_a_role_only_once_it_has_been_shown():
    def cast(*events):
        return {role.label: role.value for role in board_after(*events).cast}

    out = Event(Kind.OUT, "killed", EVERYONE, (2,))
    assert cast(out) == cast() | {"Unknown": "−1"}
    assert cast().keys() - cast(out._replace(roles=("angel",))).keys() == {"Angel"}


def test_voters_stand_on_the_board_only_after_an_open_ballot():
    count = Event(Kind.COUNT, "first", EVERYONE, tally=((3, 2),))
    (secret,) = board_after(count).votes
    (open_,) = board_after(count._replace(votes=((1, 3), (5, 3)))).votes
    assert (secret.votes, secret.voters) == (2, "")
    assert open_.voters == letter_of(1) + letter_of(5)


def test_claims_come_before_suspicions_of_which_only_the_latest_stands():
    said = [
        claim("found_mafia", 1, 2),
        claim("suspect", 2, 1),
        claim("am", 3, roles=("angel",)),
        claim("suspect", 2, 3),
        claim("found_mafia", 1, 2),
    ]
    assert claimed(board_after(*said)) == [
        "A, Detective: B is Mafia",
        "C: I am the Angel",
        "B suspects C",
    ]


def test_people_put_a_claim_on_record_at_a_table_without_bots():
    party = Party().deal().until_cue("talk").take_over()
    speaker, accused = party.sitting.room.alive[:2]
    party.tap(f"seat:{speaker}", "0", f"seat:{accused}").until_offered("board")
    wanted = f"Player {speaker} suspects Player {accused}"
    assert wanted in claimed(party.scene.board)
    assert wanted in [line.label[2:] for line in party.tap("board").scene.items]


def test_the_track_says_who_passed_each_card_to_whom():
    party = Party().deal("traitor", FIVE).until_cue("draw").until_cue("draw")
    cards = [event for event in party.sitting.room.record.events if event.kind is Kind.CARD]
    assert party.scene.board.plays == tuple(Play(card.cards[0], card.seats) for card in cards)
    pieces = lay_out(Picture(party.scene), (800, 480)).pieces
    track = [piece for piece in pieces if pygame.Rect(120, 60, 560, 240).contains(piece.rect)]
    hands = [piece for piece in track if piece.sprite.ink in INK_OF.values()]
    assert len(hands) == 2 * len(cards) == 4


def test_bots_are_marked_and_every_seat_has_its_sign():
    party = Party().deal(seats={2: "bot", 5: "bot"}).until_cue("talk")
    chips = party.scene.chips
    assert [seat for seat, chip in enumerate(chips, start=1) if chip.is_bot] == [2, 5]
    assert len({chip.sign for chip in chips}) == len(chips)


def test_no_two_signs_have_a_like_shape_and_none_is_like_blue_or_red():
    names = [*map(emblem_of, range(1, MOST + 1)), "blue", "red"]
    drawn = {name: sprites.emblem(name, 24, (255, 255, 255)).surface for name in names}
    masks = {name: pygame.mask.from_surface(surface) for name, surface in drawn.items()}
    assert len(masks) == MOST + 2
    for one, other in combinations(masks, 2):
        shared = masks[one].overlap_area(masks[other], (0, 0))
        assert shared / (masks[one].count() + masks[other].count() - shared) < 0.8, (one, other)


@pytest.mark.parametrize("seat", [1, MOST])
def test_no_name_can_hold_a_sign(seat):
    assert clean_name(f"{letter_of(seat)}Åsa") == "Åsa"


def test_the_log_has_each_name_behind_its_sign():
    party = Party().deal().until_cue("talk").take_over()
    (out, *_) = set(party.sitting.room.setup.seats) - set(party.sitting.room.alive)
    lines = [line.label for line in party.tap("record").scene.items]
    assert [line for line in lines if f"{letter_of(out)}\u00a0Player {out}" in line]


def test_a_phone_has_its_seats_sign_except_at_night():
    party = Party().deal(seats="phone").until_cue("talk").wait(1)
    for seat, chip in enumerate(party.scene.chips, start=1):
        views = [message for _, message in party.got[seat] if "sign" in message]
        assert views[-1]["sign"]["emblem"] == chip.sign
        assert {view["sign"] for view in views if view["night"]} == {None}


def test_a_sign_follows_its_guest_to_another_seat_into_the_story_and_past_a_cleared_table():
    def signs():
        return {chip.name: chip.sign for chip in party.scene.chips}

    def seat(names):
        for number, name in enumerate(names, start=1):
            party.tap("add_player", f"seat:{number}").stage.inbox.append(Typed(name))
            party.wait(0.1).tap("finish")

    party = Party("touch").send_in_stand_ins().open().tap("game:midnight")
    seat(["Ada", "Bo", "Cy"])
    own = signs()
    party.tap("turn", "seat:1", "move:+", "finish")
    assert list(signs()) != list(own)
    assert signs() == own
    party.tap("next", "start", "deal").until_offered("rematch")
    assert signs() == own
    assert any(f"{letter_of(1)}\u00a0Ada" in item.label for item in party.tap("recap").scene.items)
    party.tap("close", "scores")
    assert {item.label[3:]: item.emblem for item in party.scene.items} == own
    party.tap("close", "change_table", "clear", "yes")
    seat(["Cy", "Bo", "Ada"])
    assert signs() == own


def test_the_team_is_lit_while_the_table_talks_and_votes_on_it():
    party = Party().deal("voyage", list(GAMES["voyage"].set_up(5).cast))
    for gesture in ("yes_or_no", "talk"):
        chips = party.until_cue(gesture).scene.chips
        lit = [seat for seat, chip in enumerate(chips, start=1) if chip.look == "lit"]
        assert tuple(lit) == party.match.record().offices["team"]
