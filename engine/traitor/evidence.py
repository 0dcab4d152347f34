"""What Traitor adds to the evidence: the cards, and the stories told of them."""

from collections.abc import Iterator

from engine.evidence import Evidence, Point
from engine.protocol import Kind, Seat
from engine.traitor.memory import MIXED, REDS, Turn, note_story
from engine.traitor.names import BLUE, RED, Story
from engine.views import Record


class TraitorEvidence(Evidence):
    """Each turn, the latest first."""

    def __init__(self, record: Record) -> None:
        super().__init__(record)
        self.turns: list[Turn] = []
        for event in record.events:
            if event.kind is Kind.CARD:
                self.turns.append(Turn(event.seats[0], event.seats[1], event.cards[0]))
            elif event.kind is Kind.CLAIM and event.cards:
                note_story(self.turns, event)
        self.turns.reverse()

    def disputes(self, speaker: Seat) -> Iterator[Point]:
        for turn in self.turns:
            if speaker in (turn.giver, turn.receiver) and len(set(turn.said.values())) > 1:
                other = turn.receiver if speaker == turn.giver else turn.giver
                yield Point("disputes_my_cards", other, speaker)

    def deeds_against(self, seat: Seat) -> Iterator[Point]:
        reds = [turn for turn in self.turns if turn.card == RED]
        for turn in self.turns:
            for name, teller in ((Story.PASSED, turn.giver), (Story.GIVEN, turn.receiver)):
                if teller == seat and turn.card not in turn.said.get(name, MIXED):
                    yield Point("impossible_cards", seat)
        if sum(seat in (turn.giver, turn.receiver) for turn in reds) > 1:
            yield Point("red_again", seat)
        for turn in reds:
            if turn.receiver == seat:
                had_a_choice = turn.said.get(Story.PASSED) == MIXED
                yield Point("buried_blue" if had_a_choice else "played_red", seat, turn.giver)
            elif turn.giver == seat:
                yield Point("passed_red", seat, turn.receiver)

    def deeds_for(self, seat: Seat) -> Iterator[Point]:
        for turn in self.turns:
            if turn.receiver == seat and turn.card == BLUE:
                yield Point("i_played_blue", seat, turn.giver)
            elif turn.giver == seat and turn.card == BLUE:
                yield Point("i_passed_blue", seat, turn.receiver)
            elif turn.receiver == seat and turn.said.get(Story.PASSED) == REDS:
                yield Point("i_had_no_choice", seat, turn.giver)
