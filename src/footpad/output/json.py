"""JSON: a chance is an exact fraction in a string, and a message is worded."""

from typing import Any

from msgspec import to_builtins

from footpad.common.messages import FLAGS, Message, Terms


def to_json(data: object, terms: Terms = FLAGS) -> Any:
    """As the lists, dictionaries and strings that `json.dumps` takes."""

    def encode(value: object) -> object:
        if isinstance(value, Message):
            return terms.word(value)
        raise NotImplementedError(type(value))

    return to_builtins(data, enc_hook=encode, str_keys=True)
