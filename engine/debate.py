"""What bots say around the claims: reasons, answers, objections and questions.

All of it comes from the public record, and none of it is a move: no bot is swayed by it.
"""

from collections import Counter, deque
from collections.abc import Callable, Collection, Iterable, Sequence
from typing import NamedTuple

from engine.evidence import Evidence, Point
from engine.protocol import Event, Kind, Seat, Talk
from engine.views import Record

_TIT_FOR_TAT = ("accused_me", "also_suspected")  # too thin to bring up unasked


class Remark(NamedTuple):
    """A bot's turn to speak: an opening that names it, and perhaps a point."""

    opening: str  # under `say.bot`; empty where the point follows the bot's own claim
    speaker: Seat
    to: Seat = 0
    point: Point | None = None


class Debate:
    """One game's. It remembers what has been said, so as to say something else."""

    def __init__(
        self, evidence: Callable[[Record], Evidence], newcomers: Callable[[], set[Seat]] = set
    ) -> None:
        """`newcomers` have taken a seat over, so its record is not all theirs."""
        self._newcomers = newcomers
        self._evidence = evidence
        self._made: Counter[Point] = Counter()
        self._lately: deque[str] = deque(maxlen=2)  # the names of the last points
        self._chatted: Counter[tuple[int, str, Seat | None]] = Counter()  # talk, opening, to whom
        self._turns: Counter[Seat] = Counter()

    def after(self, claim: Event, record: Record, bots: Collection[Seat]) -> list[Remark]:
        """The record has the claim. `bots` are those that may speak."""
        evidence = self._evidence(record)
        speaker = claim.seats[0]
        at = max(at for at, event in enumerate(record.events) if event == claim)
        earlier = set(self._evidence(Record(record.setup, record.events[:at])).disputes(speaker))
        disputes = [one for one in evidence.disputes(speaker) if one not in earlier]
        remarks = []
        if speaker in bots:
            grounds = disputes or evidence.behind(claim)
            if grounds is not None:
                point = self._freshest(grounds) or Point("hunch", claim.seats[-1])
                remarks.append(Remark("", speaker, point=point))
        objectors = [dispute.about for dispute in disputes if dispute.about in bots]
        for bot in objectors:
            own = (
                [] if speaker in bots else [p for p in evidence.disputes(bot) if p.about == speaker]
            )
            remarks.append(Remark("objection", bot, speaker, self._freshest(own)))
        accused = claim.seats[-1]
        if claim.name in evidence.accusations and accused in bots and accused not in objectors:
            remarks.append(self._answer(evidence, accused, speaker))
        return remarks

    def speech(self, talk: Event, record: Record) -> Remark:
        """A defence, or last words."""
        evidence = self._evidence(record)
        speaker = talk.seats[0]
        if talk.name not in (Talk.DEFENCE, Talk.LAST_WORDS):  # a game's own, such as a huddle
            return Remark(talk.name, speaker)
        own = [*evidence.disputes(speaker), *evidence.in_favour(speaker)]
        point = self._freshest(own) if talk.name == Talk.DEFENCE else None
        point = point or self._freshest(self._worth_raising(evidence, speaker))
        return Remark(talk.name, speaker, point=point)

    def into_a_silence(
        self, record: Record, bots: Sequence[Seat], people: Sequence[Seat]
    ) -> list[Remark]:
        """From the bot that has broken fewest: a new point if any has one, and else small talk."""
        evidence = self._evidence(record)
        in_turn = sorted(bots, key=self._turns.__getitem__)
        for speaker in in_turn:
            new = [one for one in self._worth_raising(evidence, speaker) if not self._made[one]]
            kinds = Counter(made.name for made in self._made)
            if point := self._freshest(sorted(new, key=lambda one: kinds[one.name])):
                self._turns[speaker] += 1
                remarks = [Remark("question", speaker, point.about, point)]
                if point.about in bots:
                    remarks.append(self._answer(evidence, point.about, speaker))
                return remarks
        self._turns[in_turn[0]] += 1
        remark = self._small_talk(evidence, in_turn[0], in_turn[1:], people)
        return [remark, self._reply(evidence, remark)] if remark.to in bots else [remark]

    def in_a_huddle(self, record: Record, bots: Sequence[Seat]) -> list[Remark]:
        """Where a few confer in the open, each bot in turn raises one of the game's puzzles."""
        speaker = min(bots, key=self._turns.__getitem__)
        self._turns[speaker] += 1
        point = self._freshest(self._evidence(record).puzzles())
        return [Remark("question", speaker, point=point)] if point else []

    def _small_talk(
        self, evidence: Evidence, speaker: Seat, bots: Sequence[Seat], people: Sequence[Seat]
    ) -> Remark:
        """It never runs out. The kinds take turns, and so do those who are asked."""
        record = evidence.record
        puzzles = [one for one in evidence.puzzles() if one.about != speaker]
        if point := self._freshest(one for one in puzzles if not self._made[one]):
            return Remark("thought", speaker, point=point)
        talk = max(at for at, event in enumerate(record.events) if event.kind is Kind.TALK)
        accusers = {e.seats[0] for e in record.events[talk:] if e.name in evidence.accusations}
        roleless = [
            seat
            for seat in people
            if not evidence.roles_claimed(seat)
            and any(map(evidence.role_claimed, record.setup.game.claims(record, seat)))
        ]
        asked = {
            "whom": [seat for seat in (*people, *bots) if seat not in accusers],
            "musing": [0],
            "why_you": [*bots, *people],
            "what_role": roleless,
            "opinion": people,
            "ready": [0],
        }
        chatted = self._chatted
        opening = min(filter(asked.get, asked), key=lambda kind: chatted[talk, kind, None])
        seat = min(asked[opening], key=lambda one: chatted[talk, opening, one])
        chatted.update([(talk, opening, None), (talk, opening, seat)])
        return Remark(opening, speaker, seat)

    def _reply(self, evidence: Evidence, question: Remark) -> Remark:
        bot = question.to
        if question.opening == "whom":
            point = self._freshest(self._worth_raising(evidence, bot)) or Point("undecided", bot)
        else:
            point = self._freshest(evidence.in_favour(bot)) or Point("my_word", bot)
        return Remark("reply", bot, point=point)

    def _answer(self, evidence: Evidence, accused: Seat, accuser: Seat) -> Remark:
        own = list(evidence.in_favour(accused))
        back = [one for one in evidence.against(accused, accuser) if one.name not in _TIT_FOR_TAT]
        if point := self._freshest([*own, *back, *evidence.regrets(accused)]):
            plain = "reply" if point.other == accuser else "answer"  # or the name would come twice
            return Remark("retort" if point in back else plain, accused, accuser, point)
        if any(one.name not in _TIT_FOR_TAT for one in evidence.against(accuser, accused)):
            return Remark("answer", accused, accuser, Point("proves_nothing", accused))
        return Remark("answer", accused, accuser, Point("name_one_thing", accused))

    def _worth_raising(self, evidence: Evidence, speaker: Seat) -> list[Point]:
        """First against those whom it has accused, and never against one that it spoke for."""
        others = [
            seat
            for seat in evidence.record.alive
            if seat != speaker and speaker not in evidence.who_said(evidence.clearings, seat)
        ]
        others.sort(key=lambda seat: speaker not in evidence.accusers(seat))
        points = (point for seat in others for point in evidence.against(speaker, seat))
        return [point for point in points if point.name not in _TIT_FOR_TAT]

    def _freshest(self, points: Iterable[Point]) -> Point | None:
        """The first of the least made, preferably of a new kind. It now counts as made."""
        points = [one for one in points if self._newcomers().isdisjoint((one.about, one.other))]
        point = min(
            points, key=lambda one: (self._made[one], one.name in self._lately), default=None
        )
        if point:
            self._lately.append(point.name)
            self._made[point] += 1
        return point
