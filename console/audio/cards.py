"""ALSA's sound cards. Its default, card 0, is HDMI or a jack, which may lead nowhere."""

import os
from contextlib import suppress
from pathlib import Path

CARDS = Path("/proc/asound")


def usb_speaker(cards: Path) -> str | None:
    """ALSA's name for the first USB card that plays."""
    for card in sorted(cards.glob("card[0-9]*")):
        with suppress(OSError):  # it is being pulled out
            if (card / "usbid").exists() and any(card.glob("pcm*p")):
                name = (card / "id").read_text("ascii", "replace").strip()
                if name.replace("_", "").isalnum():
                    return name
    return None


def prefer_usb_speaker(cards: Path = CARDS) -> None:
    """A desktop makes its own choice. With no speaker, the last one is still waited for."""
    if os.environ.get("SDL_VIDEODRIVER") == "kmsdrm" and (speaker := usb_speaker(cards)):
        os.environ["ALSA_CARD"] = speaker
