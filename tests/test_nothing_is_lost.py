"""Random housekeeping through the page's routes, beside a plain model of what is kept."""

import base64
import json
import tempfile
from copy import deepcopy
from pathlib import Path

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from footpad.campaign.cast import Cast
from footpad.campaign.saved_rules import SavedRules
from footpad.campaign.stores import Files, Memory
from footpad.campaign.undoing import undo
from footpad.web.dispatch import dispatch
from footpad.web.setup import Setup, with_shipped

NAMES = st.sampled_from(["Ann", "Orc A", "Orca", "Zoë"])
LINES = st.sampled_from(["T3", "F2; hp 9", "dwarf; C5; Con 14"])
RULES = st.sampled_from(["Sap +2", "Sap -2", "Ours"])
STORES = {
    "files": lambda: Files(Path(tempfile.mkdtemp(dir=".")) / "cast.toml"),
    "browser": lambda: Memory({}),
}


class Housekeeping(RuleBasedStateMachine):
    """The model has a line for each creature, and for each rule its bonus and its aim's victim."""

    def __init__(self, new_store):
        super().__init__()
        self.new_store, self.store = new_store, new_store()
        self.cast, self.rules, self.backup, self.export = {}, {}, None, None

    def send(self, path, body, **query):
        data = body if isinstance(body, bytes) else json.dumps(body).encode()
        query = {key: json.dumps(value).strip('"') for key, value in query.items()}
        return json.loads(
            dispatch(Setup(with_shipped([]), "noah", self.store), f"page/{path}", data, query)[1]
        )

    @initialize()
    def start(self):
        self.add("Ann", "T3")
        self.save_a_rule("Ours", 1, "Ann")

    @rule(name=NAMES, line=LINES)
    def add(self, name, line):
        reply = self.send("cast/save", {"name": name, "creature": line})
        assert ("error" in reply) == (name in self.cast)
        self.cast.setdefault(name, line)

    @rule(old=NAMES, name=NAMES, line=LINES)
    def edit_and_rename(self, old, name, line):
        body = {"name": name, "creature": line, "edits": old, "was": self.cast.get(old, "")}
        is_allowed = old in self.cast and (name == old or name not in self.cast)
        reply = self.send("cast/save", body)
        assert ("error" not in reply and not reply["is_stale"]) == is_allowed
        if is_allowed:
            self.cast = {name if each == old else each: had for each, had in self.cast.items()}
            self.cast[name] = line
            for each in self.rules.values():
                each["victim"] = name if each["victim"] == old else each["victim"]

    @rule(name=NAMES)
    def remove_and_put_back(self, name):
        if name in self.cast:
            self.send("cast/remove", {"name": name})
            undo(self.store)

    @rule()
    def export_the_cast(self):
        self.export = self.send("cast/export", {})["text"].encode(), dict(self.cast)

    @precondition(lambda self: self.export)
    @rule(replace=st.booleans(), is_undone=st.booleans())
    def import_it(self, replace, is_undone):
        data, lines = self.export
        reply = self.send("cast/import", data, name="e.csv", replace=replace)
        differing = {name for name in lines if self.cast.get(name, lines[name]) != lines[name]}
        assert set(reply["replaced"]) == (differing if replace else set())
        if is_undone and (reply["replaced"] or lines.keys() - self.cast.keys()):
            undo(self.store)
        else:
            self.cast = self.cast | lines if replace else lines | self.cast

    @rule(name=RULES, bonus=st.integers(0, 3), victim=NAMES)
    def save_a_rule(self, name, bonus, victim):
        body = {"settings": {"attack.bonus": bonus}}
        if name in self.rules:
            version = SavedRules(self.store).version(name)
            self.send("rules/save", body | {"rules": name, "version": version})
            self.rules[name]["bonus"] = bonus
        elif victim in self.cast:
            aim = {"thief": "T1", "victim": victim, "outcome": "miss", "at_most": 50}
            self.send("rules/save", body | {"name": name, "aims": [aim]})
            self.rules[name] = {"bonus": bonus, "victim": victim}

    @rule(old=RULES, name=RULES)
    def rename_a_rule(self, old, name):
        self.send("rules/rename", {"name": old, "to": name})
        if old in self.rules and name not in self.rules:
            self.rules[name] = self.rules.pop(old)

    @rule()
    def back_up(self):
        data = base64.b64decode(self.send("backup/make", {})["data"])
        self.backup = data, deepcopy((self.cast, self.rules))

    @precondition(lambda self: self.backup)
    @rule(replace=st.booleans(), on_a_new_phone=st.booleans())
    def restore(self, replace, on_a_new_phone):
        if on_a_new_phone:
            self.store, self.cast, self.rules = self.new_store(), {}, {}
        data, (cast, rules) = deepcopy(self.backup)
        assert "error" not in self.send("backup/restore", data, name="b.zip", replace=replace)
        self.cast = self.cast | cast if replace else cast | self.cast
        self.rules = self.rules | rules if replace else rules | self.rules

    @invariant()
    def nothing_is_lost_or_doubled(self):
        kept = [(entry.name, entry.line) for entry in Cast(self.store).search("")]
        assert sorted(kept) == sorted(self.cast.items())
        found, faults = SavedRules(self.store).rule_sets()
        rules = {r.name: {"bonus": r.usual.attack.bonus, "victim": r.aims[0].victim} for r in found}
        assert (rules, faults, len(found)) == (self.rules, {}, len(self.rules))


@pytest.mark.parametrize("store", STORES)
def test_housekeeping(store):
    how = settings(max_examples=25, stateful_step_count=25)
    run_state_machine_as_test(lambda: Housekeeping(STORES[store]), settings=how)
