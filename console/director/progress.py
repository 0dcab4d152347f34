"""How far a game has come at the table. It is saved as the notes beside the journal."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Self

from console.director.night_notes import NightNotes
from console.director.printed.draw import Draw, Step
from console.words.takeovers import Aside
from engine.hindsight import Lock
from engine.protocol import Option, Seat


@dataclass
class BallotBox:
    """The ballot under way, with the guesses of those who are out."""

    votes: dict[Seat, Option] = field(default_factory=dict)  # or each yes and no
    is_open: bool = False  # its roll call has begun
    is_called: bool = False  # the secret votes are in, and only the pointers are left
    answered: set[Seat] = field(default_factory=set)  # also those who abstain
    pointers: list[Seat] = field(default_factory=list)

    @classmethod
    def from_notes(cls, notes: Mapping[str, Any]) -> Self:
        votes = {int(voter): vote for voter, vote in notes.get("votes", {}).items()}
        answered = {*notes.get("answered", ()), *notes.get("pointed", ()), *votes}
        is_open = notes.get("ballot_open", False)
        is_called = notes.get("ballot_called", False)
        return cls(votes, is_open, is_called, answered, list(notes.get("pointers", ())))

    def answer_of(self, seat: Seat) -> list[Option] | None:
        if seat in self.votes:
            return [self.votes[seat]]
        return [] if seat in self.answered else None

    def note(self, seat: Seat, answer: Sequence[Option] | None) -> None:
        self.votes.pop(seat, None)
        self.answered.discard(seat)
        if answer is not None:
            self.answered.add(seat)
            self.votes.update(zip([seat], answer, strict=False))

    def close_to_all_but(self, pointers: list[Seat]) -> None:
        """One whose handset failed in the roll call votes by pointing alone."""
        self.is_called = True
        self.pointers = pointers
        for seat in pointers:
            self.note(seat, None)


@dataclass
class Floor:
    """The talk under way: a discussion, a speech, or the argument over a card."""

    place: int = -1  # of the event that opened it
    bots_asked: list[Seat] = field(default_factory=list)
    seconds_left: float | None = None  # 0 once it is over


@dataclass
class Progress:
    """All that the table has been through, and that the journal does not hold.

    An event is known by its place among the journal's events.
    """

    told: set[int] = field(default_factory=set)
    ballot: BallotBox = field(default_factory=BallotBox)
    guesses: list[tuple[Seat, Seat]] = field(default_factory=list)
    older_guesses: int = 0  # so many are of ballots before the last
    told_to_guess: bool = False
    leaving: set[Seat] = field(default_factory=set)
    shown: set[int] = field(default_factory=set)  # in the record, though not yet told whole
    called: list[str] = field(default_factory=list)  # the roles that a deal by call has shown
    floor: Floor = field(default_factory=Floor)
    asides: list[Aside] = field(default_factory=list)
    asides_told: int = 0
    latecomers: set[int] = field(default_factory=set)  # ports
    lenders: dict[int, Seat] = field(default_factory=dict)  # by the port that they have lent
    seed: int | None = None  # of the bots, so that a resumed game draws no chance anew
    night: NightNotes = field(default_factory=NightNotes)
    suspects: list[tuple[Seat, Seat]] = field(default_factory=list)  # named on phones, at night
    locks: list[Lock] = field(default_factory=list)  # how each night step was answered
    kept: dict[int, list[Option]] = field(default_factory=dict)  # by place in the journal; unsaved
    draw: Draw | None = None  # of printed cards, while it is under way

    @classmethod
    def from_notes(cls, notes: Mapping[str, Any]) -> Self:
        """Any key may be missing, since earlier releases wrote fewer."""
        return cls(
            told={*range(notes.get("told", 0)), *notes.get("told_early", ())},
            ballot=BallotBox.from_notes(notes),
            guesses=[(voter, seat) for voter, seat in notes.get("guesses", ())],
            older_guesses=notes.get("older_guesses", len(notes.get("guesses", ()))),
            told_to_guess=notes.get("told_to_guess", False),
            leaving=set(notes.get("leaving", ())),
            shown=set(notes.get("shown", ())),
            called=list(notes.get("called", ())),
            floor=Floor(**notes.get("floor", {})),
            asides=[Aside(*aside) for aside in notes.get("asides", ())],
            asides_told=notes.get("asides_told", 0),
            latecomers=set(notes.get("latecomers", ())),
            lenders=dict(notes.get("lenders", ())),
            seed=notes.get("seed"),
            night=NightNotes.from_notes(notes.get("night", {})),
            suspects=[(seat, suspect) for seat, suspect in notes.get("suspects", ())],
            locks=[Lock(*lock) for lock in notes.get("locks", ())],
            draw=Draw.from_notes(notes["draw"]) if notes.get("draw") else None,
        )

    def notes(self) -> dict[str, Any]:
        first_untold = next(place for place in range(len(self.told) + 1) if place not in self.told)
        return {
            "told": first_untold,
            "told_early": sorted(place for place in self.told if place > first_untold),
            "votes": self.ballot.votes,
            "ballot_open": self.ballot.is_open,
            "ballot_called": self.ballot.is_called,
            "answered": sorted(self.ballot.answered),
            "pointers": self.ballot.pointers,
            "guesses": self.guesses,
            "older_guesses": self.older_guesses,
            "told_to_guess": self.told_to_guess,
            "leaving": sorted(self.leaving),
            "shown": sorted(self.shown),
            "called": self.called,
            "floor": vars(self.floor),
            "asides": self.asides,
            "asides_told": self.asides_told,
            "latecomers": sorted(self.latecomers),
            "lenders": list(self.lenders.items()),
            "seed": self.seed,
            "night": self.night.notes(),
            "suspects": self.suspects,
            "locks": self.locks,
            "draw": self.draw.notes() if self.draw else None,
        }

    @property
    def awaits_cards(self) -> bool:
        """Printed cards are being drawn, so the roles in the match are not the players' own."""
        return self.draw is not None and self.draw.step is not Step.TEAMS

    def note_told(self, place: int) -> None:
        self.told.add(place)
        self.shown.discard(place)

    def forget_from(self, place: int) -> None:
        self.told = {told for told in self.told if told < place}
        self.shown = {shown for shown in self.shown if shown < place}

    def floor_of(self, place: int) -> Floor:
        """The same one after a pause or a power cut."""
        if self.floor.place != place:
            self.floor = Floor(place)
        return self.floor

    def night_of(self, number: int) -> NightNotes:
        if self.night.number != number:
            self.night = NightNotes(number)
        return self.night

    def close_round(self, locks: list[Lock], suspects: list[tuple[Seat, Seat]]) -> None:
        self.locks += locks
        self.night.picks |= {lock.step: list(lock.pick or ()) for lock in locks}
        self.night.answers = {}
        self.night.rounds += 1
        self.suspects += suspects

    def untold_asides(self) -> list[Aside]:
        return self.asides[self.asides_told :]

    def note_aside_told(self) -> None:
        self.asides_told += 1

    def close_ballot(self, voters: tuple[Seat, ...]) -> dict[Seat, Option]:
        """The votes that count. What the others pressed is kept as their guesses."""
        pressed = self.ballot.votes
        self.ballot = BallotBox()
        self.older_guesses = len(self.guesses)
        self.guesses += [
            (seat, int(guess)) for seat, guess in pressed.items() if seat not in voters
        ]
        return {seat: vote for seat, vote in pressed.items() if seat in voters}
