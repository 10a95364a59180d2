"""A roll of one thief skill."""

from collections.abc import Iterator
from typing import Annotated

from msgspec import Struct

from footpad.actions.action import Action, Outcome
from footpad.actions.request import Allow, Option, Request, Who
from footpad.actions.ruling import Reason
from footpad.actions.skills import find_skill, has_score, skill_guesses, skill_roll
from footpad.books import thieving
from footpad.books.thieving import SKILLS, UNSKILLED_CLIMB, skill_title
from footpad.common.errors import whole_number
from footpad.common.messages import Message, remedy
from footpad.common.text import as_number, spoken
from footpad.creatures.changes import skill_parts
from footpad.creatures.guesses import Guess
from footpad.dice.steps import End, Step, modifiers

_SKILL = Option(
    "Which thief skill.",
    read=lambda name, value: find_skill(str(value)),
    words=lambda: [skill.replace("_", "-") for skill in SKILLS],
    example="move-silently",
)
_MODIFIER = Option(
    "Add to the score, in percent.",
    lambda name, value: whole_number(name, as_number(str(value).removesuffix("%")), -200, 200),
    metavar="N",
    label="Modifier, %",
    warn_if_unused=True,
    limits=(-200, 200),
    goes_with=("actor",),
)
# What came of a pass and of a failure. Player's Handbook, chapter 14: a failed climb is no fall.
_WORDS = {
    "pick_pockets": ("picked the pocket", "came away with nothing"),
    "open_locks": ("opened the lock", "could not open the lock"),
    "find_remove_traps": ("found or removed the trap", "did not find or remove a trap"),
    "move_silently": ("made no sound", "made as much noise as anyone"),
    "hide_in_shadows": ("hid in the shadows", "stayed as visible as anyone"),
    "detect_noise": ("heard what there was to hear", "heard nothing"),
    "climb_walls": ("made the climb", "could not start the climb, and did not fall"),
    "read_languages": ("made out the writing", "could not make out the writing"),
}


class CheckRequest(Request, frozen=True):
    who: Who
    skill: Annotated[str, _SKILL]
    modifier: Annotated[int, _MODIFIER] = 0
    allow: Allow = frozenset()


class CheckDetails(Struct):
    skill: str
    score: int | None


class SkillCheck(Action[CheckRequest]):
    """Roll a thief skill.

    SKILL is pick pockets, open locks, find/remove traps, move silently, hide in shadows, detect
    noise, climb walls or read languages, or its letters.

    Examples:
      footpad check "halfling T6; leather; OL 55" open locks
      footpad check T5 climb --modifier -25 --each-armor
    """

    name, request_type = "check", CheckRequest
    label = "Skill roll"
    codes = ("no_score",)

    def refusals(self) -> Iterator[Reason]:
        who, skill = self.request.who, self.request.skill
        if has_score(who, skill):
            return
        text = f"{who.name} is no thief, and has no {skill_title(skill)} score."
        example = f'{SKILLS[skill]} 30".'
        if skill == "climb_walls":
            example = (
                f"CW {UNSKILLED_CLIMB}\", the Player's Handbook's {UNSKILLED_CLIMB}% for anyone."
            )
        fix = remedy(f' Give one, as in "; {example}')
        yield Reason("no_score", Message("refusal", text, fix), can_be_waived=False)

    def steps(self) -> Step:
        asked = self.request
        parts = modifiers((asked.modifier, "DM's adjustment"))
        return skill_roll(asked.skill, asked.who, asked.skill, parts, End("made"), End("failed"))

    def outcomes(self) -> dict[str, Outcome]:
        made, failed = _WORDS[self.request.skill]
        return {
            "made": Outcome("good", f"{{name}} {made}"),
            "failed": Outcome("bad", f"{{name}} {failed}"),
        }

    @property
    def task(self) -> str:
        modifier = f" at {self.request.modifier:+}%" if self.request.modifier else ""
        return skill_title(self.request.skill) + modifier

    @property
    def aim(self) -> str:
        return spoken(self.request.skill).replace("find ", "find or ")

    def details(self) -> CheckDetails:
        who, skill = self.request.who, self.request.skill
        score = thieving.score(skill_parts(who, skill)) if self.allowed else None
        return CheckDetails(skill, score)

    def own_guesses(self) -> list[Guess]:
        who, skill = self.request.who, self.request.skill
        if self.allowed:
            return skill_guesses("who", who, skill)
        unskilled = {f"CW {UNSKILLED_CLIMB}": "as an unskilled climber"}
        return [Guess("no score for climbing", "who", unskilled)] if skill == "climb_walls" else []
