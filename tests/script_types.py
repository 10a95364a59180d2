"""The TypeScript types of the page's routes, made from the msgspec structs."""

import json
from collections.abc import Sequence
from fractions import Fraction
from inspect import signature
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from msgspec import Struct, structs

from footpad.messages import Message
from footpad.web import bodies, page

_SCALARS = dict.fromkeys((str, bytes, Message, Fraction), "string")
_SCALARS |= {int: "number", float: "number", bool: "boolean", NoneType: "null", Any: "any"}


class Types:
    def __init__(self):
        self.structs, self.texts = {}, {}

    def of(self, kind):
        origin, parts = get_origin(kind), get_args(kind)
        if origin is Annotated:
            return self.of(parts[0])
        if origin is Literal:
            return " | ".join(map(json.dumps, parts))
        if origin in (Union, UnionType):
            return " | ".join(dict.fromkeys(map(self.of, parts)))
        if origin in (list, Sequence) or parts[1:] == (...,):
            return f"Array<{self.of(parts[0])}>"
        if origin is tuple:
            return f"[{', '.join(map(self.of, parts))}]"
        if origin is dict:
            return f"Record<string, {self.of(parts[1])}>"
        return _SCALARS.get(kind) or self.struct(kind)

    def struct(self, kind):
        assert issubclass(kind, Struct)
        name, config = kind.__name__, kind.__struct_config__
        assert self.structs.setdefault(name, kind) is kind, f"Two structs are called {name}"
        if name not in self.texts:
            self.texts[name] = ""
            may_omit = issubclass(kind, bodies.Body) or config.omit_defaults
            fields = [f"  {config.tag_field}: {json.dumps(config.tag)};\n"] if config.tag else []
            for each in structs.fields(kind):
                mark = "?" if may_omit and not each.required else ""
                fields.append(f"  {each.encode_name}{mark}: {self.of(each.type)};\n")
            self.texts[name] = f"export interface {name} {{\n{''.join(fields)}}}\n"
        return name


def script_types():
    types, routes = Types(), []
    for name, answer in page.ANSWERS.items():
        found = signature(answer)
        body = found.parameters["body"].annotation
        sent = "Upload" if body is bodies.Upload else types.of(body)
        reply = types.of(found.return_annotation)
        routes.append(f'  "{name}": {{ body: {sent}; reply: {reply} }};\n')
    return "\n".join(
        [
            "// Made by tests/generate.py from the page's routes. Do not edit it.\n",
            "export type Upload = { file: File; replace?: boolean; encoding?: string };\n",
            f"export interface Routes {{\n{''.join(routes)}}}\n",
            *(text for _, text in sorted(types.texts.items())),
        ]
    )
