"""Every scene, in every language and size, with the longest names at the largest table."""

from dataclasses import replace
from itertools import combinations, product

import pygame
import pytest

import assets
from console.games import GAMES
from console.gestures.look import with_sightings
from console.scenes import (
    AnyRing,
    Arrow,
    Button,
    Card,
    Chip,
    Dark,
    Lobby,
    Picture,
    Ring,
    SecretRing,
    Track,
    actions,
    for_eyes,
)
from console.screen import ballast, palette
from console.screen.fonts import file_for, main_file
from console.screen.painter import Painter, lay_out
from console.screen.seats import sides
from console.screen.text import DRAWN, block
from console.words.texts import Texts, languages
from engine.protocol import Event, Kind
from tests.console.gallery import EVERYDAY, MAFIA, deal, pictures
from tests.console.party import Party
from tests.secrecy.pixels import Screen, unevenness

pytestmark = pytest.mark.slow

SIZES = {"en": (800, 480), "sv": (1280, 720), "nb": (800, 480)}


def missing_glyphs(text):
    return [
        letter for letter in text if letter not in (*DRAWN, "\n") and not file_for("bold", letter)
    ]


def faults(picture, size):
    canvas, screen = lay_out(picture, size), pygame.Rect((0, 0), size)
    things = [piece for piece in canvas.pieces if not piece.backdrop]
    for piece in things:
        if not piece.sprite.fits or not screen.contains(piece.rect):
            yield f"clipped: {piece.sprite.text!r}"
        if missing := missing_glyphs(piece.sprite.text):
            yield f"no glyph for {missing}"
    for one, other in combinations(things, 2):
        if one.rect.inflate(-2, -2).colliderect(other.rect):
            yield f"overlap: {one.sprite.text!r} and {other.sprite.text!r}"
    targets = [(rect, action) for rect, action in canvas.targets if action != "hold"]
    for rect, action in canvas.targets:
        if min(rect.size) < round(48 * canvas.scale) or not screen.contains(rect):
            yield f"{action} is {rect.size}"
    for (one, action), (other, second) in combinations(targets, 2):
        if one.inflate(-2, -2).colliderect(other):
            yield f"{action} lies on {second}"
    if {action for _, action in canvas.targets} != set(actions(picture.scene)):
        yield "not all that is on offer can be touched"
    if canvas.moonlit and ballast.light_of(canvas.pieces, size) > ballast.LIGHT:
        yield "too bright for closed eyes"


@pytest.mark.parametrize("language", languages())
def test_nothing_is_clipped_overlaps_or_is_too_small_to_touch(language):
    found = [
        (name, size, flat, fault)
        for size in [SIZES.get(language, (800, 480))]
        for name, picture in pictures(language).items()
        for flat in (True, False)
        for fault in faults(picture._replace(flat=flat), size)
    ]
    assert len(pictures(language)) > 70
    assert found == []


def test_the_check_finds_a_text_that_does_not_fit():
    scene = Ring(chips=(Chip("W" * 200),), headline="\U000e0100\U00013460")
    assert {fault.split()[0] for fault in faults(Picture(scene), (800, 480))} == {"clipped:", "no"}


def luminance(colour):
    linear = [c / 3294 if c <= 10 else ((c / 255 + 0.055) / 1.055) ** 2.4 for c in colour[:3]]
    return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]


def backdrops_alone(picture, size, earlier):
    canvas = lay_out(picture, size, earlier)
    canvas.texts = [piece for piece in canvas.pieces if piece.sprite.text]
    canvas.pieces = [piece for piece in canvas.pieces if piece.backdrop]
    return canvas


def test_text_has_a_contrast_of_seven_and_ordinary_names_stay_legible(monkeypatch):
    monkeypatch.setattr("console.screen.painter.lay_out", backdrops_alone)
    painter, ground = Painter((800, 480)), pygame.Surface((800, 480), depth=32)
    worst, smallest = {}, {}
    for name, picture in pictures("en", tuple(EVERYDAY)).items():
        painter.paint(ground, picture)
        for sprite, rect, *_ in painter.canvas.texts:
            points = (rect.center, rect.midleft, rect.move(-1, 0).midright, rect.midtop)
            for point in points:
                low, high = sorted(map(luminance, (sprite.ink, ground.get_at(point))))
                worst[name, sprite.text] = min(
                    worst.get((name, sprite.text), 21), (high + 0.05) / (low + 0.05)
                )
            smallest[sprite.text] = min(sprite.size, smallest.get(sprite.text, 99))
    assert {key: ratio for key, ratio in worst.items() if ratio < 7} == {}
    assert {text: size for text, size in smallest.items() if size < 14} == {}


@pytest.mark.parametrize("degrees", [90, 180, 270])
def test_a_turned_panel_shows_the_upright_picture_turned(degrees):
    size = (800, 480)
    upright, turned = Painter(size), Painter(size, degrees)
    flat = pygame.Surface(size, depth=32)
    panel = pygame.transform.rotate(flat, degrees)
    for picture in list(pictures("en").values())[degrees // 90 :: 9]:
        upright.paint(flat, picture._replace(progress=0.5))
        turned.paint(panel, picture._replace(progress=0.5))
        wanted = pygame.transform.rotate(flat, -degrees)
        alike = pygame.mask.from_threshold(panel, 0, (16, 16, 16, 255), wanted).count()
        assert alike > 0.98 * size[0] * size[1], picture.scene  # arrows' edges are smoothed anew


def test_every_emblem_that_is_asked_for_has_a_picture():
    asked = set()
    for picture in pictures("en").values():
        scene = picture.scene
        parts = [
            part for value in vars(scene).values() if isinstance(value, tuple) for part in value
        ]
        asked |= {getattr(part, "emblem", "") for part in (scene, *parts)}
    assert {name.rpartition("/")[2] for name in asked if assets.emblem(name).stem == "star"} == {
        "",
        "star",
    }


@pytest.mark.parametrize("seats", range(1, 22))
def test_seats_go_clockwise_from_the_bottom(seats):
    chips = tuple(Chip(str(n), action=str(n)) for n in range(seats))
    canvas = lay_out(Picture(Ring(chips=chips, headline="")), (800, 480))
    angles = [
        (pygame.Vector2(0, 1).angle_to(pygame.Vector2(rect.center) - (400, 240))) % 360
        for rect, _ in canvas.targets
    ]
    turned = [(angle - angles[0]) % 360 for angle in angles]
    assert canvas.targets[0][0].centery > 400
    assert turned == sorted(turned)  # y runs downwards, so a growing angle is clockwise
    assert len(sides(seats)) == seats


@pytest.mark.parametrize(
    "scene", [Card(eyes=(1,), title="Åsa"), SecretRing(eyes=(1,), chips=(), headline="Åsa")]
)
def test_a_secret_on_a_flat_screen_reads_from_all_four_sides(scene):
    pieces = lay_out(Picture(scene), (800, 480)).pieces
    places = [piece.rect for piece in pieces if piece.sprite.text == "Åsa"]
    assert sorted(rect.centerx < 400 for rect in places if rect.h > rect.w) == [False, True]
    assert sorted(rect.centery < 240 for rect in places if rect.w > rect.h) == [False, True]


def test_a_headline_reads_from_both_long_sides_only_when_the_screen_lies_flat():
    def headlines(flat):
        picture = Picture(Ring(chips=(), headline="Åsa"), flat=flat)
        return [piece.sprite.surface for piece in lay_out(picture, (800, 480)).pieces]

    far, near = headlines(True)
    assert pygame.image.tobytes(pygame.transform.rotate(far, 180), "RGBA") == pygame.image.tobytes(
        near, "RGBA"
    )
    assert near.height >= 64
    assert len(headlines(False)) == 1


@pytest.mark.parametrize("name", ["Владимир", "Ŋŧ", "Ελένη", "محمد", "שרה", "अनु", "สมชาย", "美咲"])
def test_other_scripts_are_drawn_by_a_fallback_font(name):
    def pixels(text):
        sprite = block(text, (300, 60), 30, "bold", palette.CREAM, "centre")
        return pygame.image.tobytes(sprite.surface, "RGBA")

    assert missing_glyphs(name) == []
    assert any(pixels(name))
    assert pixels(name) != pixels("?" * len(name))


@pytest.mark.parametrize(
    "animation", ["dusk", "dawn", "flip", "count", "win", "heartbeat", "fall", "spread", "loom"]
)
def test_an_animation_moves_and_comes_to_rest(animation):
    scene = Ring(chips=(Chip("A", emblem="mafia"),), headline="", emblem="sun", animation=animation)
    painter, surface, frames = Painter((800, 480)), pygame.Surface((800, 480), depth=32), []
    for picture in [Picture(scene, progress=p) for p in (0.0, 0.15, 1.0)]:
        painter.paint(surface, picture)
        frames.append(pygame.image.tobytes(surface, "RGB"))
    painter.paint(surface, Picture(Ring(chips=scene.chips, headline="", emblem="sun")))
    assert frames[0] != frames[1] != frames[2]
    assert frames[2] == pygame.image.tobytes(surface, "RGB")


_CAPITAL = {"title": 0.70, "plain": 0.67}  # the height of an H, in letter sizes


def capitals(piece, face):
    return piece.sprite.size * _CAPITAL[face]


def test_what_a_player_acts_on_has_capitals_of_30_and_an_instruction_of_17():
    small = set()
    for picture in pictures("en", tuple(EVERYDAY)).values():
        scene = picture.scene
        if isinstance(scene, Card):
            least = {scene.title: (30, "title"), scene.text: (17, "plain")}
        elif isinstance(scene, AnyRing):
            least = {scene.headline: (30, "title"), scene.hint: (17, "plain")}
            if isinstance(scene, Lobby) or getattr(scene, "face_up", ()):  # a mere title
                del least[scene.headline]
        else:
            continue
        least[picture.clock] = (30, "plain")
        for flat in (True, False):
            pieces = lay_out(picture._replace(flat=flat), (800, 480)).pieces
            for text, (height, face) in least.items():
                drawn = [capitals(p, face) for p in pieces if text and p.sprite.text == text]
                if drawn and max(drawn) < height:
                    small.add((text, flat))
    assert small == set()


@pytest.mark.parametrize(("played", "goal"), [(0, 3), (5, 6), (12, 12)])
def test_the_track_has_a_pip_for_each_card_and_fills_those_played(played, goal):
    scene = Ring(chips=(), headline="", tracks=(Track("red", played, goal),))
    pieces = lay_out(Picture(scene), (800, 480)).pieces
    pips = [p.sprite.surface for p in pieces if p.backdrop and p.sprite.ink == palette.RED]
    filled = [pip.get_at(pip.get_rect().center).a > 0 for pip in pips]
    assert filled == [True] * played + [False] * (goal - played)


def test_every_hand_gives_the_light_and_tint_of_a_dark_screen():
    def hand(*cards):
        held = tuple(Button(card, emblem=card) for card in cards)
        return Picture(Card(eyes=(1,), title="Keep", hand=held))

    hands = [hand(*["red"] * reds, *["blue"] * (3 - reds)) for reds in range(4)]
    screen = Screen()
    assert unevenness([screen.glow(one) for one in (*hands, Picture(Dark()))]) < 0.02


def test_a_zero_is_not_the_slashed_one():
    assert file_for("bold", "0") != file_for("bold", "O") == main_file("bold")


@pytest.mark.parametrize("degrees", [0, 90])
def test_arrows_are_drawn_the_same_whatever_was_shown_before(degrees):
    chips = tuple(Chip(name) for name in "ABCDE")
    votes = [Arrow(voter, 1, new=False) for voter in (2, 3, 4)]
    counts = [votes[:1], votes, votes[1:], [*votes[1:], Arrow(5, 1)], []]
    painter = Painter((800, 480), degrees)
    seen = set()
    for arrows in counts:
        picture = Picture(Ring(chips=chips, headline="A", arrows=tuple(arrows)))
        after, fresh = (pygame.Surface((800, 800), depth=32) for _ in range(2))
        painter.paint(after, picture)
        Painter((800, 480), degrees).paint(fresh, picture)
        pixels = pygame.image.tobytes(after, "RGB")
        assert hash(pixels) == hash(pygame.image.tobytes(fresh, "RGB"))
        seen.add(pixels)
    assert len(seen) == len(counts)


def test_the_pause_button_keeps_its_place_all_night():
    night = [
        picture
        for picture in pictures("en").values()
        if isinstance(picture.scene, AnyRing | Dark) and picture.scene.eyes is not None
    ]
    places = {
        (type(picture.scene), tuple(rect))
        for picture in night
        for rect, action in lay_out(picture, (800, 480)).targets
        if action == "pause"
    }
    assert {kind for kind, _ in places} == {SecretRing, Dark}
    assert len({rect for _, rect in places}) == 1


def test_the_nights_clock_stands_clear_of_a_long_headline():
    dark = SecretRing(chips=(Chip("A"),) * 5, headline="i" * 70, eyes=Dark().eyes)
    pieces = lay_out(Picture(dark, clock="20"), (800, 480)).pieces
    place = {piece.sprite.text: piece.rect for piece in pieces}
    assert place["20"].left - place[dark.headline].right >= 12


@pytest.mark.parametrize("language", languages())
def test_no_roles_card_gives_more_light_than_the_frame_can_make_up_for(language):
    brightest = 0
    for name, game in GAMES.items():
        texts = Texts(language).in_game(name).at_table(list(game.sides), {})
        for role in game.sides:
            card = Card(title=texts.role(role), emblem=role, text=texts(f"role.{role}.card"))
            pieces = lay_out(Picture(card, flat=False, game=name), (800, 480)).pieces
            brightest = max(brightest, ballast.light_of(pieces, (800, 480)))
    assert 0 < brightest < 0.9 * ballast.LIGHT  # the rest is for a clock


@pytest.mark.parametrize("flat", [True, False])
def test_a_detectives_card_holds_the_answers_of_ten_nights(flat):
    room = deal(Party(), "mafia", 21).wait(0.1).sitting.room
    seen = [
        Event(
            Kind.ANSWER, "detective", (5,), (seat,), (MAFIA[seat - 1] if seat < 5 else "villager",)
        )
        for seat in (1, 2, 3, *range(8, 15))
    ]
    card = with_sightings(room, room.card((5,), "Mafia", text="Siv is Mafia"), seen)
    assert all(name in card.text for name in EVERYDAY[7:14])
    assert list(faults(Picture(card, flat=flat), (800, 480))) == []
    assert (
        min(
            piece.sprite.size or 99
            for piece in lay_out(Picture(card, flat=flat), (800, 480)).pieces
        )
        >= 16
    )


def test_a_lone_players_last_words_leave_room_for_the_cards():
    party = deal(Party("touch"), "traitor", 7).until_cue("talk")
    board = party.scene.board._replace(has_headline=True)
    scene = for_eyes(None, replace(party.scene, board=board, mirrored=False), "You are loyal.")
    assert board.plays and board.claims
    assert list(faults(Picture(scene, clock="30"), (800, 480))) == []


@pytest.mark.parametrize("language", languages())
def test_no_hand_gives_more_light_than_the_frame_can_make_up_for(language):
    texts = Texts(language)
    for colour, flat in product(("blue", "red"), (True, False)):
        card = Card(
            title=texts("head.keep"),
            text=texts("hint.keep.touch"),
            hand=(Button("card", emblem=colour, value="check", lit=True),) * 3,
            buttons=(Button("lock", texts("button.lock"), "check", lit=True),),
            tools=(Button("pause", emblem="pause"),),
        )
        pieces = lay_out(Picture(card, flat=flat), (800, 480)).pieces
        assert ballast.light_of(pieces, (800, 480)) < 0.98 * ballast.LIGHT
