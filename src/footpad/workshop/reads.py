"""Finding out which attributes a computation reads, so that its result can serve other objects."""

from collections.abc import Hashable
from functools import cache
from operator import attrgetter
from types import MethodType
from typing import Any

from footpad.creatures.defense import Defense
from footpad.creatures.stated import Stated
from footpad.errors import FootpadError
from footpad.rules.settings import SettingsSection

_getter = cache(attrgetter)


class _StandIn:
    """A proxy for an object, which adds the path of each attribute that is read to `paths`."""

    def __init__(self, target: object, paths: set[str], prefix: str = "") -> None:
        self._target = target
        self._paths = paths
        self._prefix = prefix

    def __getattr__(self, name: str) -> Any:
        value = getattr(self._target, name)
        if isinstance(value, MethodType):
            value = MethodType(value.__func__, self)  # So that what it reads is recorded too.
        elif isinstance(value, (Stated, Defense, SettingsSection, _StandIn)):
            value = _StandIn(value, self._paths, f"{self._prefix}{name}.")
        else:
            self._paths.add(self._prefix + name)
        vars(self)[name] = value  # So that the next read is an ordinary one.
        return value


class Reads(dict[object, int]):
    """The attribute `paths`, such as "defense.head_ac", that have been read through stand-ins.

    As a dictionary it gives each object a number, which is the same for objects that agree in all
    those attributes. Once a new path is read, `forget` the numbers, since they are too coarse.
    """

    def __init__(self) -> None:
        self.paths: set[str] = set()
        self._stand_ins: dict[object, _StandIn] = {}
        self._numbers_by_values: dict[Hashable, int] = {}

    def stand_in(self, target: object) -> Any:
        if target not in self._stand_ins:
            self._stand_ins[target] = _StandIn(target, self.paths)
        return self._stand_ins[target]

    def __missing__(self, target: object) -> int:
        values = self._values_of(target)
        self[target] = self._numbers_by_values.setdefault(values, len(self._numbers_by_values))
        return self[target]

    def _values_of(self, target: object) -> Hashable:
        try:
            values = [_getter(path)(target) for path in self.paths]
        except FootpadError:  # This creature lacks a number that another's blow needed.
            return (target,)
        return tuple([tuple(each.items()) if type(each) is dict else each for each in values])

    def forget(self) -> None:
        self.clear()
        self._numbers_by_values.clear()
        self._stand_ins.clear()
