"""The roles from beyond the sheet at the table: every part of each, at every kind of seat."""

from random import Random

import pytest

import assets
from console.audio.speaker import file_of
from console.games import GAMES
from console.history.export import as_page
from console.history.recap import recap
from console.words.texts import Texts, languages
from engine.mafia.roles import ROLES
from tests.console.test_screens import faults
from tests.engine.trial_role import POISONER
from tests.secrecy.onlooker import Onlooker
from tests.secrecy.plans import any_game, rehearse
from tests.secrecy.tables import EVERY_TABLE
from tests.secrecy.test_devices import EVERY_ROLE
from tests.secrecy.test_pairs import mafia

pytestmark = pytest.mark.slow

GRIM = {
    "en": ("kill", "die", "dead", "shoot", "shot", "poison", "victim"),
    "sv": ("mörd", "död", "skjut", "sköt", "förgift"),
    "nb": ("drep", "drap", "død", "skyt", "skjøt", "forgift"),
}


def lacks(role, texts):
    """The parts that a role of Mafia needs and does not have."""
    name = role.name
    keys = [f"role.{name}.{part}" for part in ("name", "a", "card", "rule")]
    if role.power or role.parting_shot:
        keys += [f"say.ask.{name}", f"phone.ask.{name}", f"recap.choice.{name}"]
    keys += [f"say.sleep.{name}"] if role.power else []
    keys += [f"head.ask.{name}"] if role.parting_shot else []
    keys += [f"role.{name}.many"] if role.fewest > 1 else []
    missing = [key for key in keys if key not in texts]
    missing += [] if assets.has_emblem(name, "mafia") else ["emblem"]
    has_sound = name == "villager" or file_of(f"role:{name}", "mafia").stem != "chime"
    return missing + ([] if has_sound else ["sound"])


@pytest.mark.parametrize("language", languages())
@pytest.mark.parametrize("role", ROLES, ids=lambda role: role.name)
def test_every_role_has_all_its_parts(role, language):
    assert lacks(role, Texts(language).in_game("mafia")) == []


def test_the_check_finds_what_a_new_role_lacks():
    assert {"role.poisoner.card", "phone.ask.poisoner", "emblem", "sound"} <= {
        *lacks(POISONER, Texts("en"))
    }


def test_each_role_has_a_sound_and_an_emblem_of_its_own():
    names = [role.name for role in ROLES]
    sounds = [file_of(f"role:{name}", "mafia") for name in names if name != "villager"]
    for files in sounds, list(map(assets.emblem, names)):
        assert len({file.read_bytes() for file in files}) == len(files)


def whole_game(seed, rounds, reveal=True):
    """One in which the Witch pours and the Hunter shoots, and which ends within these rounds."""
    luck = Random(seed)
    while True:
        plan = any_game(luck, "mafia", 14, {"cast": EVERY_ROLE, "reveal_roles": reveal}, rounds)
        match = rehearse(plan, luck)[1]
        if match.outcome and {"poisoned", "taken_along"} <= {event.name for event in match.events}:
            return plan


@pytest.mark.parametrize("table", EVERY_TABLE)
def test_every_role_can_be_played_at_every_table(table):
    party = Onlooker(whole_game(table, 3), table).play()
    assert party.match.outcome
    assert party.kept_to_the_plan()


@pytest.mark.parametrize("language", languages())
@pytest.mark.parametrize("gentle", [False, True])
def test_a_wide_game_is_told_shown_and_recorded(language, gentle):
    plan = whole_game(f"{language}{gentle}", 5, reveal=not gentle)
    party = Onlooker(plan, language=language, gentle=gentle).play_out()
    saved = party.box.store.game(party.sitting.id)
    texts = party.box.texts
    story = [line.text for chapter in recap(saved, texts) for line in chapter.lines]
    assert all(texts.role(role) in as_page(saved, texts) for role in saved.roles)
    pictures = [picture for _, picture in party.pictures[::7]]
    assert {fault for one in pictures for fault in faults(one, (800, 480))} == set()
    words = " ".join(party.said() + story).lower().split()
    grim = [word for word in words if word.startswith(GRIM.get(language, ()))]
    assert not (gentle and grim)


def witchs_night(table, pick, **people):
    plan = mafia("mafia witch - - - -", {(1, "mafia"): (4,), (1, "witch"): pick})
    return Onlooker(plan, table, people={2: people})


def test_the_witch_sees_the_victim_and_what_each_pick_would_do():
    party = witchs_night("motor", ()).until_cue("dial", "witch").take_over().wait(1)
    assert party.scene.reminder == "The Mafia chose Player 4. You have the cure and the poison."
    assert [party.press(2).scene.headline for _ in range(4)] == [
        "Poison Player 1",
        "Player 2",
        "Poison Player 3",
        "Cure Player 4",
    ]


def test_on_phones_all_choose_again_while_the_witch_does():
    party = witchs_night("phones", (4,)).play()
    titles = {
        seat: [view["title"] for _, view in got if view.get("lock")]
        for seat, got in party.got.items()
    }
    assert titles[2] == ["Whom do you suspect?", "Will you use a potion?"]
    assert titles[3] == ["Whom do you suspect?", "Whom do you suspect the most?"]
    asked = next(view for _, view in party.got[2] if view.get("title") == titles[2][1])
    assert [choice["means"] for choice in asked["choices"]][2:4] == [
        "Poison Player 3",
        "Cure Player 4",
    ]
    assert 4 in party.match.alive


def test_an_eyes_free_witch_feels_whom_the_mafia_chose():
    party = witchs_night("motor", (4,), eyes_free=True).until_said("hear whom the Mafia")
    start = len(party.rows)
    party.until_said("each potion")
    said = [row for row in party.rows[start:] if row.get("text", "").startswith("Player")]
    long = [row["text"] for row in said if party.pulses(2, "buzzer", row["t"])[0][1] > 0.5]
    assert long == ["Player 4"]


def test_the_jesters_win_is_told_and_counts_for_the_jester_alone():
    plan = mafia("mafia jester - - -", {(1, "first"): {1: 2}, (1, "deciding"): {1: 2}})
    party = Onlooker(plan, people={1: {"name": "Mo"}, 2: {"name": "Jo"}, 3: {"name": "Vi"}})
    party.play_out()
    assert any("the Jester wins alone" in line for line in party.said())
    assert GAMES["mafia"].sides["jester"] == party.match.outcome.winner
    wins = {score.name: score.wins for score in party.box.store.records()}
    assert (wins["Jo"], wins["Mo"], wins["Vi"]) == (1, 0, 0)
