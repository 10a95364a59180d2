"""What the page calls an option and a setting: by its label."""

from footpad.actions.catalog import CATALOG
from footpad.messages import OptionName, Wording
from footpad.text import in_words

_CAST_LABELS = {"replace": "Replace same names"}


def _option(option: OptionName) -> str:
    fields = (field for kind in CATALOG.values() for field in kind.fields)
    labels = _CAST_LABELS | {field.name: field.option.label for field in fields}
    return f'"{labels.get(option.key) or in_words(option.key).capitalize()}"'


def _setting(key: str) -> str:
    return f'"{in_words(key.replace(".", ": ")).capitalize()}"'


PAGE = Wording(_option, _setting, omits=("hint",))
CHAT = Wording(_option, _setting, omits=("hint", "remedy"))  # For a ruling that is copied.
