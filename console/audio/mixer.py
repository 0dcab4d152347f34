"""The sound device: one channel for speech, one for the cover sound, the rest for effects."""

import io
from pathlib import Path

import pygame

import assets
from console.audio.cards import prefer_usb_speaker

_COVER = assets.path("sounds", "cover.ogg")
DUCKED = 0.3  # about 10 dB under the voice
FADE_SECONDS = 1.2
DUCK_SECONDS = 0.25  # for the whole range, so a duck takes about half of it


class Mixer:
    """Raises `pygame.error` if there is no device."""

    def __init__(self, volume: int) -> None:
        prefer_usb_speaker()
        pygame.mixer.init(22050, -16, 1, 1024, allowedchanges=0)
        pygame.mixer.set_reserved(2)
        self._speech = pygame.mixer.Channel(0)
        self._night = pygame.mixer.Channel(1)
        self._sounds: dict[Path, pygame.mixer.Sound | None] = {}
        self._fade = 0.0
        self._duck = 1.0
        self.set_volume(volume)

    def set_volume(self, volume: int) -> None:
        # Volume goes on the sounds, since pygame resets a channel's volume at each play.
        # On any steeper curve, volume 1 would mute the ducked cover.
        self._gain = (min(max(volume, 0), 10) / 10) ** 1.4
        for sound in (*self._sounds.values(), self._speech.get_sound()):
            if sound is not None:
                sound.set_volume(self._gain)
        self._level_cover()

    def speak(self, clip: bytes) -> float:
        """Starts a WAV clip, and gives its length."""
        sound = pygame.mixer.Sound(file=io.BytesIO(clip))
        sound.set_volume(self._gain)
        self._speech.play(sound)
        return sound.get_length()

    def speaking(self) -> bool:
        return self._speech.get_busy()

    def hush(self) -> None:
        self._speech.stop()

    def play(self, file: Path) -> None:
        if (sound := self._load(file)) is not None:
            sound.play()

    def move_cover(self, seconds: float, on: bool, ducked: bool) -> None:
        fade = _toward(self._fade, float(on), seconds / FADE_SECONDS)
        duck = _toward(self._duck, DUCKED if ducked else 1.0, seconds / DUCK_SECONDS)
        if (fade, duck) == (self._fade, self._duck):
            return
        starting = fade and not self._fade
        self._fade = fade
        self._duck = duck
        sound = self._load(_COVER) if starting else None
        self._level_cover()
        if sound is not None:
            self._night.play(sound, loops=-1)
        elif not fade:
            self._night.stop()

    def close(self) -> None:
        pygame.mixer.quit()

    def _level_cover(self) -> None:
        if (sound := self._sounds.get(_COVER)) is not None:
            sound.set_volume(self._gain * self._fade * self._duck)

    def _load(self, file: Path) -> pygame.mixer.Sound | None:
        if file not in self._sounds:
            try:
                sound = pygame.mixer.Sound(file)
                sound.set_volume(self._gain)
                self._sounds[file] = sound
            except (pygame.error, OSError):  # a damaged file must not end the game
                self._sounds[file] = None
        return self._sounds[file]


def _toward(value: float, goal: float, step: float) -> float:
    return min(value + step, goal) if value < goal else max(value - step, goal)
