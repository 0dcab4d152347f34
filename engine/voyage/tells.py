"""What may give a Seer away: each vote and team of the crew, as the unmasked mutineers see it."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from math import log
from typing import NamedTuple

from engine.game import Setup
from engine.protocol import Seat
from engine.voyage.deduction import Bands, chance_of_fewer
from engine.voyage.logbook import Proposal
from engine.voyage.names import MOST_REFUSALS, Hand


class Tell(NamedTuple):
    """What one of the crew did about one team. Each figure lies between about -1 and 2."""

    vote: int  # 1 for yes, and -1 for no
    rightness: int  # 1 if a Seer would vote so, and else -1
    is_captain: bool
    is_on: bool
    is_on_with_mimic: bool
    setting: list[float]


class Tells:
    """Goes through a game, team by team. A change here needs `docs/fit_seer.py` to be run."""

    def __init__(self, setup: Setup, mutineers: Mapping[Seat, str]) -> None:
        self.crew = [seat for seat in setup.seats if seat not in mutineers]
        self.has_lookout = Hand.LOOKOUT in setup.cast
        self._setup = setup
        self._mutineers = frozenset(mutineers)
        self._shadow = {seat for seat, role in mutineers.items() if role == Hand.SHADOW}
        self._mimic = {seat for seat, role in mutineers.items() if role == Hand.MIMIC}
        self._plain = self._mutineers - self._shadow  # to a Seer
        self._bands = Bands(setup)
        self._earlier: list[Proposal] = []
        self._exposed: set[Seat] = set()  # those who have stood a watch with a red
        self._proven: set[Seat] = set()  # or one without
        self._habits: dict[tuple[Seat, object], list[float]] = defaultdict(list)

    def of(self, proposals: Sequence[Proposal]) -> Iterator[list[Tell]]:
        """For each proposal, in the order of `crew`."""
        views = None
        for proposal in proposals:
            views = views or [self._bands.given(clear=[seat]) for seat in self.crew]
            common = [*self._of_the_team(proposal), *self._of_the_game(proposal)]
            yield [
                self._tell(proposal, seat, chance_of_fewer(1, proposal.team, view), common)
                for seat, view in zip(self.crew, views, strict=True)
            ]
            self._earlier.append(proposal)
            if proposal.reds is not None:
                self._bands.weigh_deeds(proposal, proposal.reds)
                (self._exposed if proposal.reds else self._proven).update(proposal.team)
                views = None

    def _tell(self, proposal: Proposal, seat: Seat, seems_fair: float, common: list[float]) -> Tell:
        team = proposal.team
        is_aye = seat in proposal.ayes
        is_on = seat in team
        is_foul = bool(team & self._plain)
        is_captain = seat == proposal.captain
        mates = set(self.crew) - {seat}
        backing = len(mates & proposal.ayes) / len(mates)
        cases = [(on, foul) for on in (True, False) for foul in (True, False)]
        habits = [self._habits[seat, case] for case in (*cases, "against the rest")]
        setting = [
            *common,
            seems_fair,  # to a sailor in this seat
            -log(max(seems_fair, 0.02)) / 2,
            backing,
            seat in self._exposed,
            seat in self._proven,
            bool(team & mates & self._exposed),
            *(sum(habit) / (len(habit) + 1) for habit in habits),
        ]
        vote = 1 if is_aye else -1
        if not proposal.was_forced:
            self._habits[seat, (is_on, is_foul)].append(vote)
            if not is_captain:
                self._habits[seat, "against the rest"].append(is_aye - backing)
        rightness = -vote if is_foul else vote
        return Tell(vote, rightness, is_captain, is_on, is_on and bool(team & self._mimic), setting)

    def _of_the_team(self, proposal: Proposal) -> list[float]:
        team = proposal.team
        blue_watches = [one.team for one in self._earlier if one.reds == 0]
        kinds = (self._plain, self._shadow, self._mimic)
        return [
            *(bool(team & kind) for kind in kinds),
            *(proposal.captain in kind for kind in kinds),
            len(team & self._plain) > 1,
            bool(team & self._plain & self._exposed),
            bool(blue_watches) and blue_watches[-1] <= team,
            proposal.captain in team,
            len(team) / self._setup.players,
            len(proposal.ayes & self._mutineers) / len(self._mutineers),
            proposal.reds is not None,
            bool(proposal.reds),
        ]

    def _of_the_game(self, proposal: Proposal) -> list[float]:
        refusals = sum(one.leg == proposal.leg for one in self._earlier)
        reds = [one.reds for one in self._earlier]
        return [
            *(proposal.leg == leg for leg in range(1, 6)),
            refusals / 2,
            refusals == 0,
            refusals == MOST_REFUSALS - 1,
            reds.count(0) / 2,
            sum(map(bool, reds)) / 2,
            len(self._earlier) / 10,
            (self._setup.players - 5) / 3,
            self.has_lookout,
            bool(self._mimic),
            bool(self._shadow),
        ]


def figures(tell: Tell) -> list[float]:
    return list(map(float, (*tell[:-1], *tell.setting)))
