"""The cast editor, the named setups and a table's own."""

import pytest

from console.games import GAMES
from console.scenes import actions
from console.stage import Typed
from tests.console.party import Party
from tests.console.test_menus import SIZE, too_small
from tests.console.test_screens import faults

pytestmark = pytest.mark.slow

SHEET = ["mafia", "angel", "priest", "kurt", "detective", "sheriff"]
WIDER = ["godfather", "bodyguard", "witch", "hunter", "jester", "mason"]


def proposal(players=9, data=None, **settings):
    party = Party(box={"data": data}, **settings).open().tap("game:mafia")
    for port in range(1, players + 1):
        party.press(port)
    return party.tap("next")


def counts(party):
    return {item.emblem: int(item.value) for item in party.scene.items}


def save_as(party, name):
    party.tap("setups", "save_setup").stage.inbox.append(Typed(name))
    return party.wait(0.1).tap("finish")


def test_the_sheets_roles_come_first_and_each_role_says_what_it_does():
    party = proposal().tap("change_roles")
    assert list(counts(party)) == SHEET
    assert list(counts(party.tap("next"))) == WIDER
    assert party.tap("cast:hunter").scene.text.startswith("A Hunter who is killed")


def test_an_added_role_is_dealt_and_masons_come_two_at_a_time():
    party = proposal(12).tap("change_roles", "next", "cast:mason:+", "cast:witch:+")
    assert (counts(party)["mason"], counts(party)["witch"]) == (2, 1)
    roles = party.tap("finish", "start", "deal").match.roles
    assert (roles.count("mason"), roles.count("witch")) == (2, 1)


def test_an_impossible_step_says_what_would_be_possible():
    party = proposal(5).tap("change_roles", "cast:mafia:+", "cast:mafia:why+")
    assert party.scene.text == "The Mafia: 5 players can have 1 to 2 on that side."
    party.tap("next", "cast:jester:+", "cast:jester:why+")
    assert party.scene.text == "Jester: a game has one, or none."


@pytest.mark.parametrize("name", ["sheet", "first", "short", "wild"])
def test_a_named_setup_is_dealt(name):
    mafia = GAMES["mafia"]
    party = proposal(14).tap("setups", f"named:{name}", "start", "deal")
    assert party.match.setup == mafia.set_up(14, mafia.setups(14)[name])


@pytest.mark.parametrize("name", ["Fredag", "../../x", "<b>'{name}"])
def test_a_tables_own_setup_is_there_on_another_evening(tmp_path, name):
    party = proposal(data=tmp_path).tap("setups", "named:wild", "house_rules", "open_votes")
    own = save_as(party.tap("finish"), name).tap("back", "start", "deal").match.setup
    later = proposal(data=tmp_path).tap("setups")
    assert later.scene.items[-1].label == name
    assert later.tap("saved:0", "start", "deal").match.setup == own
    assert [file.name for file in (tmp_path / "setups").iterdir()] == ["mafia-1.json"]


def test_a_saved_setup_that_does_not_fit_says_why_and_can_be_deleted(tmp_path):
    save_as(proposal(14, tmp_path).tap("setups", "named:wild"), "Big")
    party = proposal(6, tmp_path).tap("setups", "saved:0")
    assert "6 players can have 1 to 2" in party.scene.text
    party.tap("ok", "delete", "delete:0", "yes")
    assert "saved:0" not in actions(party.scene)


@pytest.mark.parametrize("text", ["", "[]", '{"name": "A", "rules": {"cast": {"troll": 1}}}'])
def test_a_damaged_setup_costs_no_other(tmp_path, text):
    save_as(proposal(data=tmp_path), "Zest")
    (tmp_path / "setups" / "mafia-2.json").write_text(text)
    party = proposal(data=tmp_path).tap("setups")
    own = {item.label: item for item in party.scene.items if item.action.startswith("saved")}
    assert own.pop("Zest").emblem == "star"
    (damaged,) = own.values()
    assert party.tap(damaged.action).scene.emblem == "warning"


@pytest.mark.parametrize("language", ["en", "sv", "nb"])
def test_the_wildest_cast_can_be_read_on_every_page(tmp_path, language):
    party = proposal(21, tmp_path, language=language)
    pictures = {}
    party.watchers.append(lambda: pictures.setdefault(party.scene, party.box.picture()))
    party.tap("setups", "named:wild", "change_roles", *(f"cast:{role}" for role in SHEET), "next")
    party.tap(*(f"cast:{role}" for role in WIDER), "finish", "house_rules", "next", "finish")
    party.tap("printed_cards", "finish", "start", "explain")
    while "next" in actions(party.scene):
        party.tap("next")
    found = {
        fault for each in pictures.values() for fault in (*too_small(each), *faults(each, SIZE))
    }
    assert found == set()
