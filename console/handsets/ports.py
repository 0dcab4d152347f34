"""Every handset by its port, whatever its source."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING

from console.handsets.pads.numbering import PORTS as PAD_PORTS
from console.handsets.source import Abilities, News, Source
from console.handsets.wires import Wires
from console.players import Player, by_touch
from hardware.handsets import Handsets
from hardware.mock import MockRig
from hardware.patterns import Pattern
from hardware.wiring import Handset, Line

if TYPE_CHECKING:
    from console.handsets.pads.hub import Pads
    from console.handsets.phones.switchboard import Switchboard


class Ports:
    """Leads each port to its source.

    `rig` is set where the wired handsets are mocks too. `polled` ones have a thread.
    """

    def __init__(self, wired: Handsets, rig: MockRig | None = None, polled: bool = False) -> None:
        self.wired = wired
        self.rig = rig
        self.ring: tuple[int, ...] = ()  # the order round the table with the pads, for tonight
        self.wires = Wires(wired, rig, polled)
        self._sources: list[Source] = [self.wires]
        self.phones: Switchboard | None = None
        self.is_in_a_game = False
        self.on_phones_change: Callable[[], None] = lambda: None
        self.wake: Callable[[], None] = lambda: None  # the loop's, for news from another thread

    @cached_property
    def pads(self) -> "Pads":
        """There are none until it is opened. It is made late, since the title needs none."""
        from console.handsets.pads.hub import Pads

        pads = Pads()
        self.add(pads)
        return pads

    def add(self, source: Source) -> None:
        self._sources.append(source)

    def add_phones(self, phones: "Switchboard") -> None:
        self.phones = phones
        phones.on_change = lambda: self.on_phones_change()
        phones.is_in_a_game = lambda: self.is_in_a_game
        self.add(phones)

    @contextmanager
    def in_a_game(self) -> Iterator[None]:
        self.is_in_a_game = True
        for phone in self.phones or ():
            phone.turn_to_the_game()
        try:
            yield
        finally:
            self.is_in_a_game = False
            self.clear_screens()
            if self.phones:
                self.phones.wire.hush(None)

    def clear_screens(self) -> None:
        for phone in self.phones or ():
            phone.clear()

    def use_pads(self, pads: "Pads") -> None:
        place = self._sources.index(self.pads)
        self._sources[place] = pads
        self.pads = pads

    def is_pad(self, port: int | None) -> bool:
        return port is not None and port in PAD_PORTS

    @property
    def numbers(self) -> list[int]:
        """The ports of the handsets that anybody can pick up. A phone is its owner's."""
        apart = (self.phones, self.pads)
        shared = [source for source in self._sources if source not in apart]
        return [port for source in shared for port in source.ports] + self.pads.ready

    @property
    def lost(self) -> set[int]:
        """Those that have failed."""
        return {port for source in self._sources for port in source.failed}

    @property
    def away(self) -> set[int]:
        """Those that are asleep or out of reach, which matters only once they are needed."""
        return {port for source in self._sources if source.dozes for port in source.lost}

    @property
    def stuck(self) -> set[tuple[int, str]]:
        return {button for source in self._sources for button in source.stuck}

    def abilities(self, port: int | None) -> Abilities:
        """A seat with no port plays by touch, and has none."""
        return Abilities() if port is None else self._source_of(port).abilities(port)

    def handset(self, port: int) -> Handset:
        """The pins of a port that has pins."""
        source = self._source_of(port)
        if not isinstance(source, Wires):
            raise ValueError(f"port {port} has no pins")
        return source.handset(port)

    def fit(self, player: Player) -> Player:
        """A player from an earlier evening, on the box as it is wired now."""
        key = ""
        if player.port and (self.is_pad(player.port) or player.port in self.pads.encoders.ports):
            self.pads.keep(player.port)
        elif player.port and self.phones and player.port in self.phones.ports:
            key = self.phones[player.port].digest
        elif player.port not in self.numbers:
            return by_touch(player)
        by_ear = player.eyes_free and self.abilities(player.port).has_motor
        return replace(player, key=key, eyes_free=by_ear)

    def play(self, port: int, line: Line, pattern: Pattern, now: float) -> None:
        self._source_of(port).play(port, line, pattern, now)

    def show(self, port: int, line: Line, pattern: Pattern, now: float) -> None:
        self._source_of(port).show(port, line, pattern, now)

    def stop(self, port: int, line: Line) -> None:
        self._source_of(port).stop(port, line)

    def push(self, port: int, colour: str, down: bool) -> None:
        """A mock finger on a mock button."""
        self._source_of(port).push(port, colour, down)

    def step(self, now: float) -> None:
        for source in self._sources:
            source.step(now)

    def drive(self, now: float) -> None:
        for source in self._sources:
            source.drive(now)

    def next_change(self, now: float) -> float | None:
        first = None
        for source in self._sources:
            change = source.next_change(now)
            if change is not None and (first is None or change < first):
                first = change
        return first

    def take(self) -> list[News]:
        return [news for source in self._sources for news in source.take()]

    def all_off(self) -> None:
        for source in self._sources:
            source.all_off()

    def _source_of(self, port: int) -> Source:
        for source in self._sources:
            if port in source.ports:
                return source
        raise ValueError(f"there is no port {port}")
