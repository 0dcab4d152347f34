"""A box on virtual time, with a host's finger and a hand on every mock button."""

from collections import defaultdict
from dataclasses import replace
from itertools import cycle

import pygame

from console.audio.speaker import Speaker
from console.box import Box
from console.choosers import OutOfMoves
from console.director.director import direct
from console.director.sitting import Sitting
from console.games import GAMES
from console.handsets.ports import Ports
from console.handsets.wiring import load_wiring
from console.lobby.evening import Evening
from console.loop.headless import run_headless, wind_down
from console.loop.trace import Trace
from console.pace import LATE
from console.scenes import actions
from console.screen.window import Window
from console.settings import Settings
from console.stage import Touch
from console.stand_ins import seat_guests, stand_in
from console.stand_ins.at_the_box import HOLD
from console.stand_ins.mock_phones import hand_out_phones
from console.store import open_store
from engine.match import Match
from engine.script import read_script
from hardware.mock import MockRig
from tests.pads.models import PLAIN, WithPads

KINDS = ("handset", "touch", "pad", "phone")

SEVEN = ["mafia", "angel", "detective", "sheriff", "villager", "villager", "villager"]
FIVE = ["loyal", "head", "loyal", "loyal", "loyal"]


class Party(WithPads, Trace):
    """`pointer` is "finger" or "mouse" for real pygame events in a real window."""

    seats = "handset"

    def __init__(
        self, wiring="expanders21", *, pointer=None, size=(800, 480), games=GAMES, store=None,
        seed=1, box=None, **settings,
    ):  # fmt: skip
        self.rig = MockRig(load_wiring(wiring) if isinstance(wiring, str) else wiring)
        ports = Ports(self.rig.handsets, self.rig)
        store = store or open_store(None, threaded=False)
        self.box = Box(games, ports, Speaker(), store, Settings(**settings), seed=seed, **box or {})
        super().__init__(self.box)
        self.stage = self.box.stage
        self.stage.audience.append(self)
        self.box.on_sitting = lambda sitting: setattr(self, "sitting", sitting)
        self.last_cue = None
        self.got = defaultdict(list)  # seat: [(when, message)], of its phone
        self.watchers = []  # called after every step
        self.pointer, self.window, self._place = pointer, None, (0, 0)
        if pointer:
            pygame.display.init()
            ports.rig = ports.rig if ports.numbers else None
            self.window = Window(self.box, size)
            pygame.event.clear()
            self.box.mock_input.touch = self.touch

    # Starting

    def open(self, notices=()):
        self.box.start(Evening(self.box).run(notices))
        return self.wait(0.1)

    def deal(
        self, game="mafia", roles=SEVEN, *, seats=None, moves=None, players=None, by_hand=False,
        think=0, **script,
    ):  # fmt: skip
        """Stand-ins play the `moves`, or as bots if there are none; `by_hand` leaves it to you.

        `seats` is one of KINDS, "bot" or a pad's model; or some that go round the table; or a
        dictionary that gives some seats theirs, and leaves handsets to the rest.
        """
        script = read_script({"game": game, "roles": roles, **script}, self.box.games)
        kinds = seats or self.seats
        if not isinstance(kinds, dict):
            round = kinds if isinstance(kinds, list | tuple) else [kinds]
            kinds = dict(zip(script.setup.seats, cycle(round)))
        seated = seat_guests(self.box, len(roles), script.names)
        for seat, kind in kinds.items():
            seated[seat - 1] = replace(seated[seat - 1], **self._holding(kind))
        for seat, changes in (players or {}).items():
            seated[seat - 1] = replace(seated[seat - 1], **changes)
        self.sitting = Sitting.begin(self.box, Match(script.setup, script.chance()), seated, 1)
        on_phones = [seat for seat in self.sitting.room.people if kinds.get(seat) == "phone"]
        if on_phones:
            self.phones = hand_out_phones(self.sitting, self._note_frame, on_phones)
        if not by_hand:
            stand_in(self.sitting, moves, think)
        self.box.start(_from_the_first_step(self.sitting))
        return self

    def _holding(self, kind):
        if isinstance(kind, str) and kind != "pad":
            return {"touch": {"port": None}, "bot": {"port": None, "bot": "casual"}}.get(kind, {})
        if not hasattr(self, "virtual"):
            self.start_pads()
        return {"port": self.seat_pad(PLAIN if kind == "pad" else kind)}

    def _note_frame(self, seat, size, message):
        if message["type"] in ("view", "seat"):
            self.got[seat].append((round(self.stage.now, 3), message))

    def send_in_stand_ins(self):
        """For games that are begun from the lobby."""

        def on_sitting(sitting):
            self.sitting = sitting
            stand_in(sitting)

        self.box.on_sitting = on_sitting
        return self

    def take_over(self):
        """The stand-ins let go, and the test plays on."""
        while self.sitting.stand_ins:
            self.stage.audience.remove(self.sitting.stand_ins.pop())
        self.box.mock_input.rest()
        return self

    # Time

    def wait(self, seconds):
        run_headless(self.box, self._after_step, self.stage.now + seconds)
        return self

    def until(self, condition, limit=7200):
        """Stops at the very step where the condition first holds."""

        def check():
            self._after_step()
            if condition():
                raise _There

        try:
            run_headless(self.box, check, self.stage.now + limit)
        except _There:
            return self
        raise AssertionError(f"it never happened; after {self.said()[-3:]} comes {self.scene}")

    def until_cue(self, gesture, ask=None):
        self.last_cue = None
        return self.until(
            lambda: (
                self.last_cue
                and self.last_cue.gesture == gesture
                and (ask is None or self.last_cue.ask.name == ask)
            )
        )

    def until_offered(self, action):
        return self.until(lambda: action in actions(self.stage.scene))

    def until_said(self, words):
        start = len(self.rows)
        return self.until(lambda: any(words in row.get("text", "") for row in self.rows[start:]))

    def play_out(self):
        """To the end of the game, or of the script."""
        try:
            self.until(lambda: self.box.finished, limit=50_000)
        except OutOfMoves:
            wind_down(self.box, self._after_step)
        return self

    # Doing

    def tap(self, *wanted):
        for action in wanted:
            self.aim()
            assert action in actions(self.stage.scene), f"no {action} in {self.stage.scene}"
            self.touch(Touch(action))
            self.wait(0.05).touch(Touch(action, down=False))
            self.wait(0.05)
        return self

    def aim(self):
        """Waits as a person does between two taps, so that neither is taken for a slip."""
        self.wait(0)
        while (left := self.stage.guard.settled_at - self.stage.now) >= 0 and not self.box.finished:
            self.wait(left + 1e-6)
        return self

    def touch(self, touch):
        if self.window is None:
            self.stage.inbox.append(touch)
            return
        self.window.draw()
        if touch.down:
            self._place = self.place_of(touch.action)
        (x, y), (width, height) = self._place, pygame.display.get_surface().size
        if self.pointer == "finger":
            kind = pygame.FINGERDOWN if touch.down else pygame.FINGERUP
            self.post(kind, x=x / width, y=y / height, finger_id=1, touch_id=1)
        else:
            kind = pygame.MOUSEBUTTONDOWN if touch.down else pygame.MOUSEBUTTONUP
            self.post(kind, pos=(x, y), button=1, touch=False)

    def place_of(self, action):
        """Where to touch for this action, in the window's pixels."""
        painter = self.window.painter
        x, y = next(rect for rect, known in painter.canvas.targets if known == action).center
        width, height = painter.size
        for _ in range(self.window.degrees // 90):
            x, y, width, height = height - y, x, height, width
        return x, y

    def post(self, kind, **details):
        pygame.event.post(pygame.event.Event(kind, **details))
        for event in pygame.event.get():
            self.window.handle(event)
        return self

    def press(self, port, colour="blue", seconds=0.06):
        self.rig.press(port, colour)
        self.wait(seconds)
        self.rig.release(port, colour)
        return self.wait(0.06)

    def hold(self, port, colour="red"):
        """Long enough to lock a pick or a card."""
        return self.press(port, colour, HOLD)

    def vote(self, votes):
        """From the call of a name: each port holds blue at its choice, or red for None."""
        names = [seat for seat in self.last_cue.ask.options if seat >= self.last_cue.options[0]]
        each = self.box.pace.call + LATE
        for port, name in votes.items():
            at = self.stage.now + 0.4 + each * (names.index(name) if name else 0)
            self.box.mock_input.press(at, port, "blue" if name else "red", HOLD)
        return self

    def lock(self, port, seat):
        """Moves the dial's marker to the seat, and locks it."""
        for _ in range(len(self.scene.chips) + 1):
            if self.scene.headline == self.sitting.room.words.name(seat):
                return self.hold(port)
            self.press(port)
        raise AssertionError(f"the marker never stops at seat {seat}")

    # Looking

    @property
    def scene(self):
        return self.stage.scene

    @property
    def match(self):
        return self.sitting.match

    def said(self):
        return [row["text"] for row in self.rows if row["kind"] == "say"]

    def phases(self):
        return [(row["name"], row["t"]) for row in self.rows if row["kind"] == "phase"]

    def pulses(self, port, line, start=0.0, end=float("inf"), digits=2):
        """(when, how long) of each time that the pin was on."""
        rows = [r for r in self.rows if r.get("seat") == port and r.get("line") == line]
        spans = zip(rows[::2], rows[1::2], strict=False)
        return [
            (a["t"], round(b["t"] - a["t"], digits))
            for a, b in spans
            if start <= a["t"] + 1e-3 < end
        ]

    def cue(self, now, cue):
        self.last_cue = cue

    def _after_step(self):
        self.read_pins()
        for watcher in self.watchers:
            watcher()


def _from_the_first_step(sitting):
    """A party that is dealt and never stepped then leaves no coroutine to close."""
    return (yield from direct(sitting).__await__())


class _There(Exception):
    pass
