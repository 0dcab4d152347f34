"""Hosting games: from the seats to the deal, the rematches and the game that waits."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from console.box import Box
from console.director.director import direct
from console.director.finale import ending
from console.director.printed.draw import Draw
from console.director.sitting import Sitting
from console.lobby import cast, printed_cards
from console.lobby.alone import Alone
from console.lobby.buzzers import find_out_buzzers
from console.lobby.history import scoreboard, tell_recap
from console.lobby.house_rules import set_up
from console.lobby.keepsake import hand_out_the_story
from console.lobby.practice import offer_lessons
from console.lobby.seating import Seating
from console.lobby.sound_check import SoundCheck
from console.menus import confirm, notice, phones
from console.players import Player
from console.scenes import Button, Menu, Ring
from console.store.saved import SavedSeating
from engine.game import Game, Setup
from engine.match import Diverged, Match, shuffler
from engine.protocol import Refused


class Host:
    """The table between its games: who sits where, and how each game was last set up."""

    def __init__(self, box: Box) -> None:
        self.box = box
        self.seating = Seating(box)
        self.alone = Alone(box)
        self.sound_check = SoundCheck(box)
        self.rules: dict[str, Setup] = {}  # each game as it was last set up

    @property
    def evening(self) -> int:
        return self.box.store.tonight()

    async def restore(self, seating: SavedSeating, *, is_waiting: bool) -> None:
        """After a restart. Somebody may not have kept the last game's story yet."""
        self.seating.restore(seating)
        if not is_waiting and (last := self.box.store.last_table()):
            await hand_out_the_story(self.box, last.id)

    async def offer_to_resume(self, abandoned: int | None = None) -> None:
        """Opens the waiting game, or this one, at its pause menu. "Not now" leaves it waiting."""
        box = self.box
        saved = box.store.waiting() if abandoned is None else box.store.abandoned(abandoned)
        if saved is None:
            return
        await find_out_buzzers(box)
        try:
            sitting = Sitting.resume(box, saved)
        except Diverged as why:
            means = f"{box.texts('trouble.diverged_means')}\n{why}"
            await notice(box, box.texts("trouble.diverged"), means)
            return
        if abandoned is not None:
            sitting.id = box.store.take_up(saved)
        self.rules[saved.game] = sitting.match.setup
        players = sitting.room.players
        is_this_table = self.seating.is_dealt or _ids(self.seating.players) == _ids(players)
        is_apart = sitting.room.lone_player is not None and not is_this_table
        if is_apart and not sitting.room.ports():
            if await self._play_apart(sitting, paused=True):
                await self.play_alone(sitting.match.setup.game)
        elif await self._play(sitting, paused=True):
            await self.host(sitting.match.setup.game)

    async def play_alone(self, game: Game) -> None:
        """One person by touch, and bots in the other chairs."""
        while table := await self.alone.choose(game):
            setup, players = table
            game = setup.game
            if not await self._may_replace_the_waiting_game():
                break
            if not await self._play_apart(self._deal(setup, players)):
                break
        self.box.preferences.unexplained = set()

    async def _play_apart(self, sitting: Sitting, paused: bool = False) -> bool:
        """Like `_play`, but the evening's table stays as it is."""
        while await direct(sitting, paused=paused):
            paused = False
            if (action := await self._afterwards(sitting, is_apart=True)) != "rematch":
                return action != "home"
            sitting = self._deal(sitting.room.setup, sitting.room.players)
        return False

    async def _may_replace_the_waiting_game(self) -> bool:
        box = self.box
        if not box.store.waiting():
            return True
        return await confirm(box, box.texts("menu.replace"), box.texts("menu.replace_means"))

    async def host(self, game: Game) -> None:
        box = self.box
        await find_out_buzzers(box)
        while await self.seating.take_seats(game):
            players = list(self.seating.players)
            setup = await set_up(box, game, len(players), self.rules.get(game.name), players)
            if setup is None:
                continue
            self.rules[game.name] = setup
            if not await self._may_replace_the_waiting_game():
                return
            if (setup := await self._with_latecomers(setup)) is None:
                continue
            if not await offer_lessons(box, setup, self.seating.players, self.sound_check):
                continue
            if not await self._all_have_typed() or not (
                setup := await self._with_latecomers(setup)
            ):
                continue
            if not await self._play(self._deal_to_the_table(setup)):
                return

    async def _with_latecomers(self, setup: Setup) -> Setup | None:
        """For the table as it is now. None if the host must look at it again."""
        await self.seating.hear_phones(setup.game)
        players = self.seating.players
        if all(player.bot for player in players):
            return None
        if len(players) == setup.players:
            return setup
        with suppress(Refused):
            resized = setup.game.set_up(len(players), setup.rules)
            return cast.usual(resized) if cast.is_usual(setup) else resized
        return None

    async def _all_have_typed(self) -> bool:
        """Waits while a guest types a name on a phone, unless the host deals. False for back."""
        box = self.box
        board = box.ports.phones
        if board is None or not board.somebody_types:
            return True
        menu = Menu(
            title=box.texts("menu.somebody_types"),
            text=box.texts("menu.somebody_types_means"),
            emblem="phone",
            footer=(box.button("back", "arrow_left"), box.button("deal", "cards")),
        )
        return await phones.ask_until(box, lambda: menu, lambda: not board.somebody_types) != "back"

    def _deal_to_the_table(self, setup: Setup) -> Sitting:
        self.rules[setup.game.name] = setup
        sitting = self._deal(setup, self.seating.players)
        self.seating.is_dealt = True
        self.seating.settle()
        return sitting

    def _deal(self, setup: Setup, players: Sequence[Player]) -> Sitting:
        box = self.box
        sitting = Sitting.begin(box, Match(setup, shuffler(box.luck)), players, self.evening)
        if printed_cards.are_used(box, setup.game, players):
            sitting.progress.draw = Draw()
            sitting.save()
        return sitting

    async def _play(self, sitting: Sitting, paused: bool = False) -> bool:
        """A game and its rematches. True to change the table, False for the title screen."""
        seating = self.seating
        # A saved game that is only looked at must not unseat another table.
        is_this_table = seating.is_dealt or _ids(seating.players) == _ids(sitting.room.players)
        is_this_table |= not seating.players and sitting.room.lone_player is None
        if is_this_table:
            self._save_the_seats_at_its_end(sitting)
        while await direct(sitting, paused=paused):
            room = sitting.room
            paused = False
            is_this_table = True
            self._keep_the_seats(sitting)
            await hand_out_the_story(self.box, sitting.id)
            if (action := await self._afterwards(sitting)) != "rematch":
                return action != "home"
            if not await self._all_have_typed():
                return True
            await seating.hear_phones(room.setup.game)
            if [one.port for one in seating.players] != [one.port for one in room.players]:
                return True
            if not await self.sound_check.may_deal(room):
                return True
            sitting = self._deal_to_the_table(room.setup)
            self._save_the_seats_at_its_end(sitting)
        if is_this_table:
            self._keep_the_seats(sitting)
        seating.settle()
        return False

    def _save_the_seats_at_its_end(self, sitting: Sitting) -> None:
        """No waiting game holds the table then, and the power may go during the replay."""
        sitting.on_finish = lambda: self.seating.take_from_the_game(sitting.table_afterwards())

    def _keep_the_seats(self, sitting: Sitting) -> None:
        """The next game starts from this table, with its latecomers and without its leavers."""
        room = sitting.room
        ports = self.box.ports
        latecomers = sitting.progress.latecomers.intersection(ports.numbers)
        latecomers -= {player.port for player in room.players}
        self.seating.follow_the_game(
            room.setup.game, sitting.table_afterwards(), sorted(latecomers)
        )
        self.seating.see_off(room.players, "left")
        self.seating.settle()

    async def _afterwards(self, sitting: Sitting, *, is_apart: bool = False) -> str:
        box = self.box
        room = sitting.room
        buttons = (
            box.button("rematch", "rotate", lit=True),
            box.button("recap", "book"),
            box.button("change_table", "person"),
            box.button("scores", "star"),
        )
        tools = (Button("home", emblem="arrow_left"),)
        game = room.setup.game
        end = room.record.events[-1]
        scene = ending(room, end, buttons=buttons, tools=tools, mirrored=False, tracks=())

        def with_newcomers() -> Ring:
            played = _ids(room.players)
            new = [one.name for one in self.seating.players if one.name and one.id not in played]
            hint = box.texts("hint.next_game", names=box.texts.listed(new)) if new else ""
            return scene if is_apart else replace(scene, hint=hint)

        while True:
            await self.seating.hear_phones(game)
            action = await phones.ask_until(box, with_newcomers, lambda: self.seating.calling(game))
            if action == "scores":
                await scoreboard(box, self.evening)
            elif action == "recap":
                await tell_recap(box, sitting.id)
            elif action:
                return action


def _ids(players: Sequence[Player]) -> set[str]:
    return {player.id for player in players}
