"""What the screen shows while seats are taken."""

from dataclasses import dataclass

from console.box import Box
from console.menus import phones
from console.menus.pads import buttons_of
from console.players import Player
from console.scenes import Button, Chip, Lobby
from console.words.names import names
from console.words.signs import emblem_of, signs_of
from engine.game import Game

_EMPTY = Button("")


@dataclass(frozen=True)
class SeatingScene:
    """The table as it stands."""

    box: Box
    players: list[Player]
    newest: int | None  # the port that was pressed last
    sleepers: list[int]  # the places whose pad is asleep
    nameless: list[int]

    def scene(self, game: Game, had_table: bool) -> Lobby:
        texts = self.box.texts
        count = len(self.players)
        return Lobby(
            chips=self._chips(),
            headline=texts("menu.seated", count=count) if count else texts("menu.take_seats"),
            emblem=game.name,
            hint=self._hint(game),
            buttons=self._buttons(game),
            footer=self._footer(game, had_table),
            tools=self._tools(),
            mirrored=False,
            code=phones.code(self.box),
        )

    def _chips(self) -> tuple[Chip, ...]:
        chips = []
        ports = self.box.ports
        signs = signs_of(self.players)
        for place, name in enumerate(names(self.players, self.box.texts)):
            player = self.players[place]
            emblem = "plug" if player.port in ports.away else ports.abilities(player.port).kind
            is_newest = player.port is not None and player.port == self.newest
            is_lit = place == self.sleepers[0] if self.sleepers else is_newest
            chip = Chip(
                name,
                "lit" if is_lit else "plain",
                "bot" if player.bot else emblem,
                action=f"seat:{place + 1}",
                sign=emblem_of(signs[place]),
            )
            chips.append(chip)
        return tuple(chips)

    def _hint(self, game: Game) -> str:
        box = self.box
        texts = box.texts
        if len(self.players) > game.sizes[-1]:
            return texts("hint.too_many", most=game.sizes[-1])
        if lost := sorted(box.ports.lost):
            return texts("service.lost", ports=texts.listed(map(str, lost)))
        if self.sleepers:
            return texts("pad.asleep", name=names(self.players, texts)[self.sleepers[0]])
        if waiting := phones.newcomers(box):
            return texts("hint.newcomer.full", name=waiting[0].name)
        if away := [place for place, one in enumerate(self.players) if one.port in box.ports.away]:
            return texts("hint.phone_away", name=names(self.players, texts)[away[0]])
        join = texts("hint.join" if box.ports.numbers else "hint.join_touch")
        if box.ports.pads.connected:
            join = buttons_of(box, self.newest) or texts("pad.join")
        if phones.code(box):
            join = texts("hint.scan")
        if not self.nameless:
            return join
        if len(self.players) in game.sizes:
            return f"{join}\n{texts('hint.name_or_skip')}"
        name = names(self.players, texts)[self.nameless[0]]
        return f"{join}\n{texts('hint.name', name=name)}"

    def _tools(self) -> tuple[Button, ...]:
        tools = []
        if len(self.players) > 1:
            tools.append(Button("turn", emblem="rotate"))
            held = [one for one in self.players if self.box.ports.abilities(one.port).has_buttons]
            tools.append(Button("order", emblem="dial") if len(held) > 2 else _EMPTY)
            tools.append(Button("clear", emblem="trash"))
        return tuple(tools)

    def _buttons(self, game: Game) -> tuple[Button, ...]:
        """Each keeps its place, since "Add a player" is tapped many times in a row."""
        box = self.box
        has_room = len(self.players) < game.sizes[-1]
        return (
            box.button("add_player", "touch") if has_room else _EMPTY,
            box.button("add_bot", "plus") if has_room else _EMPTY,
            phones.button(box),
        )

    def _footer(self, game: Game, had_table: bool) -> tuple[Button, ...]:
        box = self.box
        name_them = [box.button("names", "person", lit=True)] if self.nameless else []
        return box.button("back", "arrow_left"), *name_them, self._main_button(game, had_table)

    def _main_button(self, game: Game, had_table: bool) -> Button:
        box = self.box
        count = len(self.players)
        has_people = any(not player.bot for player in self.players)
        if has_people and count in game.sizes:
            return box.button("next", "arrow_right", lit=not self.nameless)
        if has_people and count < game.sizes[0]:
            return box.button("fill_with_bots", "bot")
        if had_table and not count:
            return box.button("same_again", "history", lit=True)
        return _EMPTY
