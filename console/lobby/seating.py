"""Taking seats: press to join, and tap a seat to change it."""

from collections.abc import Collection, Iterable

from console.box import Box
from console.handsets import signals
from console.handsets.phones.phone import Doing, Phone
from console.handsets.source import OtherButton
from console.lobby.player_menu import ask_name, edit_player
from console.lobby.seating_scene import SeatingScene
from console.lobby.service import order_handsets
from console.menus import confirm, handset_press, phones
from console.menus.namesakes import who_is
from console.menus.pads import greet, is_unlearnt, learn, take_back
from console.players import Player
from console.room import seat_of
from console.scenes import Lobby, actions
from console.stage import Input, Phase, tapped
from console.store.saved import SavedSeating
from console.words.names import names
from console.words.signs import with_their_signs
from console.words.wording import Wording
from engine.game import Game
from hardware.wiring import Line

_GOOD_TABLE = 7  # bots fill a table up to this


def good_table(game: Game) -> int:
    return min(max(_GOOD_TABLE, game.sizes[0]), game.sizes[-1])


class Seating:
    """The players round the table, and the screen on which they sit down."""

    def __init__(self, box: Box) -> None:
        self.box = box
        self.players: list[Player] = []
        self._arrivals: list[int] = []  # ports that were pressed, and are not seated yet
        self._newest: int | None = None  # the port that was pressed last
        self._is_restored = False  # and its pads have not been asked for yet
        self.is_dealt = False  # so the game that waits has the table, and saves it
        self._saved: object = None
        box.ports.on_phones_change = self._save

    def restore(self, saved: SavedSeating) -> None:
        """The table as it was before a restart."""
        self.players = list(saved.seated)
        self._is_restored = True
        self.box.bring_back_phones([*saved.seated, *saved.waiting])
        self.settle()

    def follow_the_game(self, game: Game, players: list[Player], latecomers: Iterable[int]) -> None:
        """The table is now what a game has left of it."""
        self.take_from_the_game(players)
        for port in latecomers:
            self.join(game, port)

    def take_from_the_game(self, players: list[Player]) -> None:
        """Saves them, and tells nobody yet."""
        self.players = players
        self.is_dealt = self._is_restored = False
        self._save()

    def settle(self) -> None:
        """Saves the table, and tells the phones."""
        box = self.box
        self.players[:] = with_their_signs(self.players)
        self._save()
        box.seat_phones(self.players, names(self.players, box.texts))
        if box.seated and not self.is_dealt:  # some may have gone since the last game
            held = {player.port for player in self.players}
            box.seated = {port: name for port, name in box.seated.items() if port in held}

    def _save(self) -> None:
        self.players[:] = self.box.store.without_the_deleted(self.players)
        board = self.box.ports.phones
        unseated = board.unseated if board else []
        waiting = tuple(Player(one.name, port=one.port, key=one.digest, id="") for one in unseated)
        seating = SavedSeating(() if self.is_dealt else tuple(self.players), waiting)
        if (state := (seating, [one.id for one in seating.seated])) != self._saved:
            self._saved = state
            self.box.store.save_seating(seating)

    async def take_seats(self, game: Game) -> bool:
        """True once the table is ready, False for back."""
        box = self.box
        stage = box.stage
        box.seated = None
        self._newest = None
        self.is_dealt = False
        stage.phase(Phase.LOBBY)
        stage.hush()
        last = box.store.last_table()
        before = list(last.players) if last and len(last.players) <= game.sizes[-1] else []
        if self._is_restored:
            self._is_restored = False
            self._seat_again(game, self.players)
        self.players = list(map(box.ports.fit, self.players))  # a game may have replaced a phone
        await self._seat_arrivals(game)
        stage.show(self._scene(game, bool(before)))
        while True:
            heard = await stage.listen()
            if not await self._hear_a_pad(heard, game):
                self._greet(heard)
            action = tapped(heard)
            if action in actions(stage.scene):
                if action in ("next", "back"):
                    return action == "next"
                stage.sound("tap")
                await self._do(action, game, before)
            await self._seat_arrivals(game)
            stage.update(self._scene(game, bool(before)))

    def _greet(self, heard: Input | None) -> None:
        """A press is answered at once, even while somebody else has the keyboard."""
        box = self.box
        if press := handset_press(box, heard):
            self._arrive(press.port, press.colour)
        elif isinstance(heard, OtherButton) and heard.port in box.ports.numbers:
            self._arrive(heard.port, "blue")

    def _arrive(self, port: int, colour: str) -> None:
        greet(self.box, port, colour)
        if not (self._is_free_pad(port) and self._pads_asleep()):  # it may be a sleeper's
            self._arrivals.append(port)
            self._newest = port

    async def _hear_a_pad(self, heard: Input | None, game: Game) -> bool:
        """True if a pad's buttons were asked for, or it has taken back the seat that is lit."""
        box = self.box
        if isinstance(heard, OtherButton) and is_unlearnt(box, heard.port):
            if await learn(box, heard.port):
                self._arrive(heard.port, "blue")
            return True
        press = handset_press(box, heard)
        if not (press and self._is_free_pad(press.port) and self._pads_asleep()):
            return False
        owners = box.ports.pads.owners(press.port)
        place = min(self._pads_asleep(), key=lambda place: self.players[place].port not in owners)
        player = self.players[place]
        assert player.port is not None
        take_back(box, press.port, player.port)
        self.players[place] = box.ports.fit(player)
        self._newest = player.port
        self._call_a_sleeper(game)
        return True

    def _is_free_pad(self, port: int) -> bool:
        return self.box.ports.is_pad(port) and all(one.port != port for one in self.players)

    def _pads_asleep(self) -> list[int]:
        """The places of those whose pad is asleep."""
        lost = self.box.ports.pads.lost
        return [place for place, player in enumerate(self.players) if player.port in lost]

    def _call_a_sleeper(self, game: Game) -> None:
        stage = self.box.stage
        stage.hush()
        for place in self._pads_asleep()[:1]:
            words = Wording(self.box.texts, game.name, self.players)
            stage.begin_line(words.line("pad_asleep", place + 1))
            stage.subtitle = ""  # the hint says it

    def _seat_again(self, game: Game, before: list[Player]) -> None:
        """Nothing says which pad was whose, so each player presses theirs in turn."""
        ports = self.box.ports
        self.box.bring_back_phones(before)
        self.players = list(map(ports.fit, before))
        for player in self.players:
            if player.port and ports.is_pad(player.port):
                ports.pads.vacate(player.port)
        self._call_a_sleeper(game)

    async def _seat_arrivals(self, game: Game) -> None:
        while self._arrivals:
            self.join(game, self._arrivals.pop(0))
        await self.hear_phones(game)

    def calling(self, game: Game) -> Phone | None:
        """A phone that has joined, left or given another name."""
        for phone in self.box.ports.phones or ():
            if phone.is_seated and (phone.doing is Doing.LEFT or phone.new_name):
                return phone
        newcomers = phones.newcomers(self.box)
        return next(
            (one for one in newcomers if not one.found_no_room or self._has_room(game)), None
        )

    async def hear_phones(self, game: Game) -> None:
        self.settle()
        while phone := self.calling(game):
            await self._hear(phone, game)
            self.settle()

    async def _hear(self, phone: Phone, game: Game) -> None:
        box = self.box
        table = self.players
        if phone.doing is Doing.LEFT:
            self.players = [one for one in table if one.port != phone.port]
            assert box.ports.phones is not None
            box.ports.phones.dismiss(phone.port, "left")
        elif phone.is_seated:
            place = [one.port for one in table].index(phone.port)
            typed, phone.new_name = phone.new_name, ""
            if typed != table[place].name:
                table[place] = await who_is(box, typed, table[place], table)
        elif guest := await phones.introduce(box, phone, table):
            if any(one.id == guest.id for one in table):
                self.players = [guest if one.id == guest.id else one for one in table]
            elif self._make_room(game):
                table.append(guest)
            else:
                phone.found_no_room = True
                return
            box.stage.sound("join")

    def see_off(self, before: list[Player], why: str) -> None:
        """Dismisses the phones of those who have lost their seats, or now play another way."""
        if board := self.box.ports.phones:
            ports = {one.port for one in self.players}
            ids = {one.id for one in self.players}
            were_here = {one.id for one in before}
            for phone in board:
                if phone.guest and phone.guest.id in were_here and phone.port not in ports:
                    if phone.guest.id not in ids:
                        board.dismiss(phone.port, why)
                    elif phone.is_seated:
                        board.dismiss(phone.port, "moved")

    async def _do(self, action: str, game: Game, before: list[Player]) -> None:
        box = self.box
        players = self.players
        seated = list(players)
        if action == "add_player":
            players.append(Player())
        elif action == "add_bot":
            self._add_bot()
        elif action == "fill_with_bots":
            while len(players) < good_table(game):
                self._add_bot()
        elif action == "same_again":
            self._seat_again(game, before)
        elif action == "names":
            await self._ask_names(game)
        elif action == "phones":
            await phones.turn_on_or_help(box)
        elif action == "turn":
            players.insert(0, players.pop())
        elif action == "order" and await order_handsets(box):
            self._sort_handsets()
        elif action == "clear" and await confirm(box, box.texts("menu.clear_table"), "", "trash"):
            players.clear()
        elif seat := seat_of(action):
            await edit_player(box, players, seat - 1, overhear=self._greet)
            self.players = list(map(box.ports.fit, players))  # an encoder may be forgotten
        self.see_off(seated, "removed")

    async def _ask_names(self, game: Game) -> None:
        """Once round the table. The long buzz tells whose turn it is."""
        box = self.box
        asked: set[str] = set()
        while waiting := self._nameless(but=asked):
            place = waiting[0]
            asked.add(self.players[place].id)
            if port := self.players[place].port:
                box.ports.play(port, Line.BUZZER, signals.YOU, box.stage.now)
            if not await ask_name(box, self.players, place, skippable=True, overhear=self._greet):
                return
            await self._seat_arrivals(game)

    def _nameless(self, but: Collection[str] = ()) -> list[int]:
        """Their places."""
        return [n for n, one in enumerate(self.players) if not one.name and one.id not in but]

    def _sort_handsets(self) -> None:
        """Those with no handset keep their places."""
        wired = [player for player in self.players if player.port]
        wired.sort(key=lambda player: self._rank(player.port))
        self.players = [wired.pop(0) if player.port else player for player in self.players]

    def _rank(self, port: int | None) -> tuple[int, int]:
        ring = self.box.ports.ring or self.box.settings.ring
        if port is None or not self.box.ports.abilities(port).has_buttons:
            return 2, 0
        return (0, ring.index(port)) if port in ring else (1, port)

    def join(self, game: Game, port: int) -> None:
        players = self.players
        if any(player.port == port for player in players):
            return
        if self._make_room(game):
            players.insert(self._place_for(port), self.box.ports.fit(Player(port=port)))
            self.box.stage.sound("join")

    def _has_room(self, game: Game) -> bool:
        most = game.sizes[-1]
        return len(self.players) - any(one.bot for one in self.players) < most

    def _make_room(self, game: Game) -> bool:
        """At a full table, a late guest takes a bot's chair."""
        if not self._has_room(game):
            return False
        if len(self.players) >= game.sizes[-1]:
            self.players.remove([player for player in self.players if player.bot][-1])
        return True

    def _place_for(self, port: int) -> int:
        """After the nearest handset before it, so that a ring that was turned stays in order."""
        if self.box.ports.is_pad(port) and port not in self.box.ports.ring:
            return len(self.players)  # pads sit in the order in which they press
        places = {
            self._rank(player.port): place
            for place, player in enumerate(self.players)
            if player.port is not None
        }
        if earlier := [rank for rank in places if rank < self._rank(port)]:
            return places[max(earlier)] + 1
        return places[min(places)] if places else 0

    def _add_bot(self) -> None:
        self.players.append(Player(self.box.bot_name(self.players), bot="casual"))

    def _scene(self, game: Game, had_table: bool) -> Lobby:
        drawn = SeatingScene(
            self.box, self.players, self._newest, self._pads_asleep(), self._nameless()
        )
        return drawn.scene(game, had_table)
