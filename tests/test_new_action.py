"""A new action is its own file and a line in the catalog. This file is such an action."""

from fractions import Fraction
from typing import Annotated
from unittest.mock import patch

import pytest
from helpers import answer, error, posted, ruled, run, write
from msgspec import Struct

from footpad.actions import request
from footpad.actions.action import Action
from footpad.actions.catalog import CATALOG
from footpad.actions.explanation import Reason
from footpad.actions.outcomes import Outcome
from footpad.actions.request import Allow, Request, Who
from footpad.api import attempt
from footpad.dice.notation import D20
from footpad.dice.steps import Check, End, modifiers
from footpad.web.app import make_app
from footpad.web.dispatch import routes
from footpad.web.server import server_setup


class JuggleRequest(Request, frozen=True):
    who: Who
    balls: Annotated[int, request.number("How many.", 1, 9, label="Balls in the air")] = 3
    allow: Allow = frozenset()


class JuggleDetails(Struct):
    balls: int


class Juggle(Action[JuggleRequest]):
    """Rule on juggling."""

    name, request_type = "juggle", JuggleRequest
    goals, facts = ("caught",), ("coins",)
    task, aim = "juggling", "keep them up"

    def refusals(self):
        if self.actor.defense.has_shield:
            yield Reason("shield", "It takes both hands.")

    def steps(self):
        dex, parts = self.actor.dexterity.value, modifiers((-self.request.balls, "for the balls"))
        ends = End("caught", {"coins": 2}), End("dropped")
        return Check("catch", D20, "at most", dex, f"Dex {dex}", parts, *ends)

    def outcomes(self):
        return {
            "caught": Outcome("good", "{name} kept them up"),
            "dropped": Outcome("bad", "{name} dropped one"),
        }

    def extent(self, facts):
        return f" and earned {facts['coins']} cp" if facts else ""

    def details(self):
        return JuggleDetails(self.request.balls)


@pytest.fixture(autouse=True)
def registered():
    with patch.dict(CATALOG, juggle=Juggle), patch.object(request, "CODES", ("shield",)):
        routes.cache_clear()
        yield
    routes.cache_clear()


AL = "Al: T5; Dex 17"
TEXT = """\
CAUGHT: Al kept them up and earned 2 cp.
Al: juggling in leather. The chance of this was 60%.
  Catch  9 on 1d20, needs 12 or less: passed
         Dex 17; -5 for the balls
"""


def test_its_command_text_and_library_call():
    assert run("juggle", AL, "--balls", 5, "--rolls", 9).stdout == TEXT
    assert f"{attempt(Juggle, who=AL, balls=5).roll([9])}\n" == TEXT
    assert "  juggle     Rule on juggling.\n" in run("--help").stdout
    assert error("juggle", AL, "--balls", 10).startswith('Error: --balls cannot be "10".')


def test_its_json_has_its_outcomes_facts_and_details():
    found = answer("juggle", AL, "--balls", 5, "--rolls", 9)
    assert found["odds"] == {"caught": "3/5", "dropped": "2/5"}
    assert (found["outcome"], found["coins"], found["balls"]) == ("caught", 2, 5)


def test_its_refusal_can_be_waived_and_its_guesses_are_weighed():
    assert answer("juggle", "T5; shield")["reasons"][0]["code"] == "shield"
    waived = attempt(Juggle, who="T5; shield", allow="shield")
    assert waived.success() == Fraction(11, 20)
    assert (waived.what_ifs[0].piece, waived.what_ifs[0].chance) == ("Dex 17", Fraction(14, 20))


def test_its_routes_and_its_form():
    assert "/api/juggle" in [route.path for route in make_app(server_setup([], None)).routes]
    body = {"who": AL, "balls": 5, "rolls": [9]}
    expected = answer("juggle", AL, "--balls", 5, "--rolls", 9)
    assert posted("api/juggle", **body) == expected
    assert ruled("juggle", AL, dice=[9])["sheet"]["headline"] == TEXT.split("\n")[0]
    (control,) = posted("page/menus")["forms"][-1]["controls"]
    assert (control["label"], control["limits"]) == ("Balls in the air", [1, 9])
    refused = ruled("juggle", AL, balls="0")
    assert refused["error"].startswith('"Balls in the air" cannot be "0".')


def test_its_stage_in_a_plan():
    stages = '[[stage]]\naction = "juggle"\n[[stage]]\naction = "juggle"\nballs = 7'
    assert answer("plan", write("act.toml", f'who = "{AL}"\n{stages}'))["chance"] == "7/20"
