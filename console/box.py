"""The box as a whole: its parts, and the one step that a loop calls with the time."""

import logging
import traceback
from collections.abc import Callable, Coroutine, Mapping, Sequence
from dataclasses import replace
from math import inf
from pathlib import Path
from random import Random, SystemRandom
from typing import Any

from console.audio.speaker import Speaker
from console.handsets.ports import Ports
from console.mock_input import MockInput
from console.network import Radios
from console.pace import Pace
from console.players import Player
from console.preferences import Preferences
from console.scenes import Dark, Picture, Ring
from console.settings import Settings, write_settings
from console.stage import Stage
from console.store import Store
from console.words.texts import Texts
from engine.game import Game

log = logging.getLogger("nattbord")

Show = Coroutine[Any, Any, Any]


class Box:
    """Everything that outlives a game: the handsets, the stage, the store and the settings."""

    def __init__(
        self,
        games: Mapping[str, Game],
        ports: Ports,
        speaker: Speaker,
        store: Store,
        settings: Settings,
        *,
        data: Path | None = None,
        seed: int | None = None,
        lies_flat: bool = True,
        extra_texts: Mapping[str, Any] | None = None,
    ) -> None:
        self.games = games
        self.ports = ports
        self.store = store
        self.stage = Stage(ports, speaker)
        self.mock_input = MockInput(self.stage)
        self.luck = SystemRandom() if seed is None else Random(seed)
        # The wordings go round by the games' numbers, which only saved games keep over a restart.
        variety = self.luck.randrange(1000) if seed is None and data is None else seed or 0
        self.preferences = Preferences(settings, variety, data, extra_texts)
        self.button = self.preferences.button
        self.seated: dict[int, str] | None = None  # port: name, of the people in a game
        self.on_sitting: Callable[[Any], None] = lambda sitting: None
        self.turn_on_phones: Callable[[], str] | None = None  # gives why they are out of reach
        self.radios: Radios | None = None  # only the Pi sets its own Wi-Fi and Bluetooth
        self.finished = False
        self.dimmed = False
        self.crowned_after = 0  # the last game before an evening's champion was named
        self.notices: dict[str, str] = {}  # for the next title screen: a trouble, and its detail
        self.data = data  # the folder of its files; with none, nothing is kept
        self._lies_flat = lies_flat
        self._show: Show | None = None
        self._due = inf

    @property
    def settings(self) -> Settings:
        return self.preferences.settings

    @property
    def texts(self) -> Texts:
        return self.preferences.texts.in_game(self.stage.game)

    @property
    def pace(self) -> Pace:
        return self.preferences.pace

    def change(self, **changes: Any) -> None:
        """Changes settings at once, and for the next time if the disk allows."""
        if changes.get("language") and changes["language"] not in self.texts.languages():
            del changes["language"]  # its file has broken since it was offered
        new_words = "language" in changes or "gentle" in changes
        self.preferences.use(replace(self.settings, **changes), reread_texts=new_words)
        if new_words:
            self.stage.speaker.set_language(self.texts.language)
        self.stage.speaker.set_volume(self.settings.volume)
        if self.data is not None:
            try:
                write_settings(self.data, **changes)
            except OSError as error:
                log.warning("the settings were not saved: %s", error)
                self.notices["setting_unsaved"] = str(error)

    def bring_back_phones(self, guests: Sequence[Player]) -> None:
        """If these saved guests hold any, the host had turned phones on for them."""
        if any(guest.key for guest in guests):
            if self.turn_on_phones:
                self.turn_on_phones()
            if self.ports.phones:
                self.ports.phones.restore(guests)

    def seat_phones(self, players: Sequence[Player], names: Sequence[str]) -> None:
        """Tells them who has which seat, once that is on the disk."""
        if self.ports.phones:
            self.ports.phones.seat(players, names)
            self.ports.phones.wait_until(lambda: self.store.settled)

    def bot_name(self, table: Sequence[Player]) -> str:
        """One that nobody at the table has."""
        taken = {player.name for player in table}
        return next((name for name in self.texts.each("bot_names") if name not in taken), "")

    @property
    def saving(self) -> bool:
        return self.store.trouble not in ("not_saving", "newer")

    def picture(self) -> Picture:
        flat = self._lies_flat if self.settings.screen == "auto" else self.settings.screen == "flat"
        scene = self.stage.scene
        shows_a_code = isinstance(scene, Ring) and scene.code  # which a notice would shrink
        warning = "" if self.saving else self.texts("trouble.unsaved")
        if self.stage.welcoming:
            warning = self.texts("hint.welcome")
        elif self.ports.phones and scene.eyes is None and not shows_a_code:
            warning = warning or self.ports.phones.greeting()
        return self.stage.picture(warning, flat)._replace(dimmed=self.dimmed, game=self.stage.game)

    def start(self, show: Show) -> None:
        self.stop()
        self._show = show
        self._due = self.stage.now
        self.finished = False

    def stop(self) -> None:
        """Ends whatever runs, with the screen blank and the motors off."""
        show = self._show
        self._show = None
        self._due = inf
        self.finished = True
        try:
            if show is not None:
                show.close()
        finally:
            self.stage.update(Dark())
            self.stage.hush()
            self.stage.covered = False
            self.stage.speaker.cover(False)
            self.mock_input.rest()
            self.ports.all_off()

    def step(self, now: float) -> None:
        stage = self.stage
        stage.now = now
        self.mock_input.move()
        self.ports.step(now)
        stage.inbox += self.ports.take()
        stage.speaker.tick(now)
        if self._show is not None and (stage.inbox or now >= self._due or stage.fell_silent()):
            try:
                self._due = self._show.send(None)
            except StopIteration:
                self._show = None
                self._due = inf
                self.finished = True
            self.ports.drive(now)

    def next_change(self) -> float:
        """When `step` next has work, if nobody touches anything."""
        pins = self.ports.next_change(self.stage.now)
        return min(self._due, self.mock_input.due, inf if pins is None else pins)


def log_crash(error: BaseException) -> None:
    """Where, but not the message: that could quote a role or a card."""
    frames = "".join(traceback.format_tb(error.__traceback__))
    log.error("unexpected %s\n%s", type(error).__name__, frames)
    if error.__cause__ is not None:
        log_crash(error.__cause__)
