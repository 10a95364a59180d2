"""What a DM does on the page, in the DM's words."""

import math
import re
import time

from playwright.sync_api import expect

DELAY_MS = 60
DOUBLE_TAP_SECONDS = 0.55
UNFOLD = """addEventListener("DOMContentLoaded", () => {
    for (const fold of document.querySelectorAll("details.roomy")) fold.open = true;
})"""


class Screen:
    """One tab. Whatever goes wrong in it is added to `trouble`."""

    def __init__(self, context, link, trouble, address="", *, unfolded=True):
        self.context, self.link, self.trouble = context, link, trouble
        self.page = page = context.new_page()
        page.set_default_timeout(60_000)
        page.on("console", self._note)
        page.on("pageerror", trouble.append)
        page.on("dialog", trouble.append)
        own = ("http://127.0.0.1", "blob:", "data:", "file:")
        page.on("request", lambda sent: sent.url.startswith(own) or trouble.append(sent.url))
        if unfolded:
            page.add_init_script(UNFOLD)
        page.goto(link + address)
        self.wait_to_start()
        self._network = context.new_cdp_session(page)
        self._network.send("Network.enable")
        self.connect()
        self.has_touch = page.evaluate("navigator.maxTouchPoints > 0")
        self.has_files = True
        self._last_tap = (0, (0, 0))

    def wait_to_start(self):
        """With no server, that takes a few seconds."""
        self.page.locator(".answer h2:not(:empty):visible").wait_for()
        self.page.locator("#starting").wait_for(state="hidden")

    def _note(self, message):
        if message.type == "error" and "net::ERR" not in message.text:
            self.trouble.append(message.text)

    def connect(self, *, offline=False, delay=DELAY_MS):
        conditions = {"latency": delay, "downloadThroughput": -1, "uploadThroughput": -1}
        self._network.send("Network.emulateNetworkConditions", conditions | {"offline": offline})

    def another_tab(self, address=""):
        return Screen(self.context, self.link, self.trouble, address)

    def fits(self):
        width = self.page.evaluate("document.documentElement.scrollWidth")
        return width <= self.page.viewport_size["width"]

    # Finding things.

    def find(self, role, name, within=None):
        exact = {} if isinstance(name, re.Pattern) else {"exact": True}
        return (within or self.page).get_by_role(role, name=name, **exact)

    def box(self, name, within=None):
        return self.find("textbox", name, within)

    def card(self, name):
        return self.find("group", name)

    def text(self, words):
        return self.page.get_by_text(words).locator("visible=true").first

    @property
    def headline(self):
        return self.page.locator(".answer h2:visible")

    @property
    def log(self):
        return self.page.locator("#log ol li:has(button)")

    @property
    def sleepers(self):
        return self.page.locator("#sleepers li div")

    def says(self, words):
        expect(self.headline).to_contain_text(words)

    def settle(self):
        """Wait out whatever is on its way, before saying that nothing came of it."""
        self.page.wait_for_timeout(4 * DELAY_MS + 150)

    # Doing things.

    def middle(self, control):
        control.hover(trial=True)
        return control.evaluate(
            "it => { const b = it.getBoundingClientRect(); "
            "return [b.x + b.width / 2, b.y + b.height / 2] }"
        )

    def tap_at(self, point):
        (self.page.touchscreen.tap if self.has_touch else self.page.mouse.click)(*point)

    def tap(self, control):
        """One deliberate tap: a person would not make it as fast as a double one."""
        (then, before), point = self._last_tap, self.middle(control)
        if math.dist(before, point) < 60:
            time.sleep(max(then + DOUBLE_TAP_SECONDS - time.monotonic(), 0))
        control.tap() if self.has_touch else control.click()
        self._last_tap = time.monotonic(), point

    def press(self, name, within=None):
        self.tap(self.find("button", name, within).first)

    def double_tap(self, name):
        point = self.middle(self.find("button", name).first)
        self.tap_at(point)
        self.page.wait_for_timeout(200)
        self.tap_at(point)
        self._last_tap = time.monotonic(), point
        self.settle()

    def tick(self, name, within=None):
        self.tap((within or self.page).get_by_label(name, exact=True).locator("visible=true"))

    def unfold(self, title):
        self.tap(self.page.locator("summary:visible", has_text=title))

    def write(self, name, text, within=None):
        """Type into a box, and commit it."""
        self.box(name, within).fill(str(text))
        self.box(name, within).press("Enter")

    def line(self, card):
        return self.box(card).input_value()

    def choose(self, name, label, within=None):
        self.find("combobox", name, within).select_option(label=label)

    def type_die(self, step, text):
        expect(self.box(re.compile(f"Your {step} roll"))).to_be_focused()
        self.page.keyboard.type(str(text))
        self.page.keyboard.press("Enter")

    def enter_dice(self, **rolls):
        self.press("Enter dice")
        for step, text in rolls.items():
            self.type_die(step, text)

    def knock_out(self, rounds=5):
        """The victim on the screen, under the Handbook's rule."""
        self.enter_dice(attack=20, save=1, duration=rounds)
        self.says("KNOCKED OUT")

    def clipboard(self):
        return self.page.evaluate("navigator.clipboard.readText()")
