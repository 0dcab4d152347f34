"""What the box's coroutines can do: show, say, wait and listen. It never reads a clock."""

from collections import deque
from collections.abc import Callable, Collection, Generator, Iterator
from contextlib import contextmanager
from enum import StrEnum
from math import ceil, inf
from types import coroutine

from console import pace
from console.audio.speaker import Speaker, estimate
from console.cues import Cue
from console.handsets import signals
from console.handsets.ports import Ports
from console.scenes import AnyRing, Dark, Picture, Scene, actions
from console.stage.guard import Guard
from console.stage.inputs import PAUSE as PAUSE
from console.stage.inputs import SAY_AGAIN as SAY_AGAIN
from console.stage.inputs import SKIP_NIGHT as SKIP_NIGHT
from console.stage.inputs import Cause as Cause
from console.stage.inputs import Input as Input
from console.stage.inputs import Interrupted as Interrupted
from console.stage.inputs import Stall as Stall
from console.stage.inputs import Touch as Touch
from console.stage.inputs import Typed as Typed
from console.stage.inputs import tapped as tapped
from console.stage.rhythm import Rhythm
from console.words.wording import Utterance
from hardware.handsets import Edge, Fault
from hardware.wiring import Line

_MOST_REPEATED = 8  # lines
_FILL_STEPS = 24  # of a ring that fills


class Phase(StrEnum):
    """A part of the evening, as the trace names it."""

    LOBBY = "lobby"
    DEAL = "deal"
    NIGHT = "night"
    DAWN = "dawn"
    TALK = "talk"
    BALLOT = "ballot"
    VERDICT = "verdict"
    TURN = "turn"
    END = "end"


class Follower:
    """Somebody who follows the stage from outside, such as a trace."""

    def phase(self, now: float, name: str) -> None: ...

    def line(self, now: float, line: Utterance) -> None: ...

    def sound(self, now: float, name: str) -> None: ...

    def beat(self) -> None:
        """A new prompt or announcement is up."""

    def cue(self, now: float, cue: Cue) -> None: ...

    def phone(self, now: float, cue: Cue) -> None:
        """One phone has a new question. Many can stand at once."""


@coroutine
def _wait(until: float) -> Generator[float, None, None]:
    yield until


class Stage:
    """The screen, the speaker and the inbox, as a coroutine meets them."""

    def __init__(self, ports: Ports, speaker: Speaker) -> None:
        self.ports = ports
        self.speaker = speaker
        self.game = ""  # the one in view, whose words, emblems and sounds come first
        self.now = 0.0
        self.scene: Scene = Dark()
        self.subtitle = ""
        self.audience: list[Follower] = []
        self.inbox: deque[Input] = deque()
        self.guard = Guard()
        self.rhythm = Rhythm()
        self.held: dict[tuple[int, str], float] = {}  # (port, colour): since when
        self.latecomers: set[int] = set()  # free ports that were pressed during a game
        self.on_latecomer: Callable[[], None] = lambda: None
        self.covered = False  # the cover sound is on, so eyes are closed
        self.used_at = 0.0  # the last input or new prompt
        self._at_table: Callable[[], Collection[int]] | None = None
        self._misses_a_pad: Callable[[], object] = lambda: False
        self._silence_known = False  # the table has been told that the speaker is gone
        self._shown_at = 0.0
        self._line_ends = 0.0
        self._passage: deque[Utterance] = deque(maxlen=_MOST_REPEATED)
        self._to_repeat: deque[Utterance] = deque()
        self._repeat_ends = -inf
        self._welcome_until = -inf  # inf while the greeting waits for open eyes
        self.current_phase = ""

    # The screen

    def picture(self, warning: str, flat: bool) -> Picture:
        scene = self.scene
        picture = Picture(scene, self.subtitle, warning, flat=flat)
        if scene.until is not None:
            left = max(0, ceil(round(scene.until - self.now, 3)))
            clock = f"{left // 60}:{left % 60:02}" if left >= 60 else str(left)
            picture = picture._replace(clock=clock)
        if isinstance(scene, AnyRing) and scene.animation:
            picture = picture._replace(
                progress=min(1, (self.now - self._shown_at) / pace.ANIMATION)
            )
        if scene.locks_at is not None:
            filled = min(1, 1 - (scene.locks_at - self.now) / pace.LOCK)
            picture = picture._replace(fill=ceil(filled * _FILL_STEPS) / _FILL_STEPS)
        return picture

    @property
    def welcoming(self) -> bool:
        """Whether the screen is to greet a latecomer."""
        return self.scene.eyes is None and self.now < self._welcome_until

    def show(self, scene: Scene) -> None:
        """A new prompt or announcement."""
        self._put_up(scene, prompt=True)
        self._shown_at = self.used_at = self.now
        if self.now >= self._line_ends:
            self.subtitle = ""
        for follower in self.audience:
            follower.beat()

    def update(self, scene: Scene, *, anew: bool = False) -> None:
        """The same prompt, changed by a press. `anew` runs its animation again."""
        self._put_up(scene, prompt=False)
        if anew:
            self._shown_at = self.now

    def _put_up(self, scene: Scene, *, prompt: bool) -> None:
        self.scene = scene
        self.guard.see(scene, self.now, prompt=prompt)
        if self._welcome_until == inf and scene.eyes is None:
            self._welcome_until = self.now + pace.WELCOME

    # Those who follow

    def phase(self, name: str, *, anew: bool = False) -> None:
        if anew or name != self.current_phase:
            self.current_phase = name
            for follower in self.audience:
                follower.phase(self.now, name)

    def cue(self, cue: Cue) -> None:
        for follower in self.audience:
            follower.cue(self.now, cue)

    def cue_a_phone(self, cue: Cue) -> None:
        for follower in self.audience:
            follower.phone(self.now, cue)

    # The speaker

    def sound(self, name: str) -> None:
        self.speaker.play(name, self.game)
        for follower in self.audience:
            follower.sound(self.now, name)

    def cover(self, on: bool) -> None:
        self.covered = on
        self._passage.clear()  # a call to close or open one's eyes must not be repeated
        self.speaker.cover(on)
        for follower in self.audience:
            follower.sound(self.now, "cover_on" if on else "cover_off")

    @property
    def quiet_at(self) -> float:
        """When the line under way will have been said."""
        return max(self.now, self._line_ends)

    def begin_line(self, line: Utterance) -> float:
        """Starts speaking, and returns the time to allow."""
        self._to_repeat.clear()
        if self.now > self._line_ends + pace.PASSAGE:
            self._passage.clear()
        if not line.aside:
            self._passage.append(line)
        return self._speak(line)

    @property
    def speaking(self) -> bool:
        return self.now < self._line_ends or bool(self._to_repeat) or self.speaker.speaking()

    def warn(self, line: Utterance, due: float) -> None:
        """A line that names the time left is said when it is due, or not at all."""
        self.sound("hurry")
        if not self.speaking and self.now < due + pace.LATE_WARNING:
            self.begin_line(line)

    def _speak(self, line: Utterance) -> float:
        seconds = estimate(line.speech)
        self.subtitle = "" if line.aside else line.text
        self._line_ends = self.now + seconds
        self.speaker.say(line.speech)
        for follower in self.audience:
            follower.line(self.now, line)
            follower.beat()
        return seconds

    async def finish_line(self) -> None:
        await self.sleep(self._line_ends + pace.BREATH - self.now)
        while self._to_repeat or self.now < self._line_ends:
            await self.sleep(self._line_ends + pace.BREATH - self.now)
        patience = self.now + pace.LATE_SPEECH
        while self.speaker.speaking() and self.now < patience:
            await self.sleep(pace.SOON)

    async def say(self, line: Utterance) -> None:
        if self._repeating:
            await self.finish_line()
        self.begin_line(line)
        await self.finish_line()

    def drop_subtitle(self) -> None:
        """The line goes on, but the scene says the same or has outdated it."""
        self.subtitle = ""

    def hush(self) -> None:
        self.speaker.hush()
        self._to_repeat.clear()
        self.subtitle = ""
        self._line_ends = self.now

    @property
    def _repeating(self) -> bool:
        return bool(self._to_repeat) or self.now < self._line_ends == self._repeat_ends

    def _repeat_next(self) -> None:
        if self.speaker.speaking() and self.now < self._repeat_ends + pace.LATE_SPEECH:
            self._line_ends = self.now  # a real voice is running late
            return
        self._speak(self._to_repeat.popleft())
        self._repeat_ends = self._line_ends

    def fell_silent(self) -> bool:
        """Whether closed eyes have lost their speaker, and have not been told."""
        if not self.speaker.gone:
            self._silence_known = False
            return False
        return self.covered and self._at_table is not None and not self._silence_known

    # Waiting

    async def sleep(self, seconds: float) -> None:
        until = self.now + seconds
        while await self.listen(until):
            pass

    async def pass_turn(self) -> None:
        """Lets the loop go round once, with no time passing."""
        await _wait(self.now)
        await self.sleep(0)

    async def listen(self, until: float = inf) -> Input | None:
        """The next press, touch or fault, or None when the time is up."""
        while True:
            while self.inbox:
                heard = self.inbox.popleft()
                self.used_at = self.now
                if isinstance(heard, Edge):
                    self._note_edge(heard)
                if self.guard.admits(heard, self.now):
                    self._answer(heard, until)
                    return heard
            if self.fell_silent():
                self._silence_known = True
                raise Interrupted(Cause.SPEAKER)
            if self.now >= (pause_at := self._held_to_pause()):
                self.held.clear()
                raise Interrupted(Cause.HOLD)
            if self._to_repeat and self.now + pace.DISK >= self._line_ends + pace.BREATH:
                self._repeat_next()
            if self.now >= until:
                return None
            repeat_at = self._line_ends + pace.BREATH if self._to_repeat else inf
            await _wait(min(until, pause_at, repeat_at))

    @contextmanager
    def interruptible(self, at_table: Callable[[], Collection[int]]) -> Iterator[None]:
        """Within, the pause button and the ports that are `at_table` can interrupt."""
        before = self._at_table
        self._at_table = at_table
        try:
            yield
        finally:
            self._at_table = before

    @contextmanager
    def stopping_for_absence(self, misses_one: Callable[[], object]) -> Iterator[None]:
        """Within, a pad that departs interrupts the game, but only if it `misses_one`."""
        before = self._misses_a_pad
        self._misses_a_pad = misses_one
        try:
            yield
        finally:
            self._misses_a_pad = before

    def _note_edge(self, edge: Edge) -> None:
        if not edge.down:
            self.held.pop((edge.port, edge.colour), None)
            return
        self.held[edge.port, edge.colour] = edge.at
        self.rhythm.hear(edge)
        if self._at_table and edge.port not in self._at_table() and edge.port in self.ports.numbers:
            self._welcome(edge.port)

    def _answer(self, heard: Input, until: float) -> None:
        """What means the same whatever is under way."""
        if tapped(heard) == SAY_AGAIN and self._passage:
            self.hush()
            self._to_repeat += self._passage
            self._repeat_next()
        if self._at_table is None:
            return
        if tapped(heard) == PAUSE:
            raise Interrupted(Cause.PAUSE)
        if tapped(heard) == SKIP_NIGHT and SKIP_NIGHT in actions(self.scene):
            raise Interrupted(Cause.SKIP)
        if isinstance(heard, Stall) and (self.covered or self.now >= until):
            raise Interrupted(Cause.STALL)
        if isinstance(heard, Fault) and heard.lost and set(heard.ports) & {*self._at_table()}:
            if self.ports.lost.intersection(heard.ports):
                raise Interrupted(Cause.FAULT)
            if self._misses_a_pad():
                raise Interrupted(Cause.ASLEEP)

    def _welcome(self, port: int) -> None:
        self.ports.show(port, Line.BLUE_LED, signals.BLINK, self.now)
        at_table = self._at_table() if self._at_table else ()
        if self.ports.is_pad(port) and self.ports.pads.lost.intersection(at_table):
            return  # likelier a player whose pad has woken
        self._welcome_until = self.now + pace.WELCOME if self.scene.eyes is None else inf
        if port not in self.latecomers:
            self.latecomers.add(port)
            self.on_latecomer()

    def seat_latecomer(self, port: int) -> None:
        """The port is now a player's, so it is no longer greeted."""
        self.latecomers.discard(port)
        self._welcome_until = -inf

    def _held_to_pause(self) -> float:
        if self._at_table is None or len(self.held) < 2:
            return inf
        both = [
            max(self.held[port, "blue"], self.held[port, "red"])
            for port in self._at_table()
            if (port, "blue") in self.held and (port, "red") in self.held
        ]
        return min(both, default=inf) + pace.HOLD_TO_PAUSE
