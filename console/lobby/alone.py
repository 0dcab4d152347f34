"""Playing alone: a name, the game, the size of the table and the bots' level."""

from dataclasses import replace

from console.box import Box
from console.director.tutor import topics
from console.lobby.player_menu import ask_name
from console.lobby.seating import good_table
from console.menus import ask_menu, steps_within, switch
from console.players import Player
from console.scenes import Button, Menu
from console.words.names import names
from engine.bot import LEVELS, BotLevel
from engine.game import Game, Setup


class Alone:
    """What somebody who plays alone has chosen. It is kept until the box is switched off."""

    def __init__(self, box: Box) -> None:
        self._box = box
        self._player = Player()
        self._level: str = BotLevel.CASUAL.value
        self._sizes: dict[str, int] = {}
        self._known_games: set[str] = set()  # their roles need no explaining

    async def choose(self, game: Game) -> tuple[Setup, list[Player]] | None:
        """The game and its table, or None for back."""
        box = self._box
        (self._player,) = box.store.without_the_deleted([self._player])
        while (action := await ask_menu(box, self._menu(game))) != "deal":
            if action == "back":
                return None
            if action == "game":
                game = box.games[_after(game.name, tuple(box.games))]
                box.stage.game = game.name
            else:
                await self._change(action, game)
        setup = game.set_up(self._size(game))
        box.preferences.unexplained = set() if game.name in self._known_games else topics(setup)
        self._known_games.add(game.name)
        players = [self._player]
        while len(players) < setup.players:
            players.append(Player(box.bot_name(players), bot=self._level))
        return setup, players

    async def _change(self, action: str, game: Game) -> None:
        if action == "name":
            table = [self._player]
            await ask_name(self._box, table, 0, overhear=None)
            self._player = replace(table[0], port=None, eyes_free=False)
        elif action == "level":
            self._level = _after(self._level, LEVELS)
        elif action == "explain":
            self._known_games ^= {game.name}
        else:
            self._sizes[game.name] = self._size(game) + (1 if action == "size:+" else -1)

    def _size(self, game: Game) -> int:
        return self._sizes.get(game.name, good_table(game))

    def _menu(self, game: Game) -> Menu:
        box = self._box
        texts = box.texts
        size = self._size(game)
        steps = steps_within(size, game.sizes[0], game.sizes[-1])
        items = (
            Button("name", texts("player_menu.name"), value=names([self._player], texts)[0]),
            Button("game", texts("alone.game"), value=texts.title(game.name)),
            Button("size", texts("alone.size"), value=str(size), steps=steps),
            Button("level", texts("alone.level"), value=texts(f"choice.{self._level}")),
            switch(box, "explain", texts("alone.explain"), game.name not in self._known_games),
        )
        footer = (box.button("back", "arrow_left"), box.button("deal", "cards", lit=True))
        return Menu(title=texts("button.solo"), items=items, footer=footer)


def _after(one: str, among: tuple[str, ...]) -> str:
    return among[(among.index(one) + 1) % len(among)]
