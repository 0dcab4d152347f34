"""Who is the Seer? A small neural network weighs the tells. `docs/fit_seer.py` is its twin."""

import json
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from importlib.resources import files
from math import exp, log, sqrt, tanh
from operator import mul

from engine.game import Setup
from engine.protocol import Seat
from engine.voyage.logbook import Proposal
from engine.voyage.tells import Tell, Tells, figures

WEIGHTS = files("engine.voyage") / "seer_weights.json"
TRAITS = 8  # of a player, summed over the game
LEANINGS = 4  # of a Lookout in one vote, towards each thing in `shown_by`
Vector = Sequence[float]


def shown_by(tell: Tell) -> Vector:
    """What a Lookout can follow."""
    return tell.is_on, tell.is_captain, tell.vote, tell.is_on_with_mimic


def seer_odds(
    setup: Setup, mutineers: Mapping[Seat, str], proposals: Sequence[Proposal]
) -> dict[Seat, float]:
    """Log odds of each of the crew against the others, summed over whoever may be the Lookout."""
    tells = Tells(setup, mutineers)
    players = list(zip(*tells.of(proposals), strict=True))
    scale = 1 / sqrt(len(proposals))
    read = [list(map(_read, own)) for own in players]
    scores = [
        _layer("roles", [tanh(scale * sum(one[n] for one in own)) for n in range(TRAITS)])
        for own in read
    ]

    def as_lookout(lookout: int, seer: int) -> float:
        votes = zip(read[lookout], players[seer], strict=True)
        following = sum(_dot(own[TRAITS:], shown_by(tell)) for own, tell in votes)
        return scores[lookout][1] + scale * following / 2

    odds = {}
    for seer, seat in enumerate(tells.crew):
        odds[seat] = scores[seer][0]
        if tells.has_lookout:
            others = (one for one in range(len(players)) if one != seer)
            odds[seat] += log(sum(exp(as_lookout(one, seer)) for one in others))
    return odds


def _read(tell: Tell) -> Vector:
    """Its share of the traits, and then its leanings."""
    hidden = [value / (1 + exp(-value)) for value in _layer("hidden", figures(tell))]
    signs = [tell.rightness] * TRAITS + [tell.vote] * LEANINGS
    parts = [map(mul, signs, _layer("voted", hidden)), _layer("sat", hidden)]
    if tell.is_captain:
        parts.append(_layer("picked", hidden))
    return list(map(sum, zip(*parts, strict=True)))


def _layer(name: str, inputs: Vector) -> Vector:
    return [_dot(row, inputs) + row[-1] for row in _weights()[name]]


def _dot(weights: Iterable[float], inputs: Iterable[float]) -> float:
    return float(sum(map(mul, weights, inputs)))


@cache
def _weights() -> Mapping[str, Sequence[Vector]]:
    """For each layer, a row for each of its outputs. The last in a row is the bias."""
    weights: Mapping[str, Sequence[Vector]] = json.loads(WEIGHTS.read_bytes())
    return weights
