"""Offers the natural voice of the box's language, and shows it coming."""

from math import inf
from typing import TYPE_CHECKING

from console.box import Box
from console.pace import GLANCE
from console.scenes import Button, Menu, actions
from console.stage import tapped

if TYPE_CHECKING:
    from console.audio.natural import Fetch, NaturalVoices

VOICE = "voice"  # the action of a button that leads here


def voice_button(box: Box) -> Button | None:
    """While there is a voice to get."""
    natural = box.stage.speaker.natural
    if natural is None or not (size := natural.missing_mb(box.texts.language)):
        return None
    fetch = natural.fetches.get(box.texts.language)
    if fetch is None:
        value = box.texts("voice.size", size=size)
    elif fetch.failure:
        value = box.texts("voice.failed")
    else:
        value = f"{fetch.done:.0%}"
    return Button(VOICE, box.texts("voice.title"), "talk", value)


def was_put_off(box: Box) -> bool:
    """Whether the host has left the offer, or the download, before the voice was there."""
    natural = box.stage.speaker.natural
    if natural is None or not natural.missing_mb(box.texts.language):
        return False
    return natural.declined or box.texts.language in natural.fetches


def is_fetching(box: Box) -> bool:
    natural = box.stage.speaker.natural
    return natural is not None and any(fetch.running for fetch in natural.fetches.values())


async def offer_voice(box: Box) -> None:
    """For when a language has been chosen. Once declined, it waits for its button."""
    natural = box.stage.speaker.natural
    if natural is None or natural.declined or box.texts.language in natural.fetches:
        return
    if natural.missing_mb(box.texts.language):
        await voice_menu(box)


async def voice_menu(box: Box, *, at_once: bool = False) -> None:
    """`at_once` is for a button that has shown the size. The host may leave while it comes."""
    stage = box.stage
    language = box.texts.language
    if (natural := stage.speaker.natural) is None:
        return
    if at_once and language not in natural.fetches:
        natural.fetch(language)
    while (fetch := natural.fetches.get(language)) or natural.missing_mb(language):
        stage.update(_menu(box, natural, fetch))
        action = tapped(await stage.listen(stage.now + GLANCE if fetch else inf))
        if action not in actions(stage.scene):
            continue
        stage.sound("tap")
        if action in ("get_voice", "try_again"):
            natural.fetch(language)
            continue
        if action != "meanwhile":
            natural.declined = True
            natural.cancel(language)
        return
    # Not said: Piper is slow to start, so espeak-ng would stand in for its first line.
    stage.speaker.prepare([box.texts("sound_check.line")])
    stage.sound("chime")


def _menu(box: Box, natural: "NaturalVoices", fetch: "Fetch | None") -> Menu:
    texts = box.texts
    if fetch is None:
        return Menu(
            title=texts("voice.title"),
            emblem="talk",
            text=texts("voice.offer", size=natural.missing_mb(texts.language)),
            footer=(box.button("not_now"), box.button("get_voice", "check", lit=True)),
        )
    if fetch.failure:
        return Menu(
            title=texts("voice.failure"),
            emblem="warning",
            text=f"{texts(f'voice.why_{fetch.failure}')} {texts('voice.play_anyway')}",
            footer=(box.button("not_now"), box.button("try_again", "rotate", lit=True)),
        )
    return Menu(
        title=texts("voice.coming"),
        emblem="talk",
        text=texts("voice.coming_means"),
        done=fetch.done,
        footer=(box.button("stop_fetching"), box.button("meanwhile", "arrow_right", lit=True)),
    )
