"""A guest stays one guest, whatever happens to the box or their phone."""

import threading
from contextlib import closing

import pytest

from console.handsets.phones.switchboard import Switchboard
from console.scenes import actions
from console.stand_ins.on_phones import MockPhone
from console.store import open_store
from tests.console.party import Party

pytestmark = pytest.mark.slow

FIVE = ["Ada", "Bo", "Cy", "Di", "Ed"]


class Evening(Party):
    """Its guests come by the lobby."""

    def __init__(self, wiring="touch", **details):
        super().__init__(wiring, **details)
        self.box.turn_on_phones = self._turn_on
        self.pages = {}

    def _turn_on(self):
        if self.box.ports.phones is None:
            self.box.ports.add_phones(Switchboard(lambda: self.box.texts))
            self.box.ports.phones.address = "127.0.0.1:1"  # nothing listens
        return ""

    def scan(self, token=""):
        page = MockPhone(self.box.ports.phones, token)
        self.wait(0.1)
        return page

    def join(self, name):
        page = self.scan()
        page.say("join", name=name)
        self.wait(0.1)
        return page

    def on(self, page, *choices):
        for choice in choices:
            page.tap(choice)
            self.wait(0.1)
        return self

    def restarted(self, *, pages_return=True):
        self.box.stop()
        after = Evening(store=self.box.store).open()
        if pages_return:
            after.pages = {name: after.scan(page.token) for name, page in self.pages.items()}
        return after

    def begin(self):
        return self.tap("next", "start", "deal")

    def to_the_end(self):
        return self.until_offered("rematch").wait(0.1)

    @property
    def ring(self):
        return [chip.name for chip in self.scene.chips]

    @property
    def dealt(self):
        return [player.name for player in self.sitting.room.players]

    @property
    def games(self):
        return {record.name: record.games for record in self.box.store.records()}


def lobby(names=FIVE, game="mafia", **details):
    party = Evening(**details).open().tap(f"game:{game}", "phones")
    party.pages = {name: party.join(name) for name in names}
    return party


def after_a_game():
    return lobby().send_in_stand_ins().begin().to_the_end()


def in_the_replay():
    return lobby().send_in_stand_ins().begin().until_offered("skip_replay")


def shown_who_was_who():
    return in_a_game().tap("pause", "end_game", "who_was_who", "yes")


def in_a_game(**details):
    return lobby(**details).begin().until_offered("ready").tap("ready").wait(20)


def with_one_out():
    party = lobby([*FIVE, "Fi", "Gus"]).send_in_stand_ins().begin()
    party.until(lambda: party.sitting.room.onlookers()).take_over().until_offered("pause")
    room = party.sitting.room
    return party, room.onlookers()[0], room.alive[0]


@pytest.mark.parametrize("before", [lobby, in_the_replay, shown_who_was_who, after_a_game])
def test_the_table_and_its_phones_are_back_after_a_restart(before):
    party = before().restarted()
    assert [page.view["name"] for page in party.pages.values()] == FIVE
    party.tap("game:mafia")
    assert (party.ring, {chip.emblem for chip in party.scene.chips}) == (FIVE, {"phone"})


def test_the_same_table_again_is_found_by_its_phones():
    party = after_a_game().tap("change_table", "clear", "yes", "same_again")
    assert {chip.emblem for chip in party.scene.chips} == {"plug"}
    party.scan(party.pages["Bo"].token)
    assert (party.ring, party.scene.chips[1].emblem) == (FIVE, "phone")


def test_a_new_browser_with_a_seated_name_is_asked_about():
    party = lobby()
    new = party.join("ada")
    assert "will ask" in new.view["text"]
    assert party.tap("namesake:0").ring == FIVE
    assert "You have a seat" in new.view["text"]
    assert "no longer played from this phone" in party.pages["Ada"].view["text"]
    party.join("Ada")
    assert party.tap("somebody_new").ring == ["Ada 1", *FIVE[1:], "Ada 2"]


def test_namesakes_keep_their_records_when_the_first_goes_home():
    party = lobby()
    party.join("Ada")
    party.tap("somebody_new").send_in_stand_ins().begin().to_the_end()
    party.on(party.pages["Ada"], "nothing", "leave", "left").tap("rematch")
    assert "You have left" in party.pages["Ada"].view["text"]
    party.begin().to_the_end()
    assert (party.games["Ada"], party.games["Ada 2"]) == (1, 2)


def test_a_name_is_mended_on_the_phone_and_keeps_its_score():
    party = after_a_game()
    page = party.pages["Bo"]
    assert party.on(page, "nothing", "rename") and page.view["form"]
    page.say("join", name="Bob")
    party.wait(0.1).tap("namesake:0", "rematch").wait(1).to_the_end()
    assert (party.games["Bob"], "Bo" in party.games, page.view["name"]) == (2, False, "Bob")


@pytest.mark.parametrize("is_away", [False, True])
def test_a_guest_is_told_of_being_removed(is_away):
    party = lobby()
    page = party.pages["Cy"]
    if is_away:
        page.close()
        assert party.wait(0.1).scene.chips[2].emblem == "plug"
    party.tap("seat:3", "remove")
    page = party.scan(page.token) if is_away else page
    assert "removed your seat" in page.view["text"]
    assert "Cy" not in party.ring


def test_a_full_table_seats_who_waits_once_there_is_room():
    party = lobby([f"Guest {letter}" for letter in "ABCDEFGHJKMN"], "traitor")
    late = party.join("Zed")
    assert late.view["text"] == "The table is full."
    assert party.scene.hint == "Zed waits for a free seat."
    assert party.tap("seat:1", "remove").ring[-1] == "Zed"
    assert "You have a seat" in late.view["text"]


@pytest.mark.parametrize("game", ["mafia", "traitor"])
@pytest.mark.parametrize("taps", [1, 2])
def test_who_joins_before_the_deal_is_dealt_in(game, taps):
    steps = ["next", "start", "deal"]
    party = lobby(game=game).tap(*steps[:taps])
    late = party.join("Zed")
    assert party.box.picture().warning == "Zed is dealt in too."
    party.tap(*steps[taps:]).until_offered("ready").tap("ready").until(lambda: late.view["card"])
    assert party.dealt == [*FIVE, "Zed"]


def test_a_rematch_waits_for_one_who_is_typing():
    party = after_a_game()
    late = party.scan()
    assert party.tap("rematch").wait(60).scene.title == "Somebody is typing a name"
    late.say("join", name="Zed")
    assert party.wait(0.1).ring == [*FIVE, "Zed"]


def test_a_rematch_leaves_the_story_up_until_its_guest_goes_on():
    party = after_a_game()
    party.box.on_sitting = lambda sitting: None
    page = party.pages["Ada"]
    party.tap("rematch").until_offered("ready").tap("ready").wait(20)
    assert page.view["story"] and page.view["note"] == "The table is waiting for you."
    assert party.on(page, "nothing") and page.view["layout"] == "role"
    assert not page.view["chosen"]


def test_the_table_is_not_taken_for_latecomers_while_somebody_plays_alone():
    party = lobby().tap("back", "solo:midnight", "deal").wait(1)
    party.join("Zed")
    assert party.tap("pause").until_offered("my_role").scene.text.endswith(": Zed")


def test_a_restart_between_games_leaves_the_story_to_be_kept():
    party = after_a_game()
    story = party.pages["Ada"].view["story"]
    assert party.restarted().wait(1).pages["Ada"].view["story"] == story != []


def test_a_latecomer_is_seen_outlasts_a_restart_and_takes_a_leavers_seat():
    party = in_a_game()
    assert party.tap("pause", "phones").scene.code
    party.pages["Zed"] = party.join("Zed")
    assert "Zed" in party.tap("back").box.picture().warning
    party = party.restarted()
    late = party.pages["Zed"]
    assert "A game is under way" in late.view["text"] and "Zed" in party.scene.text
    party.tap("leave", "seat:2", "guest_takes_over", "late:0", "ok", "resume")
    party.until(lambda: late.view["card"])
    assert party.dealt == ["Ada", "Zed", *FIVE[2:]]
    assert not party.pages["Bo"].is_open


def test_in_a_game_a_new_browser_gets_the_seat_only_from_the_table():
    party = in_a_game()
    new = party.join("Bo")
    assert party.wait(60).box.picture().warning == "A phone asks for Bo's seat. Tap Pause."
    assert new.view["card"] is None
    party.tap("pause", "namesake:0", "resume").wait(5)
    assert "Bo now plays on another phone." in party.said()
    assert party.until(lambda: new.view["card"]).dealt == FIVE


def test_a_seat_that_went_on_by_touch_gets_its_phone_back():
    party = in_a_game()
    party.pages["Bo"].close()
    party.tap("pause", "handsets", "seat:2", "by_touch")
    back = party.scan(party.pages["Bo"].token)
    party.tap("end_game", "give_up", "game:mafia")
    assert (party.ring, party.scene.chips[1].emblem) == (FIVE, "phone")
    assert "You have a seat" in back.view["text"]


def test_the_code_for_a_seat_is_good_for_one_phone_however_many_wait():
    party = in_a_game()
    crowd = [party.join(f"Late {number}") for number in range(28)]
    assert crowd[-1].view["text"] == "The table is full."
    party.tap("pause", "handsets", "seat:1", "new_phone")
    first, second, own = party.scan(), party.scan(), party.scan(party.pages["Bo"].token)
    for page in (own, first, second):
        page.say("join", name="")
    party.wait(1)
    assert (first.view["name"], own.view["name"], second.token) == ("Ada", "Bo", "")
    assert second.view["text"] == "That seat is no longer on offer."
    assert "resume" in actions(party.scene)


@pytest.mark.parametrize(("way", "restarts"), [("menu", False), ("code", False), ("menu", True)])
def test_a_guest_who_is_out_lends_a_phone_and_gets_it_back(way, restarts):
    party, out, borrower = with_one_out()
    names = party.dealt
    page = party.pages[names[out - 1]]
    party.pages[names[borrower - 1]].close()
    party.tap("pause", "handsets", f"seat:{borrower}")
    if way == "menu":
        party.tap(f"borrow:{out}")
    else:
        page = party.tap("new_phone").scan(page.token)
        page.say("join", name="")
    party.wait(1)
    assert page.view["card"]["title"] == party.box.texts.role(party.match.roles[borrower - 1])
    assert page.view["name"] == names[borrower - 1]
    if restarts:
        party = party.restarted(pages_return=False)
        page = party.scan(page.token)
    party.tap("end_game", "give_up", "game:mafia")
    assert (party.ring, page.view["name"]) == (names, names[out - 1])


def test_no_phone_hears_of_a_move_before_it_is_saved(tmp_path):
    with closing(open_store(tmp_path, threaded=True)) as store:
        party = Evening(store=store)
        party.watchers.append(store.flush)
        party.open().tap("game:mafia", "phones")
        old, *_ = [party.join(name) for name in FIVE]
        party.begin().until_offered("ready").tap("ready").until(lambda: old.view["card"])
        new = party.tap("pause", "handsets", "seat:1", "new_phone").scan()
        party.watchers.clear()
        disk = threading.Event()
        store.later(lambda: disk.wait(10))
        new.say("join", name="")
        party.wait(1)
        before = new.view["card"], old.is_open
        disk.set()
        assert store.waiting().notes["asides"][-1][1:3] == ["new_phone", 1]
        party.wait(1)
        assert (before, bool(new.view["card"]), old.is_open) == ((None, True), True, False)


@pytest.mark.parametrize(
    ("seats", "words", "ways"),
    [
        ("phone", "A phone is not working", ["by_touch", "bot_takes_over"]),
        ("touch", "Play another way", ["bot_takes_over"]),
    ],
)
def test_the_ways_on_fit_what_the_seat_holds(seats, words, ways):
    party = Evening().deal(seats=seats, by_hand=True).wait(1).tap("pause")
    party.until_offered("handsets")
    assert words in [item.label for item in party.scene.items]
    assert [item.action for item in party.tap("handsets", "seat:2").scene.items] == [
        "new_phone",
        *ways,
    ]
    party.tap("bot_takes_over", "resume").wait(5)
    assert party.sitting.room.player(2).bot
    assert any("has taken over a seat" in line for line in party.said())
