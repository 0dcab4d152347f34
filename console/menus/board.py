"""All of the board, since the screen of a talk has room for only the top of each list."""

from dataclasses import replace

from console.menus.leafing import leaf_through
from console.menus.pages import even_parts
from console.room import Room
from console.room.evidence import board
from console.scenes import Menu

_CLAIMS_A_PAGE = 6
_VOTES_A_PAGE = 4
_ROLES_A_PAGE = 10


async def show_board(room: Room) -> None:
    whole = board(room.as_it_was(), room.words)
    votes, claims = whole.titles
    said = [replace(claim, note="") for claim in whole.claims]
    cast = room.texts("board.cast")
    pages = [
        *(Menu(title=claims, items=part) for part in even_parts(said, _CLAIMS_A_PAGE)),
        *(Menu(title=votes, bars=part) for part in even_parts(whole.votes, _VOTES_A_PAGE)),
        *(
            Menu(title=cast, items=part, columns=2)
            for part in even_parts(whole.cast, _ROLES_A_PAGE)
        ),
    ]
    await leaf_through(room, pages)
