"""Paired games at tables with pads and phones, and with the wider roles and house rules."""

from dataclasses import replace
from functools import cache
from random import Random

import pytest

from console.director import own_screens, sightings
from console.gestures import feel
from console.handsets.pads.hub import Pads
from console.handsets.phones.phone import Phone
from console.handsets.phones.wire import Line, Wire
from console.means.collect import Collector
from console.question import Form
from engine.protocol import Kind
from hardware.patterns import Pattern
from tests.secrecy.onlooker import Accident, Leak, compare, compare_phones
from tests.secrecy.plans import any_game, known_to, rehearse, secrets_apart, twin, with_leaver
from tests.secrecy.plants import around
from tests.secrecy.tables import DEVICE_TABLES, EVERY_TABLE
from tests.secrecy.test_pairs import (
    ALL_ROLES,
    HIDDEN,
    SEEDS,
    dead_or_alive,
    forced_or_free,
    mafia,
    play_both,
)

pytestmark = pytest.mark.slow

EVERY_ROLE = ALL_ROLES | dict.fromkeys(["godfather", "bodyguard", "witch", "hunter", "jester"], 1)
EVERY_ROLE |= {"mafia": 1, "mason": 2}
SWITCHES = ["quiet_first_night", "first_ballot", "angel_self", "detective_sees_role"]
CASES = [(game, table) for game in ("mafia", "traitor", "wide") for table in DEVICE_TABLES]
CASES.remove(("traitor", "phones_quick"))
CASES += [("wide", table) for table in ("motor", "piezo", "touch", "mixed", "eyes_free", "quick")]


def any_plan(luck, game, table, rough):
    hidden = {"open_votes": not rough or EVERY_TABLE[table].points}
    if game == "traitor":
        return any_game(luck, game, 7, hidden | {"vote_every": 3}, rounds=3)
    hidden["reveal_roles"] = not rough
    if game == "mafia":
        return any_game(luck, game, 8, hidden | {"cast": ALL_ROLES}, rounds=2)
    switches = {name: luck.random() < 0.5 for name in SWITCHES}
    return any_game(luck, "mafia", 14, hidden | switches | {"cast": EVERY_ROLE}, rounds=2)


@cache
def pair(game, table, rough, seed):
    """With the seats whose phones know the same in both. One of them has a part to hide."""
    luck = Random(f"{game} {table} {rough} {seed}")
    plan = any_plan(luck, game, table, rough)
    plan = with_leaver(plan, luck) if rough else plan
    seats = range(1, len(plan.roles) + 1)
    phones = [seat for seat in seats if EVERY_TABLE[table].holding(seat).is_phone]
    if (
        table in ("phones_mixed", "phones_quick") and game != "traitor"
    ):  # they see when a mate with a handset locks
        phones = [seat for seat in phones if plan.roles[seat - 1] not in ("mafia", "godfather")]
    parts = [seat for seat in phones if plan.roles[seat - 1] != "villager"]
    if game == "traitor":  # a traitor knows every role
        parts = [seat for seat in phones if plan.roles[seat - 1] == "loyal"]
    other = twin(plan, luck, 150, luck.sample(parts, 1) if parts else phones[:1])
    if not secrets_apart(plan, other) >= {"roles", "picks"}:
        return pair(game, table, rough, f"{seed}'")
    a, b = (rehearse(one, luck)[1] for one in (plan, other))
    return plan, other, [seat for seat in phones if known_to(seat, a) == known_to(seat, b)]


def accidents(game, table):
    secret = "colour" if game == "traitor" else "click" if table == "quick" else "dial"
    if "phones" in table and (game == "traitor" or table != "phones_mixed"):
        return [Accident("pause", "phone", 8, 0.4), Accident("power_cut", "phone", 12, 1.2)]
    return [Accident("pause", secret, 1, 0.4), Accident("power_cut", secret, 3, 3)]


@pytest.mark.parametrize("seed", range(SEEDS))
@pytest.mark.parametrize(("game", "table"), CASES)
def test_no_secret_shows_and_no_phone_gets_what_its_seat_may_not_know(game, table, seed):
    rough = (seed + (game != "wide")) % 2  # each table has both, and the largest games are calm
    *plans, unknowing = pair(game, table, rough, seed)
    games = play_both(*plans, table, accidents(game, table) if rough else ())
    # Phones choose ahead, so a night may be settled before its leaver has gone.
    overtaken = rough and ("phones" in table or table == "quick")
    compare(*games, ignoring=["render-ahead"] if overtaken else [])
    assert overtaken or all(game.kept_to_the_plan() for game in games)
    assert unknowing or "phones" not in table
    compare_phones(*games, unknowing)


# Planted leaks


def other_voters():
    """Seat 1 votes alike in both."""
    ballots = {1: 5, 2: 5, 3: 4}, {1: 5, 2: 4, 3: 5}
    moves = [{(1, "first"): votes, (1, "deciding"): {}} for votes in ballots]
    return [mafia("mafia - - - -", some, rules=HIDDEN) for some in moves]


def a_phone_is_sent_every_role(patch):
    def leaky(real, sitting, seat):
        card = real(sitting, seat)
        return card and replace(card, text=str(sitting.match.roles))

    around(patch, own_screens, "known_to", leaky)


def every_closing_card_has_the_answer(patch):
    patch.setattr("engine.protocol.Event.reaches", lambda event, seat: True)


def a_dead_role_has_no_closing_cards(patch):
    async def leaky(real, sitting):
        if (answer := sitting.next_untold(Kind.ANSWER)) and answer.seats:
            await real(sitting)

    around(patch, sightings, "closing_cards", leaky)


def a_villager_has_nothing_to_choose(patch):
    def leaky(real, collector, question):
        if question.night and question.form is Form.PICK and question.ask is None:
            question.form = Form.READ
        real(collector, question)

    around(patch, Collector, "put", leaky)


def a_role_is_offered_only_the_names_it_may_pick(patch):
    def leaky(real, collector, question):
        if question.night and question.ask:
            question.shown = question.options
        real(collector, question)

    around(patch, Collector, "put", leaky)


def a_called_phone_lights_up(patch):
    def leaky(real, collector, question):
        question.night &= question.ask is None
        real(collector, question)

    around(patch, Collector, "put", leaky)


def a_vote_is_echoed_to_the_first_phone(patch):
    phones = {}

    def leaky(real, phone, answer):
        neighbour = phones.setdefault(phone.connection.socket.board, phone)
        if not neighbour.page.view.night:
            neighbour.amend(note=neighbour.page.view.note + answer.choice)
        return real(phone, answer)

    around(patch, Phone, "take", leaky)


def frames_are_not_padded(patch):
    def leaky(real, line, size, flags):
        real(line, line.load(), flags)

    around(patch, Line, "send_frame", leaky)


def a_tap_with_closed_eyes_is_sent_at_once(patch):
    patch.setattr(Wire, "hush", lambda wire, now: None)


def a_red_card_rumbles_longer(patch):
    patch.setitem(feel.FELT, "red", Pattern(((0, 0.5),)))


def a_light_bar_shows_who_is_awake(patch):
    patch.setattr(Pads, "play", Pads.show)


def check(plans, table, phones):
    games = play_both(*plans(), table)
    compare(*games, ignoring=["glimpse"])  # the box's own screen may give it away first
    compare_phones(*games, phones)


@cache
def check_unplanted(plans, table):
    check(plans, table, [UNKNOWING[plans]] if table == "phones" else [])


UNKNOWING = {dead_or_alive: 4, other_voters: 1}  # a seat that knows the same in both games


@pytest.mark.parametrize(
    ("plant", "plans", "table", "channel"),
    [
        (a_phone_is_sent_every_role, dead_or_alive, "phones", "phone 4"),
        (every_closing_card_has_the_answer, dead_or_alive, "phones", "phone 4"),
        (a_dead_role_has_no_closing_cards, dead_or_alive, "phones", "glance|lines|phases|screen"),
        (a_villager_has_nothing_to_choose, dead_or_alive, "phones", "glance"),
        (a_role_is_offered_only_the_names_it_may_pick, dead_or_alive, "phones", "glance"),
        (a_called_phone_lights_up, dead_or_alive, "phones_mixed", "glance"),
        (a_vote_is_echoed_to_the_first_phone, other_voters, "phones", "phone 1"),
        (frames_are_not_padded, dead_or_alive, "phones", "wire to"),
        (a_tap_with_closed_eyes_is_sent_at_once, dead_or_alive, "phones_mixed", "wire"),
        (a_red_card_rumbles_longer, forced_or_free, "pads", "motors"),
        (a_light_bar_shows_who_is_awake, dead_or_alive, "pads", "lamps"),
    ],
)
def test_a_planted_leak_is_caught(monkeypatch, plant, plans, table, channel):
    check_unplanted(plans, table)
    plant(monkeypatch)
    with pytest.raises(Leak, match=f"^({channel})"):
        check(plans, table, [int(channel[-1])] if channel.startswith("phone ") else [])
