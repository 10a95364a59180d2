"""What a DM does on the page, in the DM's words."""

import math
import re
import time

from playwright.sync_api import expect

DELAY_MS = 30
DOUBLE_TAP_SECONDS = 0.55


class Screen:
    """One tab. Whatever goes wrong in it is added to `trouble`."""

    def __init__(self, context, link, trouble, address=""):
        self.context, self.link, self.trouble = context, link, trouble
        self.page = page = context.new_page()
        page.set_default_timeout(30_000)
        page.on("console", self._note)
        page.on("pageerror", trouble.append)
        page.on("dialog", trouble.append)
        own = ("http://127.0.0.1", "blob:", "data:", "file:")
        page.on("request", lambda sent: sent.url.startswith(own) or trouble.append(sent.url))
        page.goto(link + address)
        self.wait_to_start()
        self._network = context.new_cdp_session(page)
        self._network.send("Network.enable")
        self.connect()
        self.has_touch = page.evaluate("navigator.maxTouchPoints > 0")
        self._last_tap = (0, (0, 0))

    def wait_to_start(self):
        """With no server, that takes a few seconds."""
        self.page.locator(".answer h2:not(:empty):visible").wait_for()
        self.page.get_by_role("progressbar", name="Starting").wait_for(state="hidden")

    def _note(self, message):
        is_our_doing = "net::ERR" in message.text or "blocked by Playwright" in message.text
        if message.type in ("error", "warning") and not is_our_doing:
            self.trouble.append(message.text)

    def connect(self, *, offline=False, delay=DELAY_MS):
        self.is_online = not offline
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
        return self.find("group", name).first

    def text(self, words):
        return self.page.get_by_text(words).locator("visible=true").first

    @property
    def headline(self):
        return self.page.locator(".answer h2:visible")

    def open_tonight(self):
        opener = self.clock.locator(".opener")
        if opener.get_attribute("aria-expanded") != "true":
            self.tap(opener)

    @property
    def log(self):
        self.open_tonight()
        return self.page.locator(".log > li b:first-child:not(.lines b)")

    @property
    def clock(self):
        return self.find("group", "The clock")

    def says(self, words):
        expect(self.headline).to_contain_text(words)
        self.is_answered()

    def shows(self, words):
        expect(self.text(words)).to_be_visible()

    def is_answered(self):
        expect(self.page.locator("[aria-busy=true]")).to_have_count(0)

    def settle(self):
        """Wait out whatever is on its way, before saying that nothing came of it."""
        self.page.wait_for_timeout(4 * DELAY_MS + 150)
        self.is_answered()

    # Doing things.

    def middle(self, control):
        self.page.bring_to_front()
        control.evaluate("it => it.scrollIntoView({ block: 'end' })")
        control.hover(trial=True)
        return control.evaluate(
            "it => { const b = it.getBoundingClientRect(); "
            "return [b.x + b.width / 2, b.y + b.height / 2] }"
        )

    def tap_at(self, point):
        (self.page.touchscreen.tap if self.has_touch else self.page.mouse.click)(*point)

    def tap(self, control):
        """One deliberate tap: a person would not make it as fast as a double one."""
        self.is_answered() if self.is_online else None
        (then, before), point = self._last_tap, self.middle(control)
        if math.dist(before, point) < 25:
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
        self.tap((within or self.page).get_by_label(name, exact=True).first)

    def unfold(self, title, within=None):
        summary = (within or self.page).locator("summary:visible", has_text=title).first
        if not summary.evaluate("it => it.parentElement.open"):
            self.tap(summary)

    def facts(self, name):
        self.unfold("More facts", self.card(name))
        return self.card(name)

    def write(self, name, text, within=None):
        """Type into a box, and commit it."""
        self.box(name, within).fill(str(text))
        self.box(name, within).press("Enter")

    def line(self, card):
        return self.box(card).input_value()

    def choose(self, name, label, within=None):
        self.find("combobox", name, within).first.select_option(label=label)

    def type_dice(self, *dice):
        self.page.keyboard.type("".join(f"{die}\n" for die in dice))

    def enter_dice(self, *dice):
        self.press("Enter dice")
        self.type_dice(*dice)

    def knock_out(self, rounds=5):
        """The victim on the screen, under the Handbook's rule."""
        self.enter_dice(20, 1, rounds)
        self.shows("Logged")

    def member(self, action, name):
        """Tap one of the buttons of someone in the Cast view."""
        self.unfold(re.compile(f"^{re.escape(name)}"), self.find("list", "The cast"))
        self.press(f"{action}: {name}")

    def is_in_view(self, *controls):
        for control in controls:
            expect(control).to_be_in_viewport(ratio=0.99)

    def upload(self, label, path):
        self.page.get_by_label(label, exact=True).set_input_files(path)

    def downloaded(self, button):
        with self.page.expect_download() as download:
            self.press(button)
        return download.value.path()

    def clipboard(self):
        return self.page.evaluate("navigator.clipboard.readText()")
