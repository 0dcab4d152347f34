"""The loop in real time. The game gets its time from here."""

import signal
from collections.abc import Callable
from math import inf
from time import monotonic

import pygame

from console import pace
from console.appliance.systemd import notify
from console.box import Box, log_crash
from console.errors import BadInput
from console.handsets.wiring import ENDINGS, on_pi
from console.lobby.evening import Evening
from console.screen.dimmer import Dimmer, backlights
from console.screen.window import Window
from console.stage import Stall
from hardware.bell import Bell
from hardware.handsets import HardwareError
from hardware.poller import Poller

_FRAME, _IDLE = 1 / 60, 1 / 30  # how often to look for touches, moving and at rest
_SETTLES = 0.2  # seconds after a press or a prompt, by when the pins have followed
_STILL = 0.5  # between steps, while nothing happens
_WATCHDOG = 2.0
_TOUCHES = (pygame.FINGERDOWN, pygame.MOUSEBUTTONDOWN, pygame.KEYDOWN)
_CRASHES, _WITHIN = 5, 10.0  # more than this is no accident, and the program ends


def run_live(
    box: Box, window: Window, quit_after: float = inf, once_up: Callable[[], None] = lambda: None
) -> None:
    """Until the show ends, the window is closed or the time is up.

    `once_up` does the set-up that the first frame need not wait for.
    """
    bell = Bell()
    box.ports.wake = bell.ring
    crashes: list[float] = []
    fed_at = ends_at = -inf
    dimmer = Dimmer(box, backlights() if on_pi() else [])
    box.stage.now = box.stage.used_at = monotonic()
    handlers = {n: signal.signal(n, lambda *_: setattr(window, "closed", True)) for n in ENDINGS}
    try:
        with Poller(box.ports.wired, bell.ring) as poller:
            while not (box.finished or window.closed):
                now = monotonic()
                if now - box.stage.now >= pace.STALL:
                    box.stage.inbox.appendleft(Stall(now - box.stage.now))
                box.stage.now = now
                try:
                    for event in pygame.event.get():
                        _handle(event, window, dimmer)
                    box.step(now)
                    dimmer.step()
                    drew = window.draw()
                except HardwareError as error:  # only a new start can bring the handsets back
                    log_crash(error)
                    raise BadInput(f"{error} The game is saved; start again.") from None
                except Exception as error:
                    crashes = [*(at for at in crashes if at > now - _WITHIN), now]
                    recover(box, error)
                    if len(crashes) > _CRASHES:
                        raise
                    continue
                if now - fed_at >= _WATCHDOG and not poller.hangs(now):
                    notify("READY=1\nWATCHDOG=1")
                    fed_at = now
                if first_frame := ends_at == -inf:
                    ends_at = now + quit_after
                if now >= ends_at:
                    return
                if first_frame:
                    once_up()
                _rest(box, poller, bell, now, drew)
    finally:
        for number, handler in handlers.items():
            signal.signal(number, handler)
        dimmer.wake()
        box.stop()


def _rest(box: Box, poller: Poller, bell: Bell, now: float, drew: bool) -> None:
    """Until there may be something to do. A still and silent box only looks for touches."""
    stage = box.stage
    seconds = _FRAME if drew else _IDLE
    is_busy = drew or stage.covered or stage.speaker.speaking() or stage.scene.until is not None
    lights_move = box.ports.wired.next_change(now) is not None  # virtual ones must be drawn
    is_still = not (is_busy or lights_move) and now > stage.used_at + _SETTLES
    work_at = box.next_change()
    due = min(work_at, now + (_STILL if is_still else seconds))
    pads = box.ports.pads
    poller.rest(is_still)
    pads.rest(is_still)
    is_woken = False
    while not is_woken and (left := due - monotonic()) > 0:
        is_woken = bell.wait(min(seconds, pads.glance(), left)) or bool(pygame.event.peek())
    poller.rest(False)
    if is_woken or due == work_at:  # any other step is too short for a press to pass unseen
        pads.rest(False)


def _handle(event: pygame.event.Event, window: Window, dimmer: Dimmer) -> None:
    if event.type == pygame.AUDIODEVICEREMOVED and not event.iscapture:
        window.box.stage.speaker.unplugged()
    elif event.type not in _TOUCHES or not dimmer.wake():
        window.handle(event)


def recover(box: Box, error: Exception) -> None:
    """Blanks the screen, stops the motors and leads back to the saved game."""
    log_crash(error)
    box.start(Evening(box).after_a_crash())
