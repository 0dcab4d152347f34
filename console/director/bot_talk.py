"""What the bots say aloud, beside their claims, and when.

Nothing here reads a role, so neither the words nor their timing can show one.
"""

from collections import deque
from collections.abc import Collection, Sequence
from dataclasses import replace
from math import inf

from console import pace
from console.audio.speaker import estimate
from console.director.sitting import Sitting
from console.scenes import Ring
from console.words.wording import Utterance, joined
from engine.debate import Remark
from engine.protocol import Event, Seat


def with_a_voice(sitting: Sitting, seats: Sequence[Seat] | None = None) -> list[Seat]:
    """Those who may speak now: of these seats, or else of the bots."""
    room = sitting.room
    if seats is None:
        seats = [seat for seat in room.alive if room.player(seat).bot]
    return [seat for seat in seats if room.setup.game.claims(room.record, seat)]


def line(sitting: Sitting, name: str, /, *seats: Seat, **facts: object) -> Utterance:
    """The wordings of each line go round."""
    room = sitting.room
    sitting.bot_lines[name] += 1
    variant = room.preferences.variety + sitting.bot_lines[name]
    return room.words.line(name, *filter(None, seats), variant=variant, **facts)


def _in_words(sitting: Sitting, remark: Remark) -> Utterance:
    parts = []
    if remark.opening:
        parts.append(line(sitting, f"bot.{remark.opening}", remark.speaker, remark.to))
    if point := remark.point:
        role = sitting.room.texts(f"role.{point.role}.a") if point.role else ""
        parts.append(line(sitting, f"argument.{point.name}", point.about, point.other, role=role))
    return joined(*parts)


async def argue(sitting: Sitting, claim: Event) -> None:
    """A bot's reason for its claim, and the answers of the bots that a claim touches."""
    room = sitting.room
    for remark in sitting.debate.after(claim, room.record, with_a_voice(sitting)):
        if remark.opening:
            room.show(room.ring(room.words.name(remark.speaker), "talk", lit=[remark.speaker]))
        await room.stage.say(_in_words(sitting, remark))


async def give_speech(sitting: Sitting, talk: Event) -> None:
    """A defence or last words."""
    room = sitting.room
    if room.words.key("say", f"bot.{talk.name}") in room.texts:
        await room.stage.finish_line()
        await room.stage.say(_in_words(sitting, sitting.debate.speech(talk, room.record)))


class Lull:
    """Lets the bots into a discussion in which nothing is tapped, pressed or said by the box.

    The box cannot hear. So long as two people may be arguing, a bot only writes on the screen.
    It never holds up a tap or the clock.
    """

    def __init__(self, sitting: Sitting, talk: Event, people: Sequence[Seat]) -> None:
        self._sitting = sitting
        self._stage = sitting.room.stage
        self._people = people
        self._huddle = [seat for seat in talk.seats if sitting.room.player(seat).bot]
        self._bots = self._huddle if talk.seats else with_a_voice(sitting)
        self._to_say: deque[Utterance] = deque()
        self._last = ""  # the remark that is being said or shown
        self._filled = 0
        self._is_aloud = len(people) == 1
        self.due = self._after(self._stage.quiet_at)

    def stirred(self, ready: Collection[Seat]) -> None:
        """Somebody has done something. Those who are `ready` to vote have stopped arguing."""
        self._rub_out()
        self._to_say.clear()
        self._filled = 0
        self._is_aloud = len(self._people) - len(ready) <= 1
        self.due = self._after(self._stage.quiet_at)

    def fill(self, before: float) -> None:
        """Speaks if it is time to, and if that can be done `before` the box has to."""
        stage = self._stage
        if stage.now < self.due:
            return
        if not self._to_say and self._rub_out():
            self.due = self._after(stage.now)
        elif stage.speaking:
            self.due = stage.quiet_at + pace.BREATH
        else:
            self._speak(before)

    def over(self, scene: Ring) -> Ring:
        """A written remark takes the place of the hint, since a subtitle is too small to notice."""
        return replace(scene, hint=self._last) if self._last and not self._is_aloud else scene

    def _speak(self, before: float) -> None:
        sitting = self._sitting
        stage = self._stage
        if not self._to_say:
            self._to_say += (_in_words(sitting, remark) for remark in self._remarks())
            self._filled += 1
        if not self._to_say:
            self.due = inf
            return
        if self._is_aloud and stage.now + estimate(self._to_say[0].speech) + pace.TO_SPARE > before:
            self.due = before + pace.BREATH
            return
        words = self._to_say.popleft()
        self._last = words.text
        if self._is_aloud:
            self.due = stage.now + stage.begin_line(words) + pace.BREATH
        else:
            stage.drop_subtitle()
            self.due = stage.now + pace.TO_NOTICE + estimate(words.speech)

    def _remarks(self) -> list[Remark]:
        sitting = self._sitting
        record = sitting.room.record
        if self._huddle:
            return sitting.debate.in_a_huddle(record, self._huddle)
        people = with_a_voice(sitting, self._people)
        return sitting.debate.into_a_silence(record, self._bots, people)

    def _rub_out(self) -> bool:
        last, self._last = self._last, ""
        if self._stage.subtitle == last:
            self._stage.drop_subtitle()
        return bool(last)

    def _after(self, start: float) -> float:
        wait = pace.LULL if self._is_aloud else pace.LULL_IN_COMPANY
        return start + wait + min(self._filled, pace.LULL_GROWS) if self._bots else inf
