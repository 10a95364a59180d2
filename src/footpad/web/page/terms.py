"""What the page calls an option and a setting: by its label."""

from footpad.actions.catalog import CATALOG
from footpad.messages import OptionName, Terms
from footpad.text import spoken

_CAST_LABELS = {"replace": "Replace same names"}


def _option(option: OptionName) -> str:
    fields = (field for kind in CATALOG.values() for field in kind.fields)
    labels = _CAST_LABELS | {field.name: field.option.label for field in fields}
    return f'"{labels.get(option.key) or spoken(option.key).capitalize()}"'


def _setting(key: str) -> str:
    return f'"{spoken(key.replace(".", ": ")).capitalize()}"'


PAGE = Terms(_option, _setting, omits=("hint",))
CHAT = Terms(_option, _setting, omits=("hint", "remedy"))  # For a ruling that is copied.
