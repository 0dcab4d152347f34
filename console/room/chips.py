"""The ring's seats and tracks, from the public record alone."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any

from console.scenes import Chip, Track
from console.words.signs import emblem_of
from console.words.wording import Wording
from engine.protocol import CardColour, Kind, Option, Seat
from engine.story import Milestone
from engine.views import Record


def chips(
    record: Record,
    words: Wording,
    looks: Mapping[Option, Any],
    offered: Sequence[Seat] | None,
    tappable: Sequence[Seat],
    notes: Mapping[Seat, str],
    *,
    away: Collection[Seat],
    bots: Collection[Seat],
    has_badges: bool,
) -> tuple[Chip, ...]:
    cards = [event for event in record.events if event.kind is Kind.CARD]
    in_play = record.alive if offered is None else offered
    offices = record.offices if has_badges and not record.winner else {}
    is_free = offices and offered is None and "lit" not in looks.values()
    team = last_appointed(record) if is_free else ()
    ticks = {seat: "check" for seat in team if seat in looks}
    looks = {**looks, **dict.fromkeys(team, "lit")}
    return tuple(
        Chip(
            name,
            looks.get(seat, "plain" if seat in in_play else "faded"),
            emblem=(_badge(record, seat, seat in away) or ticks.get(seat, ""))
            if has_badges
            else "",
            note=notes.get(seat, ""),
            sign=emblem_of(words.signs[seat - 1]),
            is_bot=seat in bots,
            action=f"seat:{seat}" if seat in (offered or tappable) else "",
            cards=tuple(card.cards[0] for card in cards if card.seats[-1] == seat),
            passed=tuple(card.cards[0] for card in cards if card.seats[:-1] == (seat,)),
            offices=(
                *(office for office, holders in offices.items() if seat in holders),
                *(_marks(record, seat)[:-1] if has_badges and seat in record.alive else ()),
            ),
        )
        for seat, name in enumerate(words.names, start=1)
    )


def last_appointed(record: Record) -> tuple[Seat, ...]:
    """Such as a team. They are what the table is asked about, and lit where nobody else is."""
    return next((one.seats for one in reversed(record.events) if one.kind is Kind.OFFICE), ())


def _badge(record: Record, seat: Seat, is_away: bool) -> str:
    if seat in record.roles:
        return record.roles[seat]
    if seat not in record.alive:
        return "out"
    if is_away:
        return "plug"
    return marks[-1] if (marks := _marks(record, seat)) else ""


def _marks(record: Record, seat: Seat) -> list[str]:
    return [mark for mark in record.marks if seat in record.marked(mark)]


def tracks(record: Record, milestones: Sequence[Milestone]) -> tuple[Track, ...]:
    every = [Track(name, record.played[name], end) for name, end in record.setup.tracks.items()]
    if not milestones:
        return tuple(every)
    decided = sum(bool(one.colour) for one in milestones)
    others = [track for track in every if track.card not in tuple(CardColour)]
    return Track("", decided, len(milestones), tuple(milestones)), *others
