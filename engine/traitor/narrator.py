"""How Traitor is told: the talk about each card, the question to the Head, and who lied."""

from collections.abc import Sequence

from engine.house_rules import Rules
from engine.protocol import Event, Kind, Seat
from engine.story import Narrator, Placed, Staging, Suspense
from engine.traitor.evidence import TraitorEvidence
from engine.traitor.names import RED, Story
from engine.views import Record

_HEAD_OR_NOT = ("not_the_head", "head_voted_out")
_ABOUT_CARDS = (Story.PASSED, Story.GIVEN)


class TraitorNarrator(Narrator):
    """The cards are its evidence."""

    promises = ("passed",)

    def retold(self, told: list[Placed], rules: Rules) -> list[Placed]:
        retold: list[Placed] = []
        for place, event in told:
            if event.name == "reshuffled" and retold and retold[-1][1].kind is Kind.TURN:
                retold.insert(-1, (place, event))  # the pile is made before it is drawn from
            elif event.kind is Kind.CLAIM:
                retold.insert(_end_of_the_talk(retold), (place, event))
            else:
                retold.append((place, event))
        return retold

    def build_up(self, event: Event, record: Record) -> Suspense | None:
        if event.name not in _HEAD_OR_NOT:
            return None
        outs = [told.seats for told in record.events if told.kind is Kind.OUT]
        asked = event.seats or outs[-1]  # somebody may have left since the vote
        return Suspense("are_you_the_head", "mask", asked, "head.are_you_the_head")

    def staging(self, event: Event) -> Staging | None:
        return Staging(event.name, "", "flip", "reveal") if event.name in _HEAD_OR_NOT else None

    def is_decisive(self, event: Event) -> bool:
        return RED in event.cards

    def in_hindsight(self, events: list[Event]) -> list[Event]:
        """A claim about two cards moves to their turn, however much later it was made."""
        passages: list[list[Event]] = [[]]  # a new one begins with each turn and each talk
        turns: dict[tuple[Seat, ...], list[Event]] = {}  # by giver and receiver
        for event in events:
            if event.kind in (Kind.TURN, Kind.TALK):
                passages.append([])
            passage = passages[-1]
            if event.kind is Kind.CARD:
                turns[event.seats] = passage
            elif event.kind is Kind.CLAIM and event.name in _ABOUT_CARDS:
                passage = turns[event.seats if event.name == Story.PASSED else event.seats[::-1]]
            passage.append(event)
        return [event for passage in passages for event in passage]

    def is_lie(self, claim: Event, earlier: Sequence[Event]) -> bool:
        if claim.name not in _ABOUT_CARDS:
            return False
        pair = next(event.cards for event in reversed(earlier) if event.kind is Kind.HAND)
        return sorted(claim.cards) != sorted(pair)

    def evidence(self, record: Record) -> TraitorEvidence:
        return TraitorEvidence(record)


def _end_of_the_talk(told: list[Placed]) -> int:
    """The rules draw for the next turn while the table still talks about the last card."""
    end = len(told)
    for at in reversed(range(end)):
        _, event = told[at]
        if event.kind in (Kind.CARD, Kind.TALK, Kind.CHOICE):
            break
        if event.kind is Kind.TURN or event.name == "reshuffled":
            end = at
    return end
