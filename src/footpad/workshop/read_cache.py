"""Cache results by the attributes that were read to get them."""

from collections.abc import Hashable
from functools import cache, lru_cache, partial
from operator import attrgetter
from typing import Any

from footpad.common.errors import FootpadError
from footpad.creatures.defense import Defense
from footpad.creatures.stated import Stated
from footpad.rules.settings import Section

MAX_CACHED = 10_000  # Past this, a cache is emptied, so that any number of rows fit in memory.
_getter = cache(attrgetter)


class _Recorder:
    """Stands in for an object, and adds the path of each attribute that is read to `paths`."""

    def __init__(self, target: object, paths: set[str], prefix: str = "") -> None:
        self._target, self._paths, self._prefix = target, paths, prefix

    def __getattr__(self, name: str) -> Any:
        value = getattr(self._target, name)
        if isinstance(value, (Stated, Defense, Section, _Recorder)):
            value = _Recorder(value, self._paths, f"{self._prefix}{name}.")
        else:
            self._paths.add(self._prefix + name)
        vars(self)[name] = value
        return value


class Reads(dict[object, int]):
    """The `paths` that have been read of each `stand_in`.

    As a dictionary it numbers objects: two get the same number if they agree in all those paths.
    """

    def __init__(self) -> None:
        self.paths: set[str] = set()
        self.stand_in: Any = lru_cache(maxsize=256)(partial(_Recorder, paths=self.paths))
        self.numbers: dict[Hashable, int] = {}

    def __missing__(self, who: object) -> int:
        try:
            values = [_getter(path)(who) for path in self.paths]
            key = tuple([(*each.items(),) if type(each) is dict else each for each in values])
        except FootpadError:  # He lacks a number that another's blow needed.
            key = (who,)
        number = self[who] = self.numbers.setdefault(key, len(self.numbers))
        return number


class ReadCache(dict[Hashable, Any]):
    """Results, by keys that start with the numbers of their thief and victim."""

    def __init__(self) -> None:
        self.thieves, self.victims, self.settings = Reads(), Reads(), Reads()
        self._paths_read = 0

    def keep(self, key: Hashable, result: Any) -> Any:
        """If something new was read for it, no key so far tells enough, and all are dropped."""
        self[key] = result
        every = (self.thieves, self.victims, self.settings)
        paths_read = sum([len(reads.paths) for reads in every])
        if paths_read > self._paths_read or max(map(len, (self, *every))) > MAX_CACHED:
            self._paths_read = paths_read
            for reads in every:
                reads.clear()
                reads.numbers.clear()
            self.clear()
        return result
