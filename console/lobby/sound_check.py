"""The sound check on the screen before the deal, and the warning for a table that has no sound."""

from dataclasses import replace
from math import inf

from console.box import Box
from console.lobby import printed_cards
from console.menus import steps_within
from console.menus.voice_offer import VOICE, is_fetching, voice_button, voice_menu
from console.pace import GLANCE
from console.room import Room
from console.scenes import Button, Menu, actions
from console.stage import tapped

LOUDEST = 10
_LISTEN = "listen"
_VOLUME = "volume"


class SoundCheck:
    """One evening's. The narrator speaks up by itself before the first deal only."""

    def __init__(self, box: Box) -> None:
        self.box = box
        self._has_spoken = False
        box.stage.speaker.prepare([box.texts("sound_check.line")])  # Piper is slow to start

    async def ask(self, room: Room, menu: Menu) -> str:
        """Shows the menu with the check in it, and returns the one of its own that is tapped."""
        box = self.box
        stage = box.stage
        stage.speaker.look_for_device()
        stage.show(self._with_check(room, menu))
        if not self._has_spoken:
            self._speak()
        while True:
            changing = is_fetching(box) or stage.speaker.speaking()
            action = tapped(await stage.listen(stage.now + GLANCE if changing else inf))
            if action in actions(stage.scene):
                stage.sound("tap")
                if action in actions(menu):
                    stage.speaker.hush()
                    return action
                await self._do(action)
            stage.update(self._with_check(room, menu))

    async def may_deal(self, room: Room) -> bool:
        """For a deal with no screen before it. Asks only if the table would hear nothing."""
        box = self.box
        box.stage.speaker.look_for_device()
        if not self._warning(room):
            return True
        footer = (box.button("back", "arrow_left"), box.button("deal", "cards", lit=True))
        menu = Menu(title=box.texts("sound_check.title"), footer=footer)
        return await self.ask(room, menu) == "deal"

    async def _do(self, action: str) -> None:
        box = self.box
        if action == VOICE:
            await voice_menu(box, at_once=True)
            return
        if action != _LISTEN:
            step = 1 if action.endswith("+") else -1
            box.change(volume=box.settings.volume + step)
        box.stage.speaker.look_for_device()
        self._speak()

    def _speak(self) -> None:
        self._has_spoken = True
        self.box.stage.speaker.say(self.box.texts("sound_check.line"))

    def _with_check(self, room: Room, menu: Menu) -> Menu:
        box = self.box
        volume = box.settings.volume
        warning = self._warning(room)
        emblem = "muted" if warning else "speaker"
        steps = steps_within(volume, 0, LOUDEST)
        items = [
            *menu.items,
            Button(_LISTEN, box.texts("button.test_sound"), emblem, lit=bool(warning)),
            Button(_VOLUME, box.texts("setting.volume"), value=str(volume), steps=steps),
        ]
        if offer := voice_button(box):
            items.append(offer)
        if warning:
            menu = replace(menu, title=box.texts("sound_check.silent"), text=warning)
        return replace(menu, items=tuple(items), columns=2)

    def _warning(self, room: Room) -> str:
        """A lone player and a table of phones keep their eyes open, and can read."""
        by_ear = any(player.eyes_free for player in room.players)
        box = self.box
        has_calls = printed_cards.are_used(box, room.setup.game, room.players)
        on_phones = room.held_by(room.people) == "phone" and not has_calls
        if (on_phones or room.lone_player is not None) and not by_ear:
            return ""
        cause = box.stage.speaker.trouble
        if cause != "no_device" and box.settings.volume == 0:
            cause = "no_volume"
        return box.texts(f"sound_check.{cause}") if cause else ""
