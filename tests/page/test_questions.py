"""Cards and options: the same choices give the same odds, and each can be taken back."""

import random
import re
from fractions import Fraction

import pytest
from axe_playwright_python.sync_playwright import Axe
from helpers import EXAMPLES
from night_client import Client
from playwright.sync_api import expect

import footpad
from footpad.measures import percent

VIEWS = ("Blows", "Feats", "Plan", "Workshop", "Cast")


def test_the_order_of_armors_does_not_matter(screen):
    screen.tick("Backstab")
    screen.box("Victim").fill("Guard: AC 5; MV 12; F1; hp 6")
    card, seen = screen.facts("Victim"), set()
    for armor in ("chain mail", "leather", "chain mail", "plate mail", "no armor", "chain mail"):
        screen.choose("Armor", armor, card)
        expect(card.locator(".read")).to_contain_text(armor)
        screen.is_answered()
        seen |= {screen.page.locator(".working .lines").inner_text()} if "chain" in armor else set()
    assert len(seen) == 1


def test_an_offer_on_a_saved_creature_gives_its_figure_and_can_be_taken_back(screen):
    screen.tick("Backstab")
    screen.box("Victim").fill("Tom")
    screen.says("Tom")
    before = screen.headline.inner_text()
    screen.unfold("Assumed")
    offer = screen.find("button", re.compile("Tom in leather")).first
    figure = offer.inner_text().split()[-1]
    screen.tap(offer)
    screen.says(figure)
    screen.press("Take back leather")
    screen.says(before)


def test_a_class_keeps_its_level_and_an_emptied_box_gives_the_saved_figure(screen):
    screen.box("Thief").fill("F3/T7")
    screen.choose("Class", "thief", screen.facts("Thief"))
    expect(screen.card("Thief").locator(".read")).to_have_text("T7")
    screen.box("Victim").fill("Tom")
    card = screen.facts("Victim")
    for typed, shown in (("3", "3"), ("", "14")):
        screen.write("Hit points", typed, card)
        expect(card.locator(".read")).to_contain_text(f"hp {shown};")


def test_choices_stay_while_the_text_is_edited_and_go_with_another_creature(screen):
    screen.box("Victim").fill("F3")
    screen.tick("Helmet", screen.facts("Victim"))
    screen.box("Victim").press("End")
    screen.page.keyboard.type("; hp 9")
    expect(screen.card("Victim").locator(".read")).to_have_text("F3; hp 9; helmet")
    screen.box("Victim").fill("orc")
    expect(screen.find("button", "Take back helmet")).to_be_hidden()


def test_an_option_belongs_to_its_action(screen):
    screen.press("Feats")
    screen.says("47% to move silently.")
    screen.choose("Skill", "find traps")
    screen.write("Modifier", 20)
    screen.says("62% to find traps")
    screen.choose("What is tried", "Saving throw")
    screen.says("50% to save")
    screen.choose("What is tried", "Skill roll")
    screen.choose("Skill", "dexterity")
    screen.says("70% to pass a Dexterity check")
    screen.choose("What is tried", "Jump")
    screen.write("Drop, feet", 30)
    screen.choose("What is tried", "Tightrope")
    expect(screen.box("Drop, feet")).to_have_value("")


def test_a_partys_save_keeps_its_modifier_and_a_number_pad_can_make_it_negative(screen):
    screen.press("Feats")
    screen.choose("What is tried", "Saving throw")
    screen.write("Modifier", 4)
    screen.press("Change the sign of Modifier")
    screen.press("Stinky Pete")
    expect(screen.box("Modifier")).to_have_value("-4")
    expect(screen.box("Modifier")).to_have_attribute("inputmode", "numeric")
    screen.says("20% to save")


def test_only_the_options_and_facts_that_apply_are_shown(screen):
    screen.press("Feats")
    screen.write("Who", "R7; hp 9")
    expect(screen.page.get_by_label("In nature")).to_be_visible()
    screen.choose("Skill", "wisdom")
    expect(screen.page.get_by_label("In nature")).to_be_hidden()
    expect(screen.box("Wis")).to_be_visible()
    screen.choose("What is tried", "Fall")
    screen.says("25.9% to survive")
    screen.tick("Tumbling")
    expect(screen.find("button", "Take back tumbling")).to_be_visible()


def test_a_whole_climb_and_the_campaigns_switches(screen):
    screen.press("Feats")
    screen.choose("Skill", "climb walls")
    screen.write("Height, feet", 40)
    screen.tick("rough")
    screen.says("95% to reach the top, in 2 rounds")
    screen.unfold("Options and rules")
    screen.choose("A failed climb", "is a fall")
    screen.enter_dice(99, 7)
    screen.says("FELL: Pwill fell from 20' (7 damage)")
    expect(screen.clock).to_contain_text("Pwill has lost 7 hp")


def test_the_picker_asks_and_does_not_guess(screen):
    screen.press("Clear Thief")
    screen.press("Stinky Pete", screen.card("Thief"))
    screen.box("Victim").fill("giant")
    screen.shows("fog giant")
    screen.box("Victim").press("Enter")
    assert screen.line("Victim") == "giant"
    screen.box("Victim").fill("innkeeper, retired 9th level fighter")
    screen.says("No ruling yet")
    screen.tap(screen.card("Victim").locator(".offers button").first)
    screen.says("% to knock out")


def test_refusals_and_the_other_blow_are_buttons(screen):
    screen.box("Victim").fill("zombie")
    screen.press("Allow it anyway")
    screen.says("% to knock out zombie")
    screen.box("Victim").fill("orc")
    screen.says("orc")
    offer = screen.find("button", re.compile("Or a backstab"))
    figure = re.search(r"[\d.]+%", offer.inner_text())[0]
    screen.tap(offer)
    screen.says(f"{figure} to kill")


def test_the_verdict_and_the_weightiest_guess_are_on_the_first_screen(screen):
    screen.box("Victim").fill('"<img src=x onerror=alert(1)>": guard; chain mail')
    screen.says("<img src=x")
    guess = screen.find("button", re.compile("^Assumed for .* no helmet"))
    screen.page.evaluate("scrollTo(0, 0)")
    screen.is_in_view(guess)
    screen.press("Copy")
    screen.shows("Copied")
    assert "With a helmet" in screen.clipboard() or "with a helmet" in screen.clipboard()


def test_the_guess_under_the_verdict_is_not_repeated_as_a_what_if(screen):
    screen.box("Victim").fill("guard; chain mail")
    screen.shows("Assumed for guard: no helmet")
    what_ifs = screen.page.locator(".results .offers button").all_inner_texts()
    assert not [text for text in what_ifs if "helmet" in text]


def test_every_view_passes_axe_and_has_buttons_for_a_thumb(screen):
    screen.knock_out()
    screen.press("Cast")
    screen.upload("Import", EXAMPLES / "garrison.txt")
    screen.shows("Imported ")
    screen.press("Plan")
    screen.press("The temple reliquary")
    screen.press(re.compile(r"^3\. The two"))
    for view, scheme in zip(VIEWS, ("light", "dark") * 3, strict=False):
        screen.page.emulate_media(color_scheme=scheme)
        screen.press(view)
        if view == "Feats":
            screen.open_tonight()
        screen.settle()
        found = Axe().run(screen.page).response["violations"]
        assert [(each["id"], each["nodes"][0]["html"]) for each in found] == []
        heights = screen.page.locator(
            "button:visible, summary:visible, select:visible"
        ).evaluate_all("all => all.map((each) => each.getBoundingClientRect().height)")
        assert min(heights) >= 44
        assert screen.fits()
        assert not re.search(r"--[a-z]|`", screen.page.locator("main").inner_text())


@pytest.mark.desktop
def test_the_players_card_prints_on_one_sheet(screen):
    screen.press("Feats")
    screen.choose("What is tried", "Player's card")
    screen.says("Pwill")
    assert len(re.findall(rb"/Type /Page\b", screen.page.pdf())) == 1


class Walk:
    """Taps at random. After each step, the odds must be the library's for what the screen says."""

    def __init__(self, screen, seed):
        self.screen, self.rng, self.logged = screen, random.Random(seed), []

    def step(self):
        screen, pick = self.screen, self.rng.choice
        card = screen.facts(pick(["Thief", "Victim"]))

        def tap_any(selector):
            if found := screen.page.locator(selector).all():
                screen.tap(pick(found))

        pick(
            [
                lambda: screen.box("Thief").fill(pick(["T5", "Stinky Pete", "F3/T7; MS 50"])),
                lambda: screen.box("Victim").fill(pick(["Tom", "ogre", "Al: AC 5; MV 12; F1"])),
                lambda: screen.choose("Armor", pick(["leather", "chain mail", "no armor"]), card),
                lambda: screen.tick("Helmet", card),
                lambda: screen.write("Hit points", pick(["", 3, 20]), card),
                lambda: screen.write("Dex", pick(["", 7, 18]), card),
                lambda: screen.tick(pick(["Knock out", "Backstab"])),
                lambda: screen.tick("Sneak up first"),
                lambda: tap_any("[aria-label^='Take back']"),
                lambda: tap_any("button.offer"),
                *[lambda: tap_any(".answer button:text-is('Roll')")] * 3,
                screen.page.reload,
                lambda: screen.page.url.count("#") and screen.page.go_back(),
            ]
        )()
        screen.settle()
        screen.unfold("Options and rules")

    def line(self, name):
        read = self.screen.facts(name).locator(".read")
        return read.inner_text() if read.count() and read.inner_text() else self.screen.line(name)

    def check(self):
        screen, page = self.screen, self.screen.page
        logged = [entry["outcome"] for entry in reversed(Client().now["log"])]
        assert logged[: len(self.logged)] == self.logged
        self.logged, headline = logged, screen.headline.inner_text()
        if not page.get_by_role("button", name="Enter dice").count():
            assert headline == "NOT ALLOWED" or any(each.startswith(headline) for each in logged)
            return
        if page.get_by_text("is still knocked out").count():
            return
        blow = footpad.mug if page.get_by_label("Knock out").is_checked() else footpad.backstab
        sneak = page.get_by_label("Sneak up first").is_checked()
        chance = blow(self.line("Thief"), self.line("Victim"), sneak=sneak).success()
        assert headline.startswith(f"{percent(chance or Fraction())} to")


@pytest.mark.parametrize("seed", [1, 2])
def test_a_random_walk(screen, seed):
    walk = Walk(screen, seed)
    screen.connect(delay=0)
    screen.unfold("Options and rules")
    for _ in range(30):
        walk.step()
        walk.check()
    assert walk.logged
