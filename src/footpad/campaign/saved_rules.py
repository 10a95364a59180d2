"""House rules that are saved under a name, beside the cast. Each is an ordinary rule file."""

from functools import lru_cache
from pathlib import Path

from msgspec import structs

from footpad.campaign.documents import MAX_DOCUMENTS, Documents
from footpad.campaign.stores import CastPath
from footpad.errors import FootpadError, error_context
from footpad.files import parse_toml
from footpad.messages import Message
from footpad.rules.loading import (
    FORMAT,
    MAX_PARENTS,
    SHIPPED,
    Rules,
    load_rules,
    read_rules,
    shipped_name,
    shipped_only,
)
from footpad.rules.ruleset import RuleSet
from footpad.text import normalize, quoted


class SavedRules(Documents):
    folder, noun = "rules", "rule"

    def check(self, name: str, text: str) -> None:
        self._read(name, text)

    def checked_name(self, typed: str) -> str:
        name, titles = super().checked_name(typed), [load_rules(each).title for each in SHIPPED]
        if shipped_name(name) or normalize(name) in map(normalize, ("backstab", *titles)):
            problem = f"{quoted(name)} is the name of one of Footpad's own."
            raise FootpadError(problem, remedy="Choose another.")
        return name

    def meant_by(self, typed: str) -> str | None:
        """Return the saved name that matches. A loose spelling will do."""
        alike = [name for name in self.names() if normalize(name) == normalize(typed)]
        is_loose = len(alike) == 1 and typed.replace(" ", "").isalnum()
        return self.name_of(typed) or (alike[0] if is_loose else None)

    def find(self, typed: str) -> RuleSet | None:
        name = self.meant_by(typed)
        return self._read(name, self.text(name)) if name else None

    def rule_sets(self) -> tuple[list[RuleSet], dict[str, Message]]:
        """Return the rules that can be read, and an error for each of the others, by name."""
        found, faults = [], {}
        for name in self.names():
            try:
                found.append(self._read(name, self.text(name)))
            except FootpadError as error:
                faults[name] = error.message
        return found, faults

    def _read(self, name: str, text: str, children: tuple[str, ...] = ()) -> RuleSet:
        extends, line = _extends(text, name), (*children, name)
        saved = self.meant_by(extends) if extends and not shipped_name(extends) else None
        if not saved:
            return _read(name, text, None)
        with error_context(f"{name}: extends"):
            if saved in line:
                circle = " extends ".join(map(quoted, (*line[line.index(saved) :], saved)))
                raise FootpadError(f"that makes a circle: {circle}.", remedy="Extend another rule.")
            if len(line) > MAX_PARENTS:
                raise FootpadError(f"the chain of rules is past the limit of {MAX_PARENTS}.")
            parent = self._read(saved, self.text(saved), line)
        return _read(name, text, parent)


@lru_cache(maxsize=2 * MAX_DOCUMENTS)  # The page asks for them all at every keystroke.
def _extends(text: str, name: str) -> str:
    extends = parse_toml(text, name, FORMAT).get("extends")
    return extends if isinstance(extends, str) else ""


@lru_cache(maxsize=2 * MAX_DOCUMENTS)
def _read(name: str, text: str, parent: RuleSet | None) -> RuleSet:
    rules = read_rules(text, name, name, lambda extends: parent or shipped_only(extends))
    return structs.replace(rules, name=name, title="")


def find_rules(rules: Rules, cast: CastPath, folder: Path = Path()) -> RuleSet:
    """Find a rule set by its shipped name, its file, or its saved name, in that order."""
    return load_rules(rules, folder, lambda name: SavedRules(cast).find(name))
