"""The rule sets and the cast that are available to requests."""

from collections.abc import Callable, Iterable
from functools import lru_cache

from msgspec import Struct

from footpad.campaign.saved_rules import SavedRules
from footpad.campaign.stores import CastPath
from footpad.errors import FootpadError, unknown
from footpad.rules.loading import SHIPPED, load_rules, read_rules, shipped_name, shipped_only
from footpad.rules.ruleset import RuleSet
from footpad.text import quoted


class Setup(Struct, frozen=True):
    """The rule sets named at start-up, and the cast. A request cannot reach any other file.

    Long jobs call `pause` regularly. It raises if nobody is waiting for the answer.
    """

    rule_sets: dict[str, RuleSet]
    default_rules: str
    cast: CastPath
    pause: Callable[[], None] = lambda: None
    takes_shared_rules: bool = False  # Whether a rule file's text is accepted in place of its name.

    def rules(self, name: str | None) -> RuleSet:
        wanted = name or self.default_rules
        if self.takes_shared_rules and "\n" in wanted:
            return _shared(wanted)
        found = self.rule_sets.get(wanted) or self.rule_sets.get(shipped_name(wanted) or "")
        if found := found or SavedRules(self.cast).find(wanted):
            return found
        raise unknown("rule set", wanted, self.every_rule_set())

    def every_rule_set(self) -> dict[str, RuleSet]:
        saved, _ = SavedRules(self.cast).rule_sets()
        return self.rule_sets | {
            each.name: each for each in saved if each.name not in self.rule_sets
        }


@lru_cache(maxsize=8)
def _shared(text: str) -> RuleSet:
    return read_rules(text, "The rule in this address", "a shared rule", shipped_only)


def with_shipped(own: Iterable[RuleSet]) -> dict[str, RuleSet]:
    rule_sets = {name: load_rules(name) for name in SHIPPED}
    for each in own:
        if rule_sets.setdefault(each.name, each) is not each:
            raise FootpadError(
                f"Two rule sets are called {quoted(each.name)}.", remedy="Rename your file."
            )
    return rule_sets
