"""The people whom a plan describes once, so that its stages can use their names."""

from collections import Counter
from collections.abc import Iterator, Mapping
from copy import deepcopy
from typing import Any, NamedTuple

from footpad.creatures.creature import Creature
from footpad.errors import FootpadError, bad_value, check_count, error_context
from footpad.plans.keys import ACTOR_KEYS, CREATURE_KEYS, PlanData, places
from footpad.plans.members import actor_key
from footpad.reading import SavedCreatures
from footpad.reading.finding import find_creature
from footpad.text import normalize, quoted

MAX_PEOPLE = 50


class Mention(NamedTuple):
    """A place in a plan's data that gives a creature: `container[key]` is its text.

    It `is_a_reference` if it only names one of the plan's people.
    """

    container: Any
    key: Any
    creature: Creature
    is_a_reference: bool


class People:
    """A plan's people, and behind them the cast. It finds creatures just as the cast does."""

    def __init__(self, data: Mapping[str, Any], cast: SavedCreatures | None) -> None:
        self._cast = cast
        self._texts = data.get("people", [])
        self._by_key: dict[str, Creature] = {}
        if not isinstance(self._texts, list):
            advice = 'Give a list, such as ["Wren: T6; hp 22", "Jory: T4"].'
            raise bad_value("people", self._texts, advice)
        check_count(len(self._texts), "people", MAX_PEOPLE, whose="a plan's")
        with error_context("people"):
            for text in self._texts:
                self._add(text)

    def _add(self, text: Any) -> None:
        person = find_creature(text, self._cast, is_stored=True)
        if not person.stated.name:
            advice = 'Put a name and a colon first, as in "Wren: T6".'
            raise FootpadError(f"{quoted(text)} has no name.", remedy=advice)
        if actor_key(person) in self._by_key:
            advice = "Give each person a name of his own."
            raise FootpadError(f"{person.name} is listed twice.", remedy=advice)
        self._by_key[actor_key(person)] = person

    @property
    def listed(self) -> list[Creature]:
        return list(self._by_key.values())

    def find(self, name: str) -> Creature | None:
        if ";" in name:
            return None
        person = self._by_key.get(normalize(name) or name.strip())
        if person or self._cast is None:
            return person
        # The cast also finds someone by one word of his name. The plan's version of him counts.
        saved = self._cast.find(name)
        return saved and self._by_key.get(actor_key(saved), saved)

    def names(self) -> list[str]:
        saved = self._cast.names() if self._cast else []
        return list(dict.fromkeys([*(person.name for person in self.listed), *saved]))

    def __len__(self) -> int:
        return len(self._by_key) + len(self._cast or ())

    def __contains__(self, name: str) -> bool:
        if (normalize(name) or name.strip()) in self._by_key:
            return True
        return self._cast is not None and name in self._cast

    def mentions(self, data: Mapping[str, Any]) -> Iterator[Mention]:
        """Yield every creature in the plan data from which these people were read."""
        for container, key in places(data, CREATURE_KEYS):
            if container is self._texts:
                yield Mention(container, key, self.listed[key], is_a_reference=False)
            else:
                creature = find_creature(str(container[key]), self, is_stored=True)
                is_listed = any(creature is person for person in self.listed)
                yield Mention(container, key, creature, is_a_reference=is_listed)


def with_people_listed(data: PlanData, cast: SavedCreatures | None) -> PlanData:
    """Return the same plan, with each actor whom it spells out more than once described once."""
    data = deepcopy(data)
    people = People(data, cast)
    actor_texts = Counter(container[key] for container, key in places(data, ACTOR_KEYS))
    mentions_by_actor: dict[str, list[Mention]] = {}
    for mention in people.mentions(data):
        mentions_by_actor.setdefault(actor_key(mention.creature), []).append(mention)

    for first, *others in mentions_by_actor.values():
        text, creature = first.container[first.key], first.creature
        if actor_texts[text] < 2 or not creature.stated.name or creature.name in people:
            continue
        if all(other.container[other.key] == text for other in others):
            data["people"] = [*data.get("people", []), text]
            for mention in (first, *others):
                mention.container[mention.key] = creature.name
    return data
