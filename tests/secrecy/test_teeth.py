"""Leaks planted in the box, each caught by the comparison in the channel where it lies."""

import pytest

from tests.secrecy import plants
from tests.secrecy import test_pairs as pairs
from tests.secrecy.onlooker import Accident, Leak, compare
from tests.secrecy.test_pairs import (
    dead_or_alive,
    forced_or_free,
    other_voters,
    play_both,
)

pytestmark = pytest.mark.slow


def a_refused_and_a_free_pick():
    """With this many locks, some guest tries their own name first."""
    deals = "mafia detective sheriff angel kurt -", "- kurt angel sheriff detective mafia"
    return [pairs.mafia(deal, {}) for deal in deals]


def dozing_detectives():
    return pairs.dozing(pairs.two_detectives(), (1, "detective"))


def mafia_in_the_last_seat_or_not():
    return [pairs.mafia(deal, {}) for deal in ("mafia - - - -", "- - - - mafia")]


def at_the_talk(kind):
    return [Accident(kind, "talk", 1, 0.2)]


TIMING = "lines|phases|screen|sounds|motors|render|glimpse"
MID_BUZZ = [Accident("pause", "dial", 2, 0.4)]
DEALS = mafia_in_the_last_seat_or_not
BOTS = pairs.bots_with_and_without_roles
SHOT = pairs.either_was_the_sheriff
# For each plant: the pair, the table, the accidents, and the channels in which it may first show
LEAKS = {
    plants.a_dead_role_is_skipped: (dead_or_alive, "motor", (), TIMING),
    plants.a_dead_role_is_a_hundredth_of_a_second_quicker: (dead_or_alive, "touch", (), "glimpse"),
    plants.the_long_buzz_outlasts_the_ticks: (dead_or_alive, "motor", (), "motors"),
    plants.no_motor_runs_for_a_dead_role: (dead_or_alive, "motor", (), "motors"),
    plants.a_piezo_is_taken_for_a_motor: (dead_or_alive, "piezo", (), "piezos"),
    plants.the_lights_come_on_in_a_dark_room: (dead_or_alive, "bots_unlit", (), "lights"),
    plants.only_the_woken_are_lit: (dead_or_alive, "motor", (), "lights"),
    plants.the_woken_get_more_red: (dead_or_alive, "motor", (), "lights"),
    plants.a_card_is_turned_to_its_reader: (dead_or_alive, "motor", (), "turn of the card"),
    plants.a_pause_cuts_the_waking_buzz_short: (dead_or_alive, "motor", MID_BUZZ, "motors"),
    plants.the_pause_menu_names_who_was_awake: (dead_or_alive, "touch", MID_BUZZ, "screen"),
    plants.a_forced_card_is_played_at_once: (
        forced_or_free,
        "motor",
        (),
        "lines|motors|render|screen",
    ),
    plants.a_vote_clicks: (other_voters, "buttons", (), "sounds"),
    plants.closed_votes_are_ticked_off_on_the_ring: (other_voters, "buttons", (), "screen"),
    plants.the_voice_gets_the_true_roles_ready: (dead_or_alive, "touch", (), "render-ahead"),
    plants.the_wording_varies_with_the_deal: (dead_or_alive, "touch", (), "lines|render"),
    plants.the_night_screens_have_no_ballast: (forced_or_free, "touch", (), "brightness"),
    plants.the_painter_keeps_a_trace_of_the_last_secret: (forced_or_free, "touch", (), "pixels"),
    plants.the_deal_hurries_past_a_role_that_bots_hold: (BOTS, "bots_unlit", (), "lines"),
    plants.the_deal_buzzes_only_those_who_are_called: (DEALS, "motor", (), "motors"),
    plants.a_wordy_card_is_shown_for_longer: (DEALS, "touch", (), "lines"),
    plants.a_lock_clicks: (DEALS, "buttons", (), "sounds"),
    plants.a_refusal_buzzes: (a_refused_and_a_free_pick, "motor", (), "motors"),
    plants.only_the_woken_feel_the_warning: (DEALS, "motor", (), "motors"),
    plants.a_hidden_death_is_not_allowed_for_in_waiting: (
        pairs.dead_or_dozing,
        "touch",
        (),
        TIMING,
    ),
    plants.a_stopped_shot_is_not_allowed_for_in_waiting: (
        pairs.spent_or_dozing,
        "touch",
        (),
        TIMING,
    ),
    plants.asking_again_buzzes_only_the_dozer: (dozing_detectives, "motor", (), "motors"),
    plants.a_dead_role_has_no_sound: (dead_or_alive, "touch", (), "sounds"),
    plants.the_ring_leaves_gaps_where_the_woken_sit: (DEALS, "touch", (), "glimpse"),
    plants.the_ring_lights_the_woken_once_the_marker_moves: (dead_or_alive, "motor", (), "glimpse"),
    plants.red_cards_make_the_screen_glow_red: (forced_or_free, "touch", (), "brightness"),
    plants.the_motor_confirms_a_vote_as_the_light_does: (other_voters, "motor", (), "motors"),
    plants.a_second_look_leaves_the_role_in_sight: (
        DEALS,
        "touch",
        at_the_talk("second_look"),
        "screen",
    ),
    plants.only_a_seat_with_a_role_is_shown_to_its_new_player: (
        DEALS,
        "touch",
        at_the_talk("guest_takes_over"),
        "lines|screen|sounds",
    ),
    plants.saying_it_again_says_what_was_never_said: (
        DEALS,
        "touch",
        at_the_talk("say_again"),
        "lines",
    ),
    plants.bots_speak_anew_after_a_pause: (
        BOTS,
        "bots_unlit",
        at_the_talk("pause"),
        "lines|screen",
    ),
    plants.the_dawn_is_told_as_it_was_booked: (SHOT, "touch", (), "render|lines|screen"),
    plants.the_record_keeps_the_true_cause_of_a_death: (
        SHOT,
        "touch",
        at_the_talk("pause"),
        "screen",
    ),
    plants.the_voice_gets_the_true_cause_of_a_death_ready: (SHOT, "touch", (), "render-ahead"),
}


@pytest.mark.parametrize("plant", LEAKS)
def test_a_planted_leak_is_caught(plant, monkeypatch):
    pair, kind, mishaps, channel = LEAKS[plant]
    plans = pair()
    plant(monkeypatch)
    games = play_both(*plans, kind, mishaps)
    with pytest.raises(Leak, match=f"^({channel})"):
        compare(*games, samples=3)
