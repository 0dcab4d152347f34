"""Turns a chooser's picks into presses. Every delay is constant, so timing tells nothing."""

from collections.abc import Collection

from console import pace
from console.choosers import Chooser, StandIn
from console.cues import Cue
from console.gestures.colour import kept_by
from console.mock_input import MockInput
from console.pace import REACT, TAP
from console.question import wants_a_roster
from console.room import Room
from console.stage import PAUSE
from engine.protocol import NO, Ask, Option, Pick, Seat

HOLD = pace.LOCK + 2 * TAP
# The button on the screen that stands in for a plain press.
_BY_TOUCH = {
    "press": "ready",
    "talk": "done",
    "look": "hold",
    "cards": "show_cards",
    "draw": "go_on",
}


def to_toggle(room: Room, pick: Pick) -> list[Option]:
    """For a roster, which may have names on it from before a pause."""
    chips = getattr(room.stage.scene, "chips", ())
    on_it = [seat for seat, chip in enumerate(chips, start=1) if chip.look == "ticked"]
    return [
        *(seat for seat in on_it if seat not in pick),
        *(one for one in pick if one not in on_it),
    ]


class BoxStandIns(StandIn):
    """Those who press buttons or touch the box's screen."""

    def __init__(
        self,
        room: Room,
        input: MockInput,
        chooser: Chooser,
        seats: Collection[Seat],
        think: float = 0,
    ) -> None:
        super().__init__(chooser, seats, think)
        self._room = room
        self._input = input
        self._chosen: dict[Seat, Pick] = {}
        self._abstained: set[Seat] = set()
        self._decided_at: dict[str, float] = {}  # a hand that is shown again needs no new thought

    def cue(self, now: float, cue: Cue) -> None:
        if cue.gesture != "click":  # each seat has its own of those
            self._input.rest(self)  # a press meant for the last prompt would answer this one
        if cue.gesture == "next" and cue.ask:
            self._chosen = {}
            self._abstained = set()
            self._decided_at = {}
            if (leaver := self.chooser.leaver(cue.ask)) is not None:
                self._leave(now, leaver)
        for seat in self._acting(cue):
            self._act(now, seat, cue)

    def _acting(self, cue: Cue) -> list[Seat]:
        seats = list(cue.seats)
        if cue.gesture in ("dial", "draw"):  # one is enough, and bots leave it to the people
            people = [seat for seat in seats if not self._room.player(seat).bot]
            seats = (people or seats)[:1]
        return [
            seat for seat in seats if seat in self.seats and not self._room.can(seat).has_screen
        ]

    def _answers_at(self, now: float, cue: Cue) -> float:
        if cue.gesture in ("call", "click", "confirm"):
            return now + REACT
        decided_at = now + self.think
        if cue.gesture in ("cards", "colour"):
            decided_at = self._decided_at.setdefault(cue.gesture, decided_at)
        return max(decided_at, now + (pace.READY_TO_VOTE if cue.gesture == "talk" else REACT))

    def _act(self, now: float, seat: Seat, cue: Cue) -> None:
        pick = self._choice(seat, cue.ask) if cue.ask and cue.gesture != "confirm" else ()
        at = self._answers_at(now, cue)
        match cue.gesture:
            case "draw":  # a prompt hand still hears the narrator out
                self._press(max(at, self._room.stage.quiet_at), seat, "blue", "go_on")
            case "call" if pick == cue.options or (not pick and seat not in self._abstained):
                self._abstained.add(seat)
                self._press(at, seat, "blue" if pick else "red", "", HOLD)
            case "accused" if cue.options != (seat,):
                self._press(at, seat, "blue" if pick == cue.options else "red", "", HOLD)
            case "click":
                is_picked = set(cue.options) <= set(pick) if cue.options else cue.ask and not pick
                self._press(at, seat, "blue" if is_picked else "red", "")
            case "confirm":
                self._press(at, seat, "blue", "", HOLD)
            case "point":
                self._tap(at, f"seat:{pick[0]}" if pick else "nobody")
            case "thumbs":
                self._thumb(at, seat, cue, str(pick[0]))
            case "dial":
                self._dial(at, seat, cue, pick)
            case "colour" | "yes_or_no" if cue.ask:
                self._keep(at, seat, cue.ask, str(pick[0]))
            case gesture if gesture in _BY_TOUCH:
                self._press(at, seat, "blue", _BY_TOUCH[gesture])

    def _choice(self, seat: Seat, ask: Ask) -> Pick:
        if not ask.is_for_each:  # a team picks as one
            seat = next(one for one in ask.who if one in self._room.people)
        if seat not in self._chosen:
            self._chosen[seat] = self.chooser.choose(seat, ask)
        return self._chosen[seat]

    def _press(self, at: float, seat: Seat, colour: str, action: str, held: float = TAP) -> None:
        if (port := self._room.handsets.port(seat)) is None:
            self._tap(at, action)
        else:
            self._input.press(at, port, colour, held, owner=self)

    def _tap(self, at: float, action: str) -> None:
        self._input.tap(at, action, owner=self)

    def _keep(self, at: float, seat: Seat, ask: Ask, card: str) -> None:
        kept = kept_by(ask, card)
        if self._room.handsets.port(seat):
            self._press(at, seat, kept, "", HOLD)
        else:
            self._tap(at, f"card:{kept if kept in ask.options else card}")
            self._tap(at + REACT, "lock")

    def _thumb(self, at: float, seat: Seat, cue: Cue, answer: str) -> None:
        at += cue.seats.index(seat) * REACT
        if self._room.lone_player is not None:
            self._tap(at, answer)
            return
        if answer == NO:
            self._tap(at, f"seat:{seat}")
        if seat == cue.seats[-1]:
            self._tap(at + REACT, "done")

    def _dial(self, at: float, seat: Seat, cue: Cue, pick: Pick) -> None:
        stops = (None, *cue.options)
        place = 0
        targets: list[Option | None] = [option for option in pick if option in stops]
        by_touch = self._room.handsets.port(seat) is None or self._room.player(seat).eyes_free
        is_roster = cue.ask is not None and wants_a_roster(cue.ask)
        if is_roster:
            targets = list(to_toggle(self._room, pick))
        if is_roster and by_touch:
            for nth, action in enumerate([*(f"seat:{name}" for name in targets), "lock"]):
                self._tap(at + nth * REACT, action)
            return
        for target in targets or [None]:
            if by_touch:
                kind = "seat" if isinstance(target, int) else "place"
                self._tap(at, f"{kind}:{target}" if target else "nobody")
                self._tap(at + REACT, "lock")
                at += 2 * REACT
                continue
            forward = (stops.index(target) - place) % len(stops)
            back = len(stops) - forward
            for _ in range(min(forward, back)):
                self._press(at, seat, "blue" if forward <= back else "red", "")
                at += 2 * TAP
            self._press(at, seat, "red", "", HOLD)
            at += HOLD + TAP
            place = stops.index(target)
        if is_roster:
            self._press(at, seat, "red", "", HOLD)

    def _leave(self, now: float, seat: Seat) -> None:
        self._tap(now, PAUSE)
        for n, action in enumerate(("leave", f"seat:{seat}", "yes", "resume")):
            self._tap(now + pace.INTO_THE_PAUSE + n * pace.EACH_TAP, action)
