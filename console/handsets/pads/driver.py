"""The thread that reads and rumbles the pads in real time, whatever a frame takes."""

import logging
import threading
from collections.abc import Callable
from time import monotonic

from hardware.bell import Bell

log = logging.getLogger("nattbord")


class Driver:
    """Calls `turn`, which says when it is next due. If that fails, `halt` stops the motors."""

    def __init__(self, turn: Callable[[float], float], halt: Callable[[], None]) -> None:
        self._turn = turn
        self._halt = halt
        self._nudged = Bell()
        self._closing = False
        self._thread = threading.Thread(target=self._run, name="pads", daemon=True)
        self._thread.start()

    @property
    def is_running(self) -> bool:
        return self._thread.is_alive()

    def nudge(self) -> None:
        self._nudged.ring()

    def close(self) -> None:
        self._closing = True
        self.nudge()
        self._thread.join()

    def _run(self) -> None:
        try:
            while not self._closing:
                due = self._turn(monotonic())
                self._nudged.wait(min(due - monotonic(), threading.TIMEOUT_MAX))
        except Exception:
            log.exception("the pads' thread has failed, so the loop drives them")
        finally:
            self._halt()
