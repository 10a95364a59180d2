"""Finding settings that have no effect under a rule set, so that the user can be warned."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import combinations, islice

from footpad.messages import Message, MessagePart, SettingName, Text, hint
from footpad.rules.ruleset import RuleSet, Situation
from footpad.rules.settings import TESTS, Settings, needs_damage
from footpad.text import listed

FOR_SNEAKING = ("sneak.failure", "skills.kits")  # A blow reads these only if the thief sneaks.
_MAX_HIDDEN = 20


def is_for_a_feat(key: str) -> bool:
    return key.startswith(("vault.", "acrobatics.", "climb."))


def _unused(key: str, *parts: MessagePart) -> Message:
    return Message("unused", SettingName(key), *parts)


def why_unused(settings: Settings, key: str) -> Text | None:
    """Return why a mugging under these settings never reads `key`, or nothing if it does."""
    section, tests = key.partition(".")[0], settings.knockout.tests
    in_use = (*tests, "duration") if settings.can_knock_out else ()
    if any(key in getattr(settings, name).borrows() for name in in_use):
        return None
    if is_for_a_feat(key):
        return "it is for climbing" if section == "climb" else "it is for acrobatics"
    if section in TESTS and section not in tests:
        return _unused("knockout.tests", f' does not list "{section}"')
    if section == "duration" and not settings.can_knock_out:
        return "there is no knock-out"
    if key == "attack.natural_armor" and settings.attack.armor_class != "head":
        return _unused("attack.armor_class", ' is not "head"')
    if key == "chance.backstab" and not settings.chance.per_level:
        return _unused("chance.per_level", " is 0")
    if needs_damage(key) and settings.damage.dice == "none":
        return _unused("damage.dice", ' is "none"')
    return None


def no_effect(rules: RuleSet, key: str, situations: Iterable[Situation]) -> Message | None:
    """Return a warning if `key` changes nothing in any of these situations."""
    reasons: list[Text] = []
    for now in situations:
        reason = why_unused(rules.settings(now), key)
        if not reason and any(key in when.values for when in rules.whens if when.holds(now)):
            reason = Message("unused", "a special case", hint(" in a [[when]]"), " sets it instead")
        if not reason and now.helpless and key.startswith("attack."):
            reason = "a helpless victim is hit without a roll"
        if not reason:
            return None
        reasons.append(reason)
    warning = f" has no effect under {rules.name}: "
    return _unused(key, warning, reasons[0], ".") if reasons else None


def why_not_to_vary(rules: RuleSet, key: str, scene: Mapping[str, bool]) -> Message | None:
    """Return a reason if every value of `key` would give the same odds."""
    state = scene.get("aware", False), scene.get("helpless", False)
    situations = [now for now in rules.situations() if (now.aware, now.helpless) == state]
    if key in FOR_SNEAKING and not scene.get("sneak"):
        return _unused(key, " has no effect here: nobody sneaks.")
    reason, section = no_effect(rules, key, situations), key.partition(".")[0]
    # A test that is not rolled may still supply the duration, but that does not change the odds.
    if section == "duration" or (section in TESTS and section not in rules.tests_used):
        return reason or _unused(key, f" has no effect on the odds under {rules.name}.")
    return reason


def unused_in_file(rules: RuleSet) -> dict[str, Message]:
    """A warning for each mugging setting that the user gave and that can never matter."""
    if rules.is_blank:
        warning = f"The file of {rules.name} sets nothing, so this is the Handbook's rule."
        return {"": Message("unused", warning)}
    keys = [key for key in dict.fromkeys(rules.chosen) if not is_for_a_feat(key)]
    keys = [key for key in keys if key != "damage.death_at"]  # A backstab reads it under any rule.
    return {key: why for key in keys if (why := no_effect(rules, key, rules.situations()))}


def hidden_entries(rules: RuleSet) -> Iterator[Message]:
    """A warning wherever two `[[when]]` entries can hold at once and set the same thing."""
    for (first, earlier), (second, later) in combinations(enumerate(rules.whens, 1), 2):
        keys = [key for key, was in earlier.values.items() if later.values.get(key, was) != was]
        if keys and earlier.can_hold_with(later):
            yield Message(
                "unused",
                f"Where both hold, [[when]] {second} hides the {listed(keys)} of [[when]] {first} "
                f"(a parent's entries count first). To have numbers add up, write add.{keys[0]}.",
            )


def file_warnings(rules: RuleSet) -> list[Message]:
    return [*unused_in_file(rules).values(), *islice(hidden_entries(rules), _MAX_HIDDEN)]
