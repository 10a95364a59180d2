"""Each fact lives in one place, so a correction cannot leave two numbers at odds."""

import random
import re

import pytest
from playwright.sync_api import expect
from screen import Screen

import footpad
from footpad.actions.ruling import Rolling


def test_a_correction_after_rounds_have_passed_wakes_nobody_later(screen):
    screen.choose("Rules", "Noah's rule")
    screen.write("Thief", "F3/T3; Str 16; warhammer")
    screen.write("Victim", "dwarf C5; Con 14")
    screen.enter_dice(attack=12, damage=2, shock=52, duration=17)
    for _ in range(4):
        screen.press("Next round")
    screen.write("Hit points", 25, screen.card("Victim"))
    screen.says("37.7% to knock out")
    expect(screen.sleepers).to_have_text(["dwarf C5: 13 rounds left"])


def test_a_helmet_on_the_next_guard_leaves_the_first_asleep(screen):
    screen.write("Victim", "guard; chain mail")
    screen.enter_dice(attack=6, save=2, duration=8)
    screen.press("Next round")
    screen.tick("Helmet", screen.card("Victim"))
    screen.says("70% to knock out guard.")
    expect(screen.sleepers).to_have_text(["guard: 7 rounds left"])
    expect(screen.log).to_have_text([re.compile("KNOCKED OUT")])


def test_a_field_is_read_as_on_a_sheet(screen):
    card = screen.card("Victim")
    screen.write("Victim", "F2")
    for name, text in (("Hit points", "9/14"), ("Height", "5'6\""), ("Str", "18/76")):
        screen.write(name, text, card)
    expect(screen.box("Victim")).to_have_value("F2; hp 9; height 5'6\"; Str 18/76")
    expect(screen.box("Hit points", card)).to_have_value("9")
    screen.write("Hit points", "lots", card)
    expect(card.get_by_role("status")).to_contain_text('"lots"')
    screen.write("Hit points", "", card)
    expect(screen.box("Victim")).to_have_value("F2; height 5'6\"; Str 18/76")


def test_the_other_blow_gives_what_its_line_promised(screen):
    screen.write("Thief", "T5")
    screen.write("Victim", "F2; hp 9; chain mail")
    screen.choose("Weapon", "footman's mace")
    expect(screen.text("Or a backstab (footman's mace): 50% to kill")).to_be_visible()
    screen.tick("Backstab")
    screen.says("50% to kill F2.")
    screen.choose("Weapon", "long sword")
    screen.press(re.compile(r"^Or a mugging \(sap, .*\): 72.3% to knock out"))
    screen.says("72.3% to knock out F2.")


def test_naming_a_sheets_armor_moves_nothing_and_then_each_bar_gives_its_figure(screen):
    screen.press("Feats")
    screen.tick("Skill roll")
    screen.choose("Skill", "climb walls")
    screen.write("Thief", "T5; CW 85")
    expect(screen.text("Name that, to see the score in the others")).to_be_visible()
    screen.choose("Armor", "leather")
    expect(screen.box("Thief")).to_have_value("T5; CW 85; leather")
    expect(screen.text("needs 85 or less")).to_be_visible()
    for armor, chance in (("full plate", "1%"), ("chain mail", "45%"), ("leather", "85%")):
        expect(screen.find("row", f"{armor} {chance}")).to_be_visible()
        screen.press(armor)
        screen.says(f"{chance} to climb walls.")


def test_there_is_one_thief(screen):
    screen.press("Wren Underbough", screen.card("Thief"))
    screen.choose("Armor", "elven chain", screen.card("Thief"))
    screen.write("Victim", "guard")
    screen.knock_out()
    screen.press("Feats")
    expect(screen.box("Thief")).to_have_value("Wren Underbough; elven chain")
    screen.press("Add to plan")
    screen.press("Plan")
    expect(screen.text("Wren Underbough in elven chain")).to_be_visible()
    screen.press("Workshop")
    expect(screen.page.locator("#chart h3")).to_contain_text(["Wren Underbough, elven chain"])
    screen.press("Feats")
    screen.write("Level", 1)
    screen.press("Blows")
    screen.says("% to knock out")  # His blow is over, and stays as it was logged.
    expect(screen.log).to_have_text([re.compile("KNOCKED OUT")])


def test_a_first_time_dm_sees_the_thief_the_victim_the_verdict_and_roll(screen):
    fresh = Screen(screen.context, screen.link, screen.trouble, unfolded=False)
    for seen in (
        fresh.headline,
        fresh.find("button", "Roll"),
        *map(fresh.box, ("Thief", "Victim")),
    ):
        expect(seen).to_be_in_viewport(ratio=1)
    expect(fresh.page.locator("#mug :is(select, [type=checkbox]):visible")).to_have_count(0)
    fresh.write("Victim", "guard; chain mail")
    fresh.unfold("Assumed")
    expect(fresh.text("guard with a helmet: 70%")).to_be_visible()
    expect(fresh.page.locator("#mug .guesses li", has_text="tall").first).to_be_hidden()


class Walk:
    """Random steps in two tabs, beside what the DM should be able to rely on."""

    THIEVES = ("T9; club", "Stinky Pete", "halfling T4; sap")
    VICTIMS = ("guard; chain mail", "F2; hp 9", "Gribble", "ogre", "orc")

    def __init__(self, screen, seed):
        self.tabs, self.random = [screen, screen.another_tab()], random.Random(seed)
        self.closed, self.wakes = [], {}

    def step(self):
        tab, pick = self.random.choice(self.tabs), self.random.choice
        tab.page.bring_to_front()
        victim = tab.card("Victim")
        corrections = [
            lambda: tab.tick("Helmet", victim),
            lambda: tab.write("Hit points", pick(["3", "9/14", "30"]), victim),
            lambda: tab.choose("Armor", pick(["leather", "plate mail"]), victim),
            lambda: tab.tick("Asleep"),
        ]
        others = [
            lambda: tab.write("Thief", pick(self.THIEVES)),
            lambda: tab.write("Victim", pick(self.VICTIMS)),
            lambda: (tab.page.reload(), tab.wait_to_start()),
            lambda: tab.page.go_back() if "#" in tab.page.url else None,
        ]
        if (
            tab.find("button", "Enter dice").is_visible()
            and tab.find("button", "Roll").is_enabled()
        ):
            others += [lambda: self.throw(tab)] * 8
        if tab.find("button", "Next round").is_visible():
            others += [lambda: self.next_round(tab)] * 5
        pick(corrections + others)()
        self.rest(tab)
        self.check(tab)

    def rest(self, tab):
        tab.settle()
        tab.page.wait_for_timeout(300)

    def throw(self, tab):
        self.closed = self.entries(tab)
        tab.press("Enter dice")
        if not tab.find("checkbox", "Asleep").is_checked():
            tab.page.keyboard.type(f"{self.random.randint(6, 20)}\n")
        tab.page.keyboard.type(f"{self.random.randint(1, 6)}\n{self.random.randint(9, 16)}\n")

    def next_round(self, tab):
        self.closed, self.wakes = self.entries(tab), self.waking_rounds(tab)
        tab.press("Next round")

    def texts(self, tab, selector):
        """In one step, since a locator's elements may be redrawn before it reads them."""
        return tab.page.evaluate(
            "selector => [...document.querySelectorAll(selector)].map((each) => each.innerText)",
            selector,
        )

    def entries(self, tab):
        """The oldest first, without their sleepers."""
        texts = self.texts(tab, "#log ol li:has(button) div")
        return [text.split("\n")[:2] for text in reversed(texts)]

    def waking_rounds(self, tab):
        clock, *lines = self.texts(tab, '[data-unit="round"] b, #sleepers li div')
        now, sleepers = int(clock.split()[1]), re.findall(r"(.*): (\d+) round", "\n".join(lines))
        return {name: now + int(left) for name, left in sleepers} | {"now": now}

    def check(self, tab):
        helpless = tab.find("checkbox", "Asleep").is_checked()
        blow = footpad.mug(tab.line("Thief"), tab.line("Victim"), helpless=helpless)
        thrown = re.findall(r"(\w+)\.\d+d\d+\.(\d+)", tab.page.url)
        if "dice_for" in tab.page.url:
            blow = blow.rule(
                Rolling(ask=lambda step: int(dict(thrown).get(step.name, 0)) or None, waits=True)
            )
        expect(tab.headline).to_have_text(blow.as_sheet().headline, timeout=10_000)
        for each in self.tabs:
            assert self.entries(each)[: len(self.closed)] == self.closed
            rounds = self.waking_rounds(each)
            asleep = {name: at for name, at in self.wakes.items() if at > rounds["now"]}
            assert asleep.items() <= rounds.items()


@pytest.mark.parametrize("seed", [1])
def test_a_random_walk_of_taps_typing_reloads_and_a_second_tab(screen, seed):
    walk = Walk(screen, seed)
    for _ in range(40):
        walk.step()
    assert walk.closed
    assert walk.wakes
