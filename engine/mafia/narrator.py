"""How Mafia is told: a dawn's report in order, its suspense, and which claims were lies."""

from collections.abc import Mapping, Sequence
from itertools import pairwise, takewhile

from engine.house_rules import Rules
from engine.mafia.effects import SAVED_IN_VAIN
from engine.mafia.evidence import MafiaEvidence
from engine.mafia.role import DETECTIVE, Finding, MafiaSide
from engine.protocol import MUTED, Event, Kind
from engine.story import Narrator, Placed, Staging, Suspense, dealt
from engine.table import Exit
from engine.views import Record

# A dawn's report, each cause before its effect. Whatever else happened comes after the deaths.
_CAUSES_FIRST = (
    "married",
    "killed",
    "saved",
    SAVED_IN_VAIN,
    "widowed",
    "shot",
    "also_shot",
    "penalty",
    "poisoned",
)
_REPORTED = (Kind.MARK, Kind.NEWS, Kind.OUT, Kind.TURNING)
_TOLD_ALIKE = ("shot", "penalty", "poisoned")
_VISITS = ("killed", "saved")  # they begin alike, so that the pause holds a real doubt


class MafiaNarrator(Narrator):
    """`sides` has the side of each role."""

    promises = (MUTED, "no_defence")

    def __init__(self, sides: Mapping[str, str]) -> None:
        self._sides = sides

    def retold(self, told: list[Placed], rules: Rules) -> list[Placed]:
        told = _with_leavers_named(told)
        retold: list[Placed] = []
        start = 0
        while start < len(told):
            retold.append(told[start])
            start += 1
            if retold[-1][1].kind is Kind.DAWN:
                report = list(takewhile(_is_reported, told[start:]))
                start += len(report)
                report = _with_no_save_for_the_dead(report)
                if not rules.get("reveal_roles", True):
                    report = _with_the_sheriff_hidden(report)
                retold += sorted(report, key=lambda placed: _rank(placed[1]))
        return retold

    def build_up(self, event: Event, record: Record) -> Suspense | None:
        if event.name in _VISITS:
            tonight = takewhile(lambda told: told.kind is not Kind.DUSK, reversed(record.events))
            earlier = sum(told.name in _VISITS for told in tonight)
            return Suspense("night_visit", "moon", event.seats, nth=earlier)
        if event.name in ("taken_along", "took_nobody"):
            return Suspense("takes_aim", "hunter", headline="role.hunter.name")
        return None

    def staging(self, event: Event) -> Staging | None:
        return Staging("saved", "saved", "spread", "save") if event.name == "saved" else None

    def evidence(self, record: Record) -> MafiaEvidence:
        return MafiaEvidence(record)

    def is_decisive(self, event: Event) -> bool:
        return event.name in ("cure", "poison")

    def is_lie(self, claim: Event, earlier: Sequence[Event]) -> bool:
        """A Detective who passes on what the night showed may be wrong, but does not lie."""
        if claim.name not in (Finding.MAFIA, Finding.INNOCENT):
            return super().is_lie(claim, earlier)
        speaker, about = claim.seats
        roles = dealt(earlier)
        answers = (event for event in earlier if event.kind is Kind.ANSWER)
        shown = [event.sighted[about] for event in answers if about in event.seats]
        grounds = [self._sides.get(role) == MafiaSide.MAFIA for role in (roles[about], *shown[-1:])]
        return roles[speaker] != DETECTIVE or (claim.name == Finding.MAFIA) not in grounds


def _with_leavers_named(told: list[Placed]) -> list[Placed]:
    """A Hunter who left is not said to have held fire."""
    retold = told[:1]
    for (_, before), (place, event) in pairwise(told):
        has_chosen = before.kind is Kind.CHOICE and before.to == event.seats
        has_left = event.name == "took_nobody" and not has_chosen
        retold.append((place, event._replace(name="left") if has_left else event))
    return retold


def _is_reported(placed: Placed) -> bool:
    _, event = placed
    return event.kind in _REPORTED and event.name != Exit.LEFT


def _with_no_save_for_the_dead(report: list[Placed]) -> list[Placed]:
    dead = {event.seats for _, event in report if event.kind is Kind.OUT}
    retold = []
    for place, event in report:
        if event.name not in ("saved", "save") or event.seats not in dead:
            retold.append((place, event))
        elif event.public:
            retold.append((place, event._replace(name=SAVED_IN_VAIN)))
    return retold


def _with_the_sheriff_hidden(report: list[Placed]) -> list[Placed]:
    """Those who died of the shot, of its penalty and of poison are told alike."""
    anybody_fell = any(event.name in _TOLD_ALIKE for _, event in report)
    hidden = []
    for place, event in report:
        if event.name in _TOLD_ALIKE:
            hidden.append((place, event._replace(name="fell")))
        elif event.name != "also_shot":
            hidden.append((place, event))
        elif not anybody_fell:  # the Sheriff is not called again, so the table must hear of it
            hidden.append((place, event._replace(name="gunshot", seats=())))
    return hidden


def _rank(event: Event) -> tuple[int, tuple[int, ...]]:
    if event.name in _CAUSES_FIRST:
        return _CAUSES_FIRST.index(event.name), ()
    if event.kind is Kind.OUT:
        return len(_CAUSES_FIRST), event.seats
    return len(_CAUSES_FIRST) + 1, ()
