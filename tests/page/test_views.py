"""No syntax to learn: the cards, the words, and every view on a small screen."""

import re

import pytest
from axe_playwright_python.sync_playwright import Axe
from helpers import EXAMPLES, write
from playwright.sync_api import expect

NASTY = "<img src=x onerror=alert(1)>"
VIEWS = ("Blows", "Feats", "Plan", "Workshop", "Cast")
COMMAND_LINE_TALK = re.compile(r"--[a-z]|`|\$\.|\b(?:shock|save|requires|attack|damage)\.[a-z]")


@pytest.mark.desktop
def test_the_handbooks_example_by_keyboard_alone(screen):
    for _ in range(9):
        screen.page.keyboard.press("Tab")
    expect(screen.find("button", "Enter dice")).to_be_focused()
    screen.page.keyboard.press("Enter")
    screen.type_die("attack", 15)
    screen.type_die("save", 19)
    screen.says("AWAKE: ogre took the blow and stayed up.")
    for key in ("Tab", "Tab", "Tab", "Enter"):
        screen.page.keyboard.press(key)
    screen.says("56%")


@pytest.mark.desktop
def test_noahs_example(screen):
    screen.press("Stinky Pete", screen.card("Thief"))
    screen.press("Gribble", screen.card("Victim"))
    screen.choose("Rules", "Noah's rule")
    screen.says("37.7% to knock out Gribble.")
    expect(screen.text("Real damage, then a system shock roll")).to_be_visible()
    screen.enter_dice(attack=12, damage=2, shock=52, duration="9 5 3")
    screen.says("KNOCKED OUT: Gribble went down for 17 rounds (4 damage).")


def test_a_card_shows_a_pasted_block_and_its_numbers_move_with_its_fields(screen):
    card = screen.card("Victim")
    screen.box("Victim").fill("Sentry: AC 4 (chain mail, shield); MV 9;\nF1; hp 7; THAC0 20")
    expect(screen.box("Hit points", card)).to_have_value("7")
    screen.choose("Race", "dwarf", card)
    screen.choose("Class", "fighter/thief", card)
    screen.write("Level", "3/4", card)
    screen.write("Hit points", "21", card)
    screen.choose("Armor", "plate mail", card)
    expect(screen.box("Victim")).to_have_value(re.compile("plate mail"))
    screen.settle()  # Its note moves the tick from under the finger.
    screen.tick("Helmet", card)
    expect(screen.box("Victim")).to_have_value(
        '"Sentry": dwarf; F3/T4; hp 21; AC 2; plate mail; shield; helmet'
    )
    screen.box("Victim").fill("ogre")
    screen.write("Hit Dice", 6, card)
    expect(screen.box("Victim")).to_have_value("ogre; HD 6")


def test_an_upload_may_be_markdown_in_an_encoding_from_the_menu(screen):
    screen.press("Cast")
    upload = screen.page.get_by_label("Upload text")
    upload.set_input_files(write("west.md", "- **Zoë:** F2", "cp1252"))
    expect(
        screen.text('read as cp1252. If a name looks wrong, give its "Encoding".')
    ).to_be_visible()
    screen.choose("Encoding", "Cyrillic (Windows)")
    upload.set_input_files(write("east.csv", "Name,Class\nИван,F1", "cp1251"))
    expect(screen.page.locator("#members li")).to_contain_text(["Zoë", "Иван"])


def test_a_victim_who_is_said_to_sleep_needs_no_attack_roll(screen):
    screen.box("Victim").fill("the sleeping ogre sentry")
    screen.says("80% to knock out ogre sentry.")
    screen.tick("Helmet", screen.card("Victim"))
    expect(screen.box("Victim")).to_have_value("the sleeping ogre sentry; helmet")
    expect(screen.text("Helpless (sleeping)")).to_be_visible()
    screen.says("80% to knock out ogre sentry.")


def test_one_box_finds_anyone_in_a_large_cast_or_the_bestiary(screen):
    rows = "".join(f"Guard {n} of the wall,F{n % 9 + 1}\n" for n in range(500))
    screen.press("Cast")
    screen.page.get_by_label("Upload text").set_input_files(
        write("wall.csv", f"Name,Class\n{rows}")
    )
    screen.says("Imported.")
    screen.find("searchbox", "Search the cast").fill("wall 417")
    expect(screen.page.locator("#members li")).to_have_count(1)
    screen.press("Blows")
    screen.press("Clear the victim")
    screen.page.keyboard.type("417 wall")
    screen.press("Guard 417 of the wall")
    screen.says("to knock out Guard 417 of the wall.")
    screen.box("Victim").fill("bugb")
    expect(screen.find("button", "bugbear")).to_be_visible()
    screen.page.keyboard.press("Enter")
    screen.says("to knock out bugbear.")


def test_what_ifs_and_refusals_are_buttons(screen):
    screen.box("Victim").fill("guard; chain mail")
    screen.press("What if: guard with a helmet: 70%")
    screen.says("70% to knock out guard.")
    screen.box("Victim").fill("skeleton")
    screen.press("Allow it anyway: The victim is undead.")
    screen.says("to knock out skeleton.")
    screen.press("Do not allow it")
    screen.says("NOT ALLOWED")


WORDINGS = [
    ("view=acrobatics&feat=tightrope", 'give "Weight" and "Rope holds"'),
    (
        "view=acrobatics&feat=tightrope&wind=2.5",
        '"Wind penalty" cannot be "2.5". Give a whole number',
    ),
    ("view=acrobatics&feat=fall&feet=", '"Feet fallen" is missing'),
    ("view=acrobatics&feat=vault&pole=40", "wrong length"),
    ("view=acrobatics&feat=tumble", "leather +4"),
    ("victim=alert+orc", 'Use "Aware"'),
    ("in_reach=1&rules=handbook", '"In reach" has no effect here'),
    ("thief=T5&victim=F1;Con 14;hp 9&rules=noah&rolls=20,1,78,3&ask=1", "tied its target"),
    ("view=workshop", "Called shot"),
]


def test_nothing_of_the_command_line_reaches_the_page(screen):
    shown = screen.page.locator("main")
    for address, words in WORDINGS:
        screen.page.goto(f"{screen.link}#{address}")
        expect(shown).to_contain_text(re.compile(re.escape(words).replace("\\ ", r"\s*")))
        assert not COMMAND_LINE_TALK.search(shown.inner_text())


@pytest.mark.desktop
def test_a_backstab_a_skill_roll_and_their_plan(screen):
    screen.press("Wren Underbough", screen.card("Thief"))
    screen.box("Victim").fill("F1; hp 3")
    screen.tick("Backstab")
    screen.says("85% to kill F1.")
    screen.press("Add to plan")
    screen.press("Feats")
    screen.tick("Skill roll")
    screen.says("75% to move silently.")
    screen.press("Add to plan")
    screen.press("Plan")
    screen.says("63.8% for the whole job.")
    expect(screen.find("row", "elven chain 46.8%")).to_be_visible()
    screen.double_tap("Remove stage 1")
    screen.says("75% for the whole job.")
    screen.press("Undo")
    screen.page.reload()
    screen.says("63.8% for the whole job.")


@pytest.mark.desktop
def test_the_verdict_stays_in_view_and_the_field_in_use_stays_still(screen):
    for name in ("Victim", "Thief"):
        box = screen.box(name)
        box.fill("ogre" if name == "Victim" else "T9")
        screen.settle()
        top = box.bounding_box()["y"]
        for text in ("guard; chain mail; zork", "zombie", "", "T9; dagger"):
            box.fill(text)
            screen.settle()
            assert box.bounding_box()["y"] == pytest.approx(top, abs=2)
    screen.box("Add to the save").fill("2")
    expect(screen.headline).to_be_in_viewport(ratio=1)


def test_copied_text_has_the_odds_and_no_hints_and_copied_is_true(screen):
    screen.enter_dice(attack=15, save=19)
    screen.says("AWAKE")
    screen.press("Copy")
    expect(screen.find("button", "Copied")).to_be_visible()
    text = screen.clipboard()
    assert re.search(r"19 on 1d20.*knocked out +56%", text, re.DOTALL)
    assert not re.search("change with|#|`", text)
    screen.page.evaluate(
        "() => { navigator.clipboard.writeText = () => Promise.reject(); "
        "document.execCommand = () => false }"
    )
    screen.press("Copy", screen.log)
    expect(screen.find("button", "Not copied")).to_be_visible()


def test_names_stay_text(screen):
    screen.press("Cast")
    screen.box("Name").fill(NASTY)
    screen.box("Stat line or pasted block").fill("F2; hp 9")
    screen.press("Save")
    screen.says(f"Saved {NASTY}")
    screen.press("Blows")
    screen.press(NASTY, screen.card("Victim"))
    screen.knock_out()
    expect(screen.sleepers).to_contain_text(NASTY)
    expect(screen.page.locator("main img")).to_have_count(0)


@pytest.mark.desktop
def test_every_view_passes_axe_and_keeps_its_words_whole_in_large_text(screen):
    screen.box("Victim").fill("guard; chain mail")
    screen.knock_out()
    screen.press("Add to plan")
    screen.press("Cast")
    screen.page.get_by_label("Upload text").set_input_files(EXAMPLES / "garrison.txt")
    screen.says("Imported.")
    for view in VIEWS:
        screen.press(view)
        screen.settle()
        for scheme in ("light", "dark"):
            screen.page.emulate_media(color_scheme=scheme)
            found = Axe().run(screen.page).response["violations"]
            serious = [each for each in found if each["impact"] in ("serious", "critical")]
            assert [(each["id"], each["nodes"][0]["html"]) for each in serious] == [], view
        assert screen.fits()
    screen.page.evaluate("document.documentElement.style.fontSize = '200%'")
    lines = """tab => {
        const words = new Range();
        words.selectNodeContents(tab);
        return words.getClientRects().length;
    }"""
    assert [screen.find("button", view).evaluate(lines) for view in VIEWS] == [1] * len(VIEWS)
