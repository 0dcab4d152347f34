"""An evening's points, its champion and its best moments."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from console.history.drama import drama_of, in_hindsight, judge_of
from console.history.recap import StoryLine, retelling, wording_of
from console.store import SavedGame
from console.words.signs import signs_of
from console.words.texts import Texts
from engine.protocol import Kind, Seat
from engine.table import Exit

WIN = 3  # points; a good play is worth one
_BEST_MOMENTS = 3


class Score(NamedTuple):
    """One guest's evening. The name, the seat and the sign are those of their last game."""

    name: str
    seat: Seat
    points: int = 0
    wins: int = 0
    games: int = 0
    sign: int = 0

    @property
    def rank(self) -> tuple[int, int]:
        """The lower the better. Wins part those with equal points."""
        return -self.points, -self.wins


def counted(games: Sequence[SavedGame]) -> list[SavedGame]:
    """A game alone against bots is no part of a table's evening."""
    together = [game for game in games if sum(not one.bot for one in game.players) > 1]
    return together or list(games)


def standings(games: Sequence[SavedGame]) -> list[Score]:
    """The best first. One with no name is known by their seat, so only if in the last game."""
    scores: dict[str, Score] = {}
    for game in games:
        judge = judge_of(game)
        plays = Counter(judge.good_plays(in_hindsight(game)) if judge else ())
        winners = game.winning_seats
        signs = signs_of(game.players)
        for seat, player in enumerate(game.players, start=1):
            if not player.bot:
                old = scores.get(player.id, Score("", 0))
                won = seat in winners
                points = old.points + WIN * won + plays[seat]
                scores[player.id] = Score(
                    player.name, seat, points, old.wins + won, old.games + 1, signs[seat - 1]
                )
    seated = {player.id for game in games[-1:] for player in game.players}
    known = [score for id, score in scores.items() if score.name or id in seated]
    return sorted(known, key=lambda one: (one.rank, one.games, one.name.casefold(), one.seat))


def best_moments(games: Sequence[SavedGame], texts: Texts) -> list[StoryLine]:
    """The greatest turning points, in order, and from as many games as may be. Slow."""
    found = []
    for number, game in enumerate(games, start=1):
        drama = drama_of(game)
        lines = retelling(game, drama, wording_of(game, texts))
        turns = [place for place in lines if drama.weights[place]]
        turns = [place for place in turns if drama.events[place].name != Exit.LEFT]
        # A card that is played makes a poor tale, however much hung on it.
        turns.sort(key=lambda at: (drama.events[at].kind is Kind.CARD, -drama.weights[at]))
        for rank, place in enumerate(turns):
            title = texts.title(game.game)
            text = texts("evening.moment", number=number, game=title, moment=lines[place].text)
            line = StoryLine(text, f"{game.game}/{lines[place].emblem}")
            found.append(((rank, -drama.weights[place]), (number, place), line))
    best = sorted(found)[:_BEST_MOMENTS]
    return [line for _, _, line in sorted(best, key=lambda one: one[1])]
