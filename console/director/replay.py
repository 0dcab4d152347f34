"""The narrated replay that ends a game: the true moves as arrows, and then the awards."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import compress, groupby
from typing import Any, NamedTuple

from console import pace
from console.audio.speaker import estimate
from console.history.awards import Award, awards
from console.history.drama import fresh
from console.history.highlights import LEAST_SWING, ROUTINE, TURNING_POINT, Moment, best, moments
from console.history.recap import moment_line
from console.players import Player
from console.room import Room
from console.scenes import Arrow, Button, Chip, FaceUp, Replay
from console.stage import Interrupted, tapped
from console.words.takeovers import throughout
from console.words.wording import Utterance, Wording, unsigned
from engine.hindsight import cards_after, places_of
from engine.protocol import Event, Kind, Seat

SKIP = "skip_replay"
_TOOLS = (Button(""), Button(SKIP, emblem="skip"))
_AWARD_EMBLEMS = {"liar": "mask", "sharpest": "eye_open", "scapegoat": "scales"}


class _Shot(NamedTuple):
    """One picture of the replay, with its line."""

    scene: Replay
    line: Utterance
    sound: str = ""


def _dated(shot: _Shot) -> _Shot:
    """The voice says which night, day or turn it is. The screen has that as its headline."""
    speech = f"{shot.scene.headline}. {shot.line.speech}"
    return shot._replace(line=shot.line._replace(speech=speech))


async def play(room: Room, events: Sequence[Event], swings: Sequence[float]) -> None:
    """The game is over, so whatever would have paused it ends the replay instead."""
    stage = room.stage
    with suppress(Interrupted):
        for shot in _Script(room, events, swings).shots():
            room.show_replay(shot.scene)
            if shot.sound:
                stage.sound(shot.sound)
            until = stage.now + stage.begin_line(shot.line) + room.pace.news
            while heard := await stage.listen(until):
                if tapped(heard) == SKIP:
                    stage.hush()
                    return
            await stage.finish_line()
    stage.hush()


class _Script:
    """Chooses what fits in the replay's time, and puts it in pictures and words."""

    def __init__(self, room: Room, events: Sequence[Event], swings: Sequence[float]) -> None:
        self._room = room
        self._events = events
        self._swings = swings
        self._places = {id(event): place for place, event in enumerate(events)}
        self._nth: dict[int, int] = {}  # of each moment among its like, which varies the wording
        roles = room.record.roles
        self._villains = [seat for seat, role in roles.items() if room.setup.is_villain(role)]
        game = room.setup.game
        self._loners = [seat for seat, role in roles.items() if game.sides[role] in game.lone_sides]
        as_said = [Player(room.words.call(seat).speech) for seat in room.setup.seats]
        self._spoken = Wording(room.texts, room.setup.game.name, as_said)

    def shots(self) -> list[_Shot]:
        room = self._room
        title = room.words.text("head", "replay")
        opening = _Shot(self._ring(title, "book", (), mood="candle"), room.line("replay"))
        prizes = list(map(self._award, self._earned()))
        found = moments(room.narrator, self._events, self._villains)
        told = self._varied(list(filter(self._is_worth_telling, found)))
        shots = [self._moment(moment) for moment in told]
        dated = shots if room.setup.game.cards_move else list(map(_dated, shots))
        left = pace.REPLAY - sum(map(self._seconds, [opening, *prizes]))
        chosen = best([*map(self._weight, told)], [*map(self._seconds, dated)], left)
        if not chosen:
            return prizes
        story = []
        for _, run in groupby(chosen, lambda place: shots[place].scene.headline):
            first, *rest = run
            story += [dated[first], *(shots[place] for place in rest)]
        if room.setup.game.cards_move:
            dealt = [event for event in self._events if event.kind is not Kind.SWAP]
            opening = opening._replace(scene=self._laid_out("dealt", dealt))
            last = _Shot(self._laid_out("last_cards", self._events), room.line("last_cards"))
            story.insert(sum(told[place].after > 0 for place in chosen), last)
        return [opening, *story, *prizes]

    def _laid_out(self, title: str, events: Sequence[Event], step: Event | None = None) -> Replay:
        """Every card face up, as these events leave it. Those of the `step` are lit, or move."""
        about = places_of(step) if step else ()
        is_swap = step is not None and step.kind is Kind.SWAP
        moved = dict(zip(about, reversed(about), strict=True)) if is_swap else {}
        cards = tuple(
            FaceUp(place, role, place in about, moved.get(place))
            for place, role in cards_after(events).items()
        )
        awake = [int(seat) for seat in step.to] if step else []
        headline = self._room.texts.role(title) if step else self._room.words.text("recap", title)
        scene = self._ring(headline, "", (), mood="night", animation="swap" if moved else "")
        bare = tuple(  # nobody is out yet
            Chip(chip.name, "lit" if seat in awake else "plain", sign=chip.sign)
            for seat, chip in enumerate(scene.chips, start=1)
        )
        return replace(scene, chips=bare, face_up=cards)

    def _is_worth_telling(self, moment: Moment) -> bool:
        swing = self._swings[self._places[id(moment.event)]]
        matters = moment.weight > ROUTINE or swing >= LEAST_SWING
        return matters and bool(self._text(moment, self._room.words))

    def _weight(self, moment: Moment) -> float:
        """The odds come first, and the kind of moment parts those that moved them alike."""
        if moment.weight > TURNING_POINT:
            return moment.weight
        return self._swings[self._places[id(moment.event)]] + moment.weight / 50

    def _varied(self, found: Sequence[Moment]) -> list[Moment]:
        """Of those that are alike, only the weightiest."""
        ranked = sorted(found, key=self._weight)[::-1]  # of equals, the later
        events = [moment.event for moment in ranked]
        kept = {id(event) for event in compress(events, fresh(events))}
        told = [one for one in found if id(one.event) in kept or one.weight > TURNING_POINT]
        for count, moment in enumerate(told):
            earlier = (one.event.name == moment.event.name for one in told[:count])
            self._nth[id(moment.event)] = self._room.variety + sum(earlier)
        return told

    def _seconds(self, shot: _Shot) -> float:
        return estimate(shot.line.speech) + self._room.pace.news

    def _ring(self, headline: str, emblem: str, lit: Sequence[Seat], **details: Any) -> Replay:
        details |= {"tools": _TOOLS, "tracks": ()}
        return Replay(**vars(self._room.ring(headline, emblem, lit=lit, **details)))

    def _text(self, moment: Moment, words: Wording) -> str:
        event = id(moment.event)
        roles = list(self._room.record.roles.values())
        line = moment_line(self._events, self._places[event], roles, words, self._nth.get(event, 0))
        return line.text if line else ""

    def _moment(self, moment: Moment) -> _Shot:
        words = self._room.words
        event = moment.event
        line = Utterance(self._text(moment, words), unsigned(self._text(moment, self._spoken)))
        if moment.after:
            scene = self._laid_out(event.name, self._events[: moment.after], event)
            return _Shot(scene, line, "card" if event.kind is Kind.SWAP else "")
        chapter = moment.chapter
        title = words.text("recap", chapter.kind, *chapter.seats, number=chapter.number)
        title, _, _ = title.partition(":")  # the arrow shows whose turn it was
        if event.kind is Kind.OUT and chapter.kind is Kind.TURN:
            title = words.text("recap", "ballot")
        arrows = [self._arrow(*move, new=False) for move in moment.earlier]
        arrows += [self._arrow(*move, new=True) for move in moment.moves]
        played = moment.hand.index(event.cards[0]) if event.cards and moment.hand else None
        hand = [Button("", emblem=card, lit=n == played) for n, card in enumerate(moment.hand)]
        scene = self._ring(
            title,
            "star",
            event.seats,
            mood="night" if chapter.kind is Kind.DUSK else "day",
            arrows=tuple(arrows),
            animation="arrows",
        )
        return _Shot(
            replace(scene, hand=tuple(hand)), line, "reveal" if event.kind is Kind.TURNING else ""
        )

    def _arrow(self, source: Seat, target: Seat, *, new: bool) -> Arrow:
        return Arrow(source, target, "red" if source in self._villains else "blue", new)

    def _earned(self) -> Iterator[Award]:
        """What two guests did in one seat is neither's award."""
        events = self._events
        own = self._room.narrator.awards(events, self._villains)
        for name, seats, figure in (*awards(events, self._villains, self._loners), *own):
            if earners := tuple(filter(None, (throughout(seat, events) for seat in seats))):
                yield Award(name, earners, figure)

    def _award(self, award: Award) -> _Shot:
        words = self._room.words
        title = words.text("award", f"{award.name}.title")
        emblem = _AWARD_EMBLEMS.get(award.name, award.name)
        text, speech = (
            wording.text("award", f"{award.name}.text", *award.seats, count=award.figure)
            for wording in (words, self._spoken)
        )
        scene = self._ring(title, emblem, award.seats, mood="dawn", animation="win")
        return _Shot(scene, Utterance(text, speech), "award")
