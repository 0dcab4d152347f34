"""The middle of the ring while the table talks: the cast, the cards, the votes and the claims."""

from collections.abc import Sequence
from math import ceil

from pygame import FRect

from console.scenes import AnyRing, Bar, Board, Button, Chip, Play, Track
from console.screen import palette, score
from console.screen.canvas import Canvas, centred, column, cut, row
from console.screen.fonts import Face
from console.screen.text import INSTRUCTION, lines_needed
from console.words.signs import INK_OF

_ROW = 29
_TITLE = 22
_TRACK = 88  # at the tallest
_ROUNDS = 64
_NAMED_FROM = 70  # the width of a role or a card that has room for a name
_VOTES = 246  # wide, beside the claims
_VOTERS_BESIDE = 5  # a name, in that width


def cast(canvas: Canvas, area: FRect, roles: Sequence[Button]) -> None:
    """Where there is room for the names, a count of one goes without saying."""
    for role, place in zip(roles, row(area, len(roles), 116, 2), strict=True):
        if place.width < _NAMED_FROM:
            canvas.figure(role.value, cut(place, "bottom", place.height * 0.3, 2))
        else:
            if place.height > 50:
                canvas.text(role.label, cut(place, "bottom", 22), 18, face="plain")
            if role.value != "1":
                place = centred(place, _NAMED_FROM, place.height)
                canvas.figure(role.value, centred(cut(place, "right", 32, 2), 32, 22))
        canvas.emblem(role.emblem, place)


def lay_out(canvas: Canvas, area: FRect, ring: AnyRing, board: Board) -> None:
    canvas.target(area, board.whole.action)
    has_lists = bool(board.votes or board.claims)
    if ring.tracks and ring.tracks[0].milestones:
        rounds = cut(area, "top", _ROUNDS, 4) if has_lists else centred(area, area.width, _TRACK)
        score.rounds_in_a_row(canvas, rounds, ring.tracks)
    elif ring.tracks:
        kept = 2 * _ROW + 10 if has_lists else 0
        _tracks(canvas, cut(area, "top", area.height - kept, 4), ring, board)
    if has_lists:
        _lists(canvas, area, board)
    elif not ring.tracks:
        canvas.emblem(ring.emblem, area.scale_by(0.7))


def _tracks(canvas: Canvas, area: FRect, ring: AnyRing, board: Board) -> None:
    for track, line in zip(ring.tracks, column(area, len(ring.tracks), _TRACK, 4), strict=True):
        _track(
            canvas, line, track, [one for one in board.plays if one.card == track.card], ring.chips
        )


def _track(
    canvas: Canvas, area: FRect, track: Track, plays: Sequence[Play], chips: Sequence[Chip]
) -> None:
    """A place for each card that it takes to win. A card shows its giver over its player."""
    ink = palette.SIGNS.get(track.card, palette.CREAM)
    count = cut(area, "left", 52, 4)
    canvas.panel(count, palette.SEAT, radius=6)
    count = centred(count, count.width - 4, min(count.height - 8, 64))
    canvas.emblem(track.card, cut(count, "bottom", count.height * 0.36, 2), ink)
    canvas.figure(str(track.played), count, ink)
    for n, place in enumerate(row(area, track.goal, gap=3)):
        if n >= track.played:
            canvas.panel(place, palette.SEAT, ink, 1.2, 6)
            continue
        canvas.panel(place, palette.CARDS.get(track.card, palette.EDGE), ink, 2, 6)
        if n < len(plays):
            _hands(canvas, place.inflate(-6, -6), plays[n], chips)


def _hands(canvas: Canvas, area: FRect, play: Play, chips: Sequence[Chip]) -> None:
    with canvas.turned(centred(area, 10, 10), 270) as between:
        canvas.emblem("arrow_right" if len(play.seats) > 1 else "", between, palette.CREAM)
    for seat, place in zip(play.seats, column(area, len(play.seats), 30, 10), strict=True):
        chip = chips[seat - 1]
        if area.width >= _NAMED_FROM and _fits(chip.name, area.width, 16):
            canvas.text(chip.name, place, 24, (255, 255, 255))
        else:
            sign = centred(place, place.width, min(place.height, 26))  # as on the seats
            canvas.emblem(chip.sign, sign, INK_OF[chip.sign])


def _fits(text: str, width: float, size: int, face: Face = "bold") -> bool:
    return lines_needed(text, width, size, face) == 1


def _lists(canvas: Canvas, area: FRect, board: Board) -> None:
    if board.votes:
        part = cut(area, "left", _VOTES, 4) if board.claims else area
        _votes(canvas, _sheet(canvas, part, board.titles[0]), board.votes)
    if board.claims:
        _claims(canvas, _sheet(canvas, area, board.titles[1]), board.claims)


def _sheet(canvas: Canvas, area: FRect, title: str) -> FRect:
    """Returns the room for its rows. A low one does without its title."""
    canvas.panel(area, palette.SEAT, radius=8)
    inside = area.inflate(-12, -4)
    if inside.height > 3 * _ROW + _TITLE:
        canvas.text(title, cut(inside, "top", _TITLE), 18, palette.FADED, "plain", "left")
    return inside


def _cells(canvas: Canvas, area: FRect, count: int, least: float = _ROW) -> list[FRect]:
    """As many as fit, in two columns if one will not do. A figure says how many did not."""
    rows = max(1, int(area.height // least))
    columns = 2 if count > rows and area.width > 2 * _VOTES else 1
    height = min(max(least, 40), area.height / min(rows, ceil(count / columns)))
    cells = [
        FRect(part.x, part.y + n * height, part.width, height)
        for part in row(area, columns, gap=10)
        for n in range(min(rows, ceil(count / columns)))
    ]
    if count > len(cells):
        more = cut(cells[-1], "right", 38, 2)
        canvas.text(f"+{count - len(cells)}", more, 20, palette.GOLD, align="right")
    return cells


def _votes(canvas: Canvas, area: FRect, bars: Sequence[Bar]) -> None:
    """In a narrow column, the voters stand under the name."""
    is_long = any(len(bar.voters) > _VOTERS_BESIDE for bar in bars)
    is_stacked = is_long and area.width < _VOTES and area.height > 3 * _ROW
    cells = _cells(canvas, area, len(bars), 48 if is_stacked else _ROW)
    for bar, line in zip(bars, cells, strict=False):
        canvas.figure(str(bar.votes), centred(cut(line, "left", 28, 4), 28, 22), palette.GOLD)
        if bar.voters and is_stacked:
            canvas.text(bar.voters, cut(line, "bottom", 24), 20, align="left")
        elif bar.voters:
            voters = cut(line, "right", line.width * (0.6 if line.width > 300 else 0.45), 2)
            canvas.text(bar.voters, voters, INSTRUCTION, align="left")
        canvas.text(bar.name, line, INSTRUCTION, align="left")


def _claims(canvas: Canvas, area: FRect, claims: Sequence[Button]) -> None:
    lines = list(zip(claims, _cells(canvas, area, len(claims)), strict=False))
    fitting = (
        size
        for size in (INSTRUCTION, 24, 22)
        if all(_fits(claim.label, line.width, size, "plain") for claim, line in lines)
    )
    size = next(fitting, 20)
    for claim, line in lines:
        ink = palette.CREAM if claim.lit else palette.FADED
        text = claim.label if _fits(claim.label, line.width, 18, "plain") else claim.note
        canvas.text(
            text, line, size if _fits(text, line.width, size, "plain") else 18, ink, "plain", "left"
        )
