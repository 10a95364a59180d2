"""One tab or device, which gives commands to the night through the page's routes."""

from itertools import count

from helpers import posted

_ids = count(1)


class Client:
    """`now` is the night as this client last saw it."""

    def __init__(self):
        self.look()

    def look(self):
        self.now = posted("page/night")
        return self

    def attempt(self, kind, **fields):
        """Give a command, and return its error, or "" if it was carried out."""
        body = {"revision": self.now["revision"], "command": {"type": kind, **fields}}
        reply = posted("page/night/command", **body)
        if "error" not in reply:
            self.now = reply
        return reply.get("error", "")

    def give(self, kind, **fields):
        assert self.attempt(kind, **fields) == ""

    def ruling(self, action, *cards, dice, corrects=None, sleeper=None, **options):
        """Return the fields of the command that logs a ruling."""
        cards = [{"text": text} for text in cards]
        question = {"action": action, "cards": cards, "options": options, "sleeper": sleeper}
        typed = {"typed": [*map(str, dice)]}
        reply = posted("page/ruling", question=question, dice=typed, ruling_id=corrects or "")
        return {
            "ruling_id": corrects or f"ruling {next(_ids)}",
            "question": question,
            "dice": reply["dice"],
            "is_a_correction": bool(corrects),
        }

    def rule(self, *arguments, **keywords):
        fields = self.ruling(*arguments, **keywords)
        self.give("LogRuling", **fields)
        return fields["ruling_id"]

    def sap(self, victim="guard", rounds=6, **keywords):
        return self.rule("mug", "T9", victim, dice=[15, 1, rounds], **keywords)

    def throw(self, *dice):
        for die in dice:
            self.give("EnterDie", roll_id=self.now["prompt"]["roll_id"], typed=str(die))

    def wait(self, rounds):
        self.give("PassTime", time=str(rounds))

    def play(self, data):
        self.give("BeginPlan", draft={"data": data})

    def change_plan(self, edit, **fields):
        """Replace the plan's stages with `edit(stages)`."""
        play = self.now["play"]
        data = play["draft"]["data"] | {"stage": edit(play["draft"]["data"]["stage"])}
        fields = {"version_id": play["version_id"], "draft": {"data": data}, **fields}
        return self.attempt("ChangePlan", **fields)

    def id_of(self, label):
        return next(each["id"] for each in self.now["sleepers"] if each["label"] == label)

    @property
    def sleepers(self):
        return [each["text"] for each in self.now["sleepers"]]

    @property
    def prompt(self):
        return self.now["prompt"] and self.now["prompt"]["text"]

    @property
    def prospects(self):
        return self.now["play"]["prospects"]

    @property
    def account(self):
        return self.now["account"].splitlines()
