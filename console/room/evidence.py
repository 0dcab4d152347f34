"""What the table argues from, out of the public record alone."""

from collections import Counter

from console.scenes import Bar, Board, Button, Play
from console.words.signs import letter_of, signed
from console.words.wording import SIGN_OF, Wording
from engine.bot import Claim
from engine.protocol import NO, YES, Event, Kind, Seat
from engine.views import Record

WHOLE_BOARD = "board"


def board(record: Record, words: Wording, *, has_headline: bool = False) -> Board:
    cards = [event for event in record.events if event.kind is Kind.CARD]
    return Board(
        cast=cast_left(record, words),
        plays=tuple(Play(card.cards[0], card.seats) for card in cards),
        votes=last_votes(record, words),
        claims=tuple(_noted(claim, words) for claim in _standing_claims(record)),
        titles=(words.texts("board.votes"), words.texts("board.claims")),
        whole=Button(WHOLE_BOARD),
        has_headline=has_headline,
    )


def cast_left(record: Record, words: Wording) -> tuple[Button, ...]:
    """Last comes how many of these cards no living player holds, if that is any."""
    gone = [role for seat, role in record.roles.items() if seat not in record.alive]
    left = Counter(record.setup.cast) - Counter(gone)
    cast = [
        Button("", words.texts.role(role), words.emblem(role), str(count))
        for role, count in left.items()
    ]
    if unseen := left.total() - len(record.alive):
        cast.append(Button("", words.texts("board.unseen"), "back", f"−{unseen}"))
    return tuple(cast)


def last_votes(record: Record, words: Wording) -> tuple[Bar, ...]:
    """The voters are named only where the ballot was open."""
    for event in reversed(record.events):
        if event.kind is Kind.COUNT and event.tally:
            return tuple(
                Bar(words.with_signs().name(seat), total, _signs(event.votes, seat, words))
                for seat, total in event.tally
            )
        if event.kind is Kind.ANSWERS and event.answers:
            return tuple(
                Bar(
                    f"{SIGN_OF[answer]} {words.texts(key)}",
                    event.cards.count(answer),
                    _signs(event.answers, answer, words),
                )
                for answer, key in ((YES, "button.yes"), (NO, "button.no"))
            )
    return ()


def _signs(given: tuple[tuple[Seat, Seat | str], ...], wanted: Seat | str, words: Wording) -> str:
    return "".join(letter_of(words.signs[voter - 1]) for voter, answer in given if answer == wanted)


def _standing_claims(record: Record) -> list[Event]:
    """The newest first, but mere opinions last: of each kind, a living player's latest.

    One that names only players whose roles have been shown is settled, and left out.
    """
    evidence = record.setup.game.narrator().evidence(record)
    weighty: dict[Event, None] = {}
    opinions: dict[tuple[Seat, str], Event] = {}
    for claim in reversed(evidence.claims):
        if not (claim.cards or evidence.role_claimed(claim)):
            if set(claim.seats) <= set(record.alive):
                opinions.setdefault((claim.seats[0], claim.name), claim)
        elif not record.roles.keys() >= set(claim.seats):
            weighty[claim] = None
    return [*weighty, *opinions.values()]


def _noted(claim: Event, words: Wording) -> Button:
    """A game with no short wording for a claim has it as it was said. The note has no name."""
    key = ("noted", claim.name)
    if words.key(*key) not in words.texts:
        key = ("say", f"claim.{claim.name}")
    facts = words.facts(claim)
    if claim.cards:
        facts["signs"] = "".join(SIGN_OF[card] for card in claim.cards)
    sign = words.signs[claim.seats[0] - 1]
    text = words.text(*key, *claim.seats, **facts)
    short = text.removeprefix(words.name(claim.seats[0])).lstrip(",: ")
    return Button("", signed(sign, text), note=signed(sign, short), lit=claim.name != Claim.SUSPECT)
