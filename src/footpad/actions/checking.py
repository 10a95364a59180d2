"""The `check` action: a thief skill, a whole climb, an ability check or a feat of Strength."""

from collections.abc import Iterator
from fractions import Fraction
from typing import Annotated, Any

from msgspec import Struct, structs
from propcache.api import cached_property

from footpad.actions import request
from footpad.actions.abilities import ABILITIES, ability_roll
from footpad.actions.action import Action, Ruling
from footpad.actions.climbing import Climb
from footpad.actions.explanation import Reason
from footpad.actions.falling import fall_chance_in_words
from footpad.actions.feat import MAX_FEET
from footpad.actions.outcomes import Outcome
from footpad.actions.request import Allow, Option, Request, Who, read_words
from footpad.actions.skills import (
    IN_NATURE,
    find_skill,
    kit_reminders,
    skill_guesses,
    skill_roll,
    surroundings_guess,
)
from footpad.books.table import keyed
from footpad.books.thieving import RANGER, SKILLS, SURFACES, skill_title
from footpad.creatures.creature import Creature
from footpad.creatures.guesses import Guess
from footpad.creatures.skills import (
    adjustments,
    has_score,
    is_too_heavily_armored,
    skill_parts,
    skill_score,
)
from footpad.dice.notation import Dice
from footpad.dice.play import Play
from footpad.dice.steps import Check, End, Facts, Mishap, Modifiers, Step, modifiers
from footpad.errors import FootpadError, one_of, unknown, whole_number
from footpad.measures import feet_and_inches, percent
from footpad.messages import Message, OptionName, Text, caveat, remedy
from footpad.text import as_number, counted, in_words, listed, normalize

_TRAPS = "find_remove_traps"
_SPRUNG = Mishap("sprung", 96)  # Player's Handbook, chapter 3.


class Use(Struct, frozen=True):
    """The wording and duration of one use of a skill.

    `made` and `failed` describe the outcomes, and `again` says whether it can be retried. It takes
    `d10s` d10 rounds, or one round if that is 0.
    """

    made: str
    failed: str
    again: str
    d10s: int = 0


_NEXT_LEVEL = "No new try is allowed until the next level."
# Player's Handbook, chapters 3 and 14; Complete Thief's Handbook, chapter 5, for a lock's time.
_USES = {
    "pick_pockets": Use("picked the pocket", "came away with nothing", "It may be tried again."),
    "open_locks": Use("opened the lock", "could not open the lock", _NEXT_LEVEL, 1),
    _TRAPS: Use("found or removed the trap", "did not find or remove a trap", _NEXT_LEVEL, 1),
    "find_traps": Use("found any trap there is", "found no trap", _NEXT_LEVEL, 1),
    "remove_traps": Use("removed the trap", "did not remove the trap", _NEXT_LEVEL, 1),
    "disarm": Use("found and removed the trap", "did not disarm the trap", _NEXT_LEVEL, 2),
    "move_silently": Use(
        "made no sound", "made as much noise as anyone", "New ground gets a new roll."
    ),
    "hide_in_shadows": Use(
        "hid in the shadows", "stayed as visible as anyone", "A new place gets a new roll."
    ),
    "detect_noise": Use(
        "heard what there was to hear", "heard nothing", "No new try until conditions improve."
    ),
    "climb_walls": Use(
        "made the climb",
        "could not start the climb, and did not fall",
        "No new try until the chance improves.",
    ),
    "read_languages": Use("made out the writing", "could not make out the writing", _NEXT_LEVEL),
    "open_doors": Use(
        "forced the door", "could not force the door", "A stuck door may be tried again."
    ),
    "bend_bars": Use(
        "bent the bars or lifted the gate",
        "could not move the bars",
        "There is no second try at the same bars or gate.",
    ),
    **{
        name: Use(f"passed the {name.title()} check", f"failed the {name.title()} check", "")
        for name in ABILITIES
    },
}
_TRAP_WORDS = {
    "find_traps": ("find traps", "find trap", "search for traps", "FT"),
    "remove_traps": ("remove traps", "remove trap"),
    "disarm": ("disarm", "disarm trap", "disarm traps", "disarm a trap"),
}
_ABILITY_WORDS = {
    "open_doors": ("open doors", "open door", "force door", "force the door"),
    "bend_bars": ("bend bars", "lift gates", "lift gate", "bend bars/lift gates", "BB/LG"),
    **{name: (name, f"{name} check", label, f"{label} check") for name, label in ABILITIES.items()},
}


def _use(name: OptionName, given: Any) -> str:
    for use, spellings in (_TRAP_WORDS | _ABILITY_WORDS).items():
        if normalize(str(given)) in map(normalize, spellings):
            return use
    try:
        return find_skill(str(given))
    except FootpadError:
        raise unknown("skill", given, _USES) from None


_SKILL = Option(
    "Which skill or ability.",
    read=_use,
    words=lambda: [use.replace("_", "-") for use in _USES],
    example="move-silently",
)
_MODIFIER = Option(
    "Add to the score: percent for a skill, points on a d20.",
    lambda name, value: whole_number(name, as_number(str(value).removesuffix("%")), -200, 200),
    metavar="N",
    label="Modifier",
    warn_if_unused=True,
    limits=(-200, 200),
    goes_with=("skill",),
)
_SURFACE = Option(
    f"For a climb: {listed(SURFACES, 'or')}. Repeat it for more.",
    lambda name, value: read_words(name, value, "surface", SURFACES),
    "list",
    "SURFACE",
    lambda: SURFACES,
    only_with=("skill", "climb-walls"),
)
_VICTIM = Option(
    "For a pocket: whose it is. The victim may notice.",
    lambda name, value: value,
    "creature",
    "CREATURE",
    label="Whose pocket",
    placeholder="a name, or a level such as F3",
    only_with=("skill", "pick-pockets"),
)
_HEIGHT = request.length(
    "For a climb: how high. This adds its time, and the risk of a fall.",
    MAX_FEET,
    only_with=("skill", "climb-walls"),
)
_LOCK = Option(
    f"For a lock: its quality, which is {listed(keyed('locks'), 'or')}.",
    lambda name, value: one_of("lock", value, keyed("locks")),
    metavar="QUALITY",
    words=lambda: keyed("locks"),
    label="The lock's quality",
    placeholder="ordinary",
    only_with=("skill", "open-locks"),
)


class CheckRequest(Request, frozen=True):
    who: Who
    skill: Annotated[str, _SKILL]
    modifier: Annotated[int, _MODIFIER] = 0
    surface: Annotated[frozenset[str], _SURFACE] = frozenset()
    victim: Annotated[Creature | None, _VICTIM] = None
    allow: Allow = frozenset()
    height: Annotated[Fraction | None, _HEIGHT] = None
    in_nature: Annotated[bool, IN_NATURE] = False
    lock: Annotated[str | None, _LOCK] = None

    def __post_init__(self) -> None:
        if self.height == 0:
            problem = "The height of a climb must be more than 0 feet."
            raise FootpadError(problem, field="height")


class CheckDetails(Struct, omit_defaults=True):
    skill: str
    score: int | None
    rounds: int | None = None


class SkillCheck(Action[CheckRequest]):
    """Roll a thief skill or an ability check. Anyone may climb or listen.

    SKILL is pick pockets, open locks, find traps, remove traps, move silently, hide in shadows,
    detect noise, climb walls or read languages, or its letters. "disarm" finds and then removes.
    It may also be an ability such as Dex, open doors, or bend bars.

    Examples:
      footpad check "halfling T6; leather; OL 55" open locks
      footpad check "F4; chain mail" climb --surface rope --each-armor
      footpad check "T5; hp 18" climb --height 150 --surface rough --odds
      footpad check "F3; Str 17" open doors
      footpad check "T5; PP 70" pick pockets --victim guard
    """

    name, request_type = "check", CheckRequest
    label = "Skill roll"
    facts = ("damage", "rounds_taken")

    @property
    def skill(self) -> str:
        return _TRAPS if self.request.skill in _TRAP_WORDS else self.request.skill

    @property
    def _is_a_thief_skill(self) -> bool:
        return self.skill in SKILLS

    @cached_property
    def _climb(self) -> Climb | None:
        asked = self.request
        return Climb(asked.who, asked.height, asked.surface, self.rules) if asked.height else None

    def reads(self, setting: str) -> bool:
        of_a_climb = setting.startswith(("climb.", "acrobatics.", "damage.death_at"))
        return setting == "skills.kits" or (of_a_climb and self._climb is not None)

    @cached_property
    def _parts(self) -> Modifiers:
        return skill_parts(self.request.who, self.skill, kits=self.rules.usual.skills.kits)

    def refusals(self) -> Iterator[Reason]:
        who, skill = self.request.who, self.skill
        if self._climb:
            yield from self._climb.refusals()
        if not self._is_a_thief_skill or has_score(who, skill):
            return
        if is_too_heavily_armored(who, skill):
            text = f"A ranger cannot use {skill_title(skill)} in {who.defense.wearing}."
            yield Reason("too_heavy", f"{text} It takes studded leather or lighter.")
        else:
            text = f"{who.name} is no thief, and has no {skill_title(skill)} score."
            fix = remedy(f' Give one, as in "; {SKILLS[skill]} 30".')
            yield Reason("no_score", Message("refusal", text, fix), can_be_waived=False)

    def steps(self) -> Step:
        made, failed = End("made"), End("failed")
        if not self._is_a_thief_skill:
            return ability_roll(self.request.who, self.skill, self.request.modifier)
        if self._climb:
            return self._climb.steps(self._roll)
        if self.request.skill != "disarm":
            return structs.replace(self._roll(self.skill, made, failed), mishap=self._mishap)
        remove = structs.replace(self._roll("remove_traps", made, failed), mishap=self._mishap)
        return self._roll("find_traps", remove, failed)

    def _roll(self, name: str, passed: Step, failed: Step) -> Check:
        asked, parts = self.request, self._parts
        surfaces = [(SURFACES[each], each) for each in SURFACES if each in asked.surface]
        changes = modifiers(*surfaces, self._for_the_lock(), (asked.modifier, "DM's adjustment"))
        adjusted = adjustments(asked.who, self.skill, parts, changes, in_nature=asked.in_nature)
        return skill_roll(name, self.skill, parts, adjusted, passed, failed)

    def _for_the_lock(self) -> tuple[int, str]:
        """Dungeon Master Guide, Table 24. An ordinary lock is a good one."""
        quality = self.request.lock or "good"
        return int(keyed("locks")[quality]["percent"]), f"{quality} lock"

    @property
    def _mishap(self) -> Mishap | None:
        if victim := self.request.victim:  # Player's Handbook, chapter 3.
            if victim.condition == "unconscious":
                return None
            return Mishap("noticed", max(100 - 3 * victim.level, 1))
        return _SPRUNG if self.request.skill in ("remove_traps", "disarm") else None

    @property
    def mishap(self) -> str:
        return self._mishap.name if self._mishap else ""

    @property
    def takes(self) -> Dice:
        d10s = _USES[self.request.skill].d10s
        return Dice(d10s, 10) if d10s else super().takes

    def time_taken(self, played: Play) -> Dice:
        """A trap that is not found takes no time to remove."""
        is_timed = _USES[self.request.skill].d10s
        return Dice(len(played.rolls), 10) if is_timed else super().time_taken(played)

    # Text for the report.

    @property
    def subject(self) -> Creature:
        return self.actor

    def outcomes(self) -> dict[str, Outcome]:
        use = _USES[self.request.skill]
        return {
            "made": Outcome("good", f"{{name}} {use.made}"),
            "failed": Outcome("bad", f"{{name}} {use.failed}"),
        } | (self._climb.outcomes() if self._climb else {})

    def extent(self, facts: Facts) -> str:
        if "feet_fallen" in facts:
            return f" from {feet_and_inches(Fraction(facts['feet_fallen']))}{super().extent(facts)}"
        if self._climb and facts["rounds_taken"] == self._climb.rounds > 1:
            return f" in {self._climb.rounds} rounds"
        if "mishap" not in facts:
            return ""
        victim = self.request.victim
        return f", and {victim.name} NOTICED" if victim else ", and it was SPRUNG"

    def chance_in_words(self, ruling: Ruling) -> str:
        return fall_chance_in_words(ruling) or super().chance_in_words(ruling)

    def what_next(self, ruling: Ruling) -> str:
        use, rounds = _USES[self.request.skill], ruling.played.facts.get("rounds_taken", 1)
        if ruling.outcome != "failed":
            return f"That took {counted(int(rounds), 'round')}."
        time = f"{self.time_taken(ruling.played)} rounds" if use.d10s else "a round"
        again = "" if ruling.mishap == _SPRUNG.name else use.again
        return f"That took {time}. {again}".strip() if use.again else ""

    @property
    def title(self) -> str:
        return super().title if self._is_a_thief_skill else f"{self.actor.name}: {self.task}"

    @property
    def task(self) -> str:
        asked = self.request
        words = "Disarm a trap" if asked.skill == "disarm" else skill_title(asked.skill)
        words += " check" if asked.skill in ABILITIES else ""
        words += f" (from {asked.victim.name})" if asked.victim else ""
        words += f" ({asked.lock} lock)" if asked.lock else ""
        wall = [feet_and_inches(asked.height)] if asked.height else []
        wall += [each for each in SURFACES if each in asked.surface]
        words += f" ({', '.join(wall)})" if wall else ""
        unit = "" if asked.skill in (*ABILITIES, "open_doors") else "%"
        return words + (f" at {asked.modifier:+}{unit}" if asked.modifier else "")

    @property
    def aim(self) -> str:
        if self._climb and self.allowed:
            return f"reach the top, in {counted(self._climb.rounds, 'round')}"
        words = {"disarm": "disarm a trap", _TRAPS: "find or remove traps"}
        words |= {name: f"pass a {name.title()} check" for name in ABILITIES}
        return words.get(self.request.skill, in_words(self.request.skill))

    def headline(self) -> str:
        risk = "to be noticed" if self.request.victim else "to spring it"
        chance: Fraction = self.mishap_chance()
        return super().headline() + (f"; {percent(chance)} {risk}" if self.mishap else "")

    def why_armor_is_unused(self) -> Text:
        return "" if self._is_a_thief_skill else "Armor does not change this roll."

    def details(self) -> CheckDetails:
        asked = self.request
        if not self.allowed:
            return CheckDetails(self.skill, None)
        if not self._is_a_thief_skill:
            return CheckDetails(self.skill, ability_roll(asked.who, self.skill, 0).base)
        score = skill_score(asked.who, self.skill, self._parts, in_nature=asked.in_nature)
        return CheckDetails(self.skill, score, self._climb.rounds if self._climb else None)

    def own_guesses(self) -> list[Guess]:
        if not (self.allowed and self._is_a_thief_skill):
            return []
        guesses = skill_guesses("who", self.actor, self.skill, kits=self.rules.usual.skills.kits)
        may_differ = self.skill in RANGER and not self.request.in_nature
        if may_differ and self.replace(in_nature=True).odds() != self.odds():
            guesses.append(surroundings_guess())
        return guesses + (self._climb.guesses() if self._climb else [])

    def reminders(self) -> Iterator[Text]:
        who, use = self.request.who, self.request.skill
        if self._is_a_thief_skill:
            yield from kit_reminders(who, [self.skill], kits=self.rules.usual.skills.kits)
        if use == "detect_noise" and who.stated.helmet is not False:
            # Dungeon Master Guide, chapter 15.
            yield "A helmet must come off to listen."
        victim = self.request.victim
        if victim and victim.helpless and self.mishap:
            yield caveat(f"{victim.name} is helpless, but has the usual chance to notice.")
        if use == _TRAPS:
            yield 'A removal may spring it. Ask for "remove traps", or "disarm" for both rolls.'
