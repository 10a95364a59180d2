"""The jobs on saved rules, with all that names them."""

from footpad.library import references
from footpad.library.references import RULE_KEYS, saved_rule_in
from footpad.rules.saved_rules import SavedRules
from footpad.storage.documents import Documents
from footpad.storage.stores import CastPath, transaction


def rename(
    kind: type[Documents], cast: CastPath, name: str, new_name: str
) -> tuple[str, str, list[str]]:
    """Return the old name, the new, and the documents that followed."""
    documents = kind(cast)
    old, new = documents.existing(name), documents.checked_name(new_name)
    if documents.name_of(new) == old:  # Only its spelling changes, so all that names it still does.
        return (*documents.rename(old, new), [])
    with transaction(cast) as store:
        is_a_rule = kind is SavedRules
        followed = references.follow(
            store,
            RULE_KEYS,
            lambda text: new if is_a_rule and saved_rule_in(text, store) == old else text,
        )
        kind(store).rename(old, new)
    return old, new, followed


def remove(kind: type[Documents], cast: CastPath, name: str) -> tuple[str, bytes, list[str]]:
    """Return its name, its file, and the documents that still name it."""
    name = kind(cast).existing(name)
    is_a_rule = kind is SavedRules
    naming = references.naming(
        cast, RULE_KEYS, lambda text: is_a_rule and saved_rule_in(text, cast) == name
    )
    return (*kind(cast).remove(name), naming)
