"""Parsers for phrases about gear that a creature has or lacks."""

from footpad.books.gear import split_metal, with_plus
from footpad.creatures.stated import WORN_ITEMS, Facts
from footpad.reading.certainty import ParsedFacts, UnclearError
from footpad.reading.scanning import match_at, skip
from footpad.reading.values import numbers
from footpad.reading.values.defenses import defense_at
from footpad.reading.vocabulary import Role, gear_names, stat_labels, words

# A parser's result, if it matches: a role, the facts, and the position after them.
Parsed = tuple[Role, Facts, int] | None

_NEGATION = (
    r"(?:who |that )?(?:(?:(?:does|do|is|has|ai) ?n[o']?t|not|never|no longer)"
    r"(?: (?:wears?|wearing|have|having|got|carry|carrying|use|using|in))?"
    r"|no|non|neither|without|w/o|sans|minus|lacks|lacking|lost|removed"
    r"|(?:took|takes|taken) off|out of)[ -]"
)
_MAY_LACK = ("helmet", "shield", "undead", "humanoid", *WORN_ITEMS)
_WHOSE = r"(?:an?|any|his|her|their|the) "


def _lack(text: str, position: int) -> ParsedFacts:
    """Return the facts that mean that he lacks the thing named at this position."""
    position = skip(_WHOSE, text, position)
    if armor := match_at(r"armou?r\b", text, position):
        return {"armor": "none"}, armor.end()
    found = words().longest(text, position)
    if found and found[0].role in (Role.GEAR, Role.NATURE):
        for key in _MAY_LACK:
            if found[0].facts.get(key):
                return {key: False}, skip(r" on\b", text, found[1])
    return None


def negation(text: str, position: int) -> Parsed:
    """Parse `no helmet or shield`, `isn't wearing armor` or `not undead`."""
    match = match_at(_NEGATION, text, position)
    facts: Facts = {}
    while match and (found := _lack(text, match.end())):
        facts, position = facts | found[0], found[1]
        # `no helmet and a shield` has a shield.
        match = match_at(r" (?:or|nor) | and (?!an? )| ?/ ?", text, position)
    return (Role.STAT, facts, position) if facts else None


def yes_or_no(text: str, position: int) -> Parsed:
    """Parse `helmet off`, `armor: none` or `undead: yes`."""
    found = _lack(text, position)
    answers = r" ?[:=]? ?(?:(yes|true)|no|none|nil|false|off|is off|removed|-)(?= ?(?:[,.)]|and|$))"
    if not found or not (answer := match_at(answers, text, found[1])):
        return None
    if answer[1] and "armor" in found[0]:
        return None
    return Role.STAT, dict.fromkeys(found[0], True) if answer[1] else found[0], answer.end()


def immunity(text: str, position: int) -> Parsed:
    """Parse `hit only by silver` or `+1 or better weapon to hit`."""
    found = defense_at(text, position)
    return found and (Role.STAT, *found)


def _gear_named(text: str, position: int) -> ParsedFacts:
    if metal := match_at(r"(?:silver(?:ed)?|cold[- ]iron) (?=[a-z])", text, position):
        word = words().longest(text, metal.end())
        if word and "weapons" in word[0].facts:
            return {
                "weapons": (f"{split_metal(metal[0])[0]} {word[0].facts['weapons'][0]}",)
            }, word[1]
    if label := match_at(r"weapons?(?: ?[:=])? ", text, position):  # `weapon chain`
        weapon = gear_names("weapons").longest(text, label.end())
        if weapon and not match_at(" ?mail", text, weapon[1]):
            return {"weapons": (weapon[0],)}, weapon[1]
    found = words().longest(text, position)
    return (found[0].facts, found[1]) if found and found[0].role is Role.GEAR else None


def gear(text: str, position: int) -> Parsed:
    """Parse `chain mail`, `club +1`, `+1 ring`, `2 daggers` or `helmet on`."""
    try:
        plus = numbers.plus(text, position) if text[position] == "+" else None
        start = skip(" ", text, plus[1]) if plus else skip(r"\d\d? ?x? ", text, position)
        label = stat_labels().longest(text, start)
        if plus and label and label[0].endswith("protection"):
            return Role.STAT, {label[0]: plus[0]}, label[1]
        found = _gear_named(text, start)
        if not found:
            return None
        facts, end = found
        if not plus and (plus := numbers.plus(text, skip(r": ?(?=\+)| ", text, end))):
            end = plus[1]
    except UnclearError as cause:
        return Role.STAT, *numbers.unclear("unread", cause, text, position)
    end = skip(r" (?:on(?: (?:his|her) head)?$|on(?= and)|x ?\d+|d\d\d?\b)", text, end)
    return Role.GEAR, _enchanted(facts, plus[0]) if plus else facts, end


def _enchanted(facts: Facts, plus: int) -> Facts:
    if "weapons" in facts:
        return {"weapons": (with_plus(facts["weapons"][0], plus),)}
    if "armor" in facts:
        return {"armor": with_plus(facts["armor"], plus)}
    return facts | {"shield_plus": plus} if "shield" in facts and plus else facts


def material(text: str, position: int) -> Parsed:
    """Parse a word that only describes gear, as in `leather boots` or `dwarven axe`."""
    if match := match_at(r"[a-z]+-(?:sized?|made)(?= [a-z])", text, position):
        return Role.DESCRIPTION, {}, match.end()
    # `magical` says no more than the plus after it. Without one, the DM is asked.
    if match := match_at(r"(?:magic(?:al)?|enchanted)(?= [a-z -]{0,30}\+ ?\d)", text, position):
        return Role.DESCRIPTION, {}, match.end()
    match = match_at(
        r"(?:(leather|hide|chain|padded)|elven|elvish|dwarven|gnomish|orcish) ", text, position
    )
    whole = match and words().longest(text, position)
    thing = match and words().longest(text, match.end())
    if not (match and whole and thing) or whole[1] > match.end():  # `elven chain` is one armor.
        return None
    things = (Role.BELONGING,) if match[1] else (Role.BELONGING, Role.GEAR)
    return (Role.DESCRIPTION, {}, match.end() - 1) if thing[0].role in things else None
