"""Fits the network of `engine/voyage/seer_odds.py` to Voyage scripts. Not part of the tests.

pip install torch
python docs/fit_seer.py GAMES.jsonl

Every fourth line, from the second, is held out.
"""

import json
import sys
from pathlib import Path
from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional

from console.games import GAMES
from engine.script import read_script, referee
from engine.voyage.logbook import Logbook
from engine.voyage.names import MUTINOUS, Hand
from engine.voyage.seer_odds import LEANINGS, TRAITS, WEIGHTS, shown_by
from engine.voyage.tells import Tell, Tells, figures

HIDDEN = 48
EPOCHS = 30
BATCH = 64


class Game(NamedTuple):
    """One game, or a batch of them. The tensors go by proposal and then by player."""

    figures: Tensor
    shown: Tensor
    weight: Tensor  # of each proposal; 0 where a batch is padded
    has_lookout: Tensor
    pair: Tensor  # the Seer and the Lookout, as one number


def game_of(line: str) -> Game | None:
    match = referee(read_script(json.loads(line), GAMES))
    roles = dict(enumerate(match.roles, start=1))
    if Hand.SEER not in match.roles:
        return None
    tells = Tells(match.setup, {seat: role for seat, role in roles.items() if role in MUTINOUS})
    rows = list(tells.of(Logbook(match.events).proposals))
    crew = [roles[seat] for seat in tells.crew]
    seer = crew.index(Hand.SEER)
    lookout = crew.index(Hand.LOOKOUT) if tells.has_lookout else seer
    return Game(
        torch.tensor([list(map(figures, row)) for row in rows]).float(),
        torch.tensor([list(map(shown_by, row)) for row in rows]).float(),
        torch.full((len(rows), 1, 1), len(rows) ** -0.5),
        torch.tensor([[tells.has_lookout]]),
        torch.tensor([seer * len(crew) + lookout]),
    )


class Network(nn.Module):
    """Gives the log odds of each pair of a Seer and a Lookout."""

    def __init__(self, inputs: int) -> None:
        super().__init__()
        self.hidden = nn.Linear(inputs, HIDDEN)
        self.voted, self.sat, self.picked = (nn.Linear(HIDDEN, TRAITS + LEANINGS) for _ in range(3))
        self.roles = nn.Linear(TRAITS, 2)

    def __call__(self, games: Game) -> Tensor:
        tell = Tell(*games.figures[..., :5].split(1, -1), [])
        hidden = functional.silu(self.hidden(functional.dropout(games.figures, 0.05)))
        hidden = functional.dropout(hidden, 0.4)
        signs = torch.cat([tell.rightness] * TRAITS + [tell.vote] * LEANINGS, -1)
        read = signs * self.voted(hidden) + self.sat(hidden) + tell.is_captain * self.picked(hidden)
        traits, leanings = (read * games.weight).split([TRAITS, LEANINGS], -1)
        as_seer, as_lookout = self.roles(traits.sum(1).tanh()).unbind(-1)
        following = torch.einsum("gpsk,gplk->gsl", games.shown, leanings) / 2
        odds = as_seer[:, :, None] + games.has_lookout * (following + as_lookout[:, None, :])
        is_same = torch.eye(odds.shape[1], dtype=torch.bool)
        return odds.masked_fill(is_same == games.has_lookout, -1e9).flatten(1)


def batches(games: list[Game]) -> list[Game]:
    """Each of one size of crew, and of about one length."""
    found = []
    for crew in sorted({game.figures.shape[1] for game in games}):
        alike = [game for game in games if game.figures.shape[1] == crew]
        alike.sort(key=lambda game: len(game.weight) + 4 * torch.rand(1).item())
        for start in range(0, len(alike), BATCH):
            parts = zip(*alike[start : start + BATCH], strict=True)
            found.append(Game(*(nn.utils.rnn.pad_sequence(part, True) for part in parts)))
    return [found[place] for place in torch.randperm(len(found))]


def main(file: str) -> None:
    torch.manual_seed(0)
    lines = Path(file).read_text("utf-8").splitlines()
    games = [game for n, line in enumerate(lines) if n % 4 != 1 and (game := game_of(line))]
    network = Network(games[0].figures.shape[-1])
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.08)
    steps = EPOCHS * len(batches(games))
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 0.01, total_steps=steps)
    for batch in (batch for _ in range(EPOCHS) for batch in batches(games)):
        optimiser.zero_grad()
        loss = functional.cross_entropy(network(batch), batch.pair[:, 0], reduction="sum")
        (loss / BATCH).backward()
        optimiser.step()
        schedule.step()
    weights = {
        name: torch.column_stack([layer.weight, layer.bias]).double().round(decimals=3).tolist()
        for name, layer in network.named_children()
    }
    Path(str(WEIGHTS)).write_text(json.dumps(weights).replace("], ", "],\n") + "\n", "utf-8")


if __name__ == "__main__":
    main(*sys.argv[1:])
