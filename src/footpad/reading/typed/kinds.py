"""From the nouns of a phrase or a name to one kind of creature, or to why there is none."""

from footpad.creatures.bestiary import traits
from footpad.creatures.stated import Facts
from footpad.errors import FootpadError
from footpad.reading.typed.head import Head
from footpad.reading.typed.pieces import Terms, has, is_beast
from footpad.reading.vocabulary.roles import JOBS, Role, Term
from footpad.text import quoted


def has_rank(facts: Facts) -> bool:
    return bool(facts.keys() & {"classes", "hd", "zero_level"})


def is_nickname(noun: Term, facts: Facts) -> bool:
    """A `Wolf` or a `Shadow` with a class, and no Hit Dice, is a character of that name."""
    is_character = "hd" not in facts and has_rank(facts)
    return is_character and (is_beast(noun) or "nickname" in traits(noun.facts.get("kind")))


def holding(nouns: Terms, head: Head, facts: Facts) -> Terms:
    """The nouns that hold even if the head has strange words.

    Any beast is a beast, and a `cave troll` with Hit Dice of its own is much like a troll.
    """
    if not head.strange:
        return nouns
    qualified = set(map(id, head.who))
    return [
        noun
        for noun in nouns
        if id(noun) not in qualified
        or is_beast(noun)
        or (noun.role not in JOBS and has_rank(facts))
    ]


def kind_facts(nouns: Terms, facts: Facts, called: str) -> Facts:
    """What the nouns add to the other `facts` of the creature `called` so."""
    found = _kind(nouns)
    kind = found.get("kind")
    refuse_two_kinds(facts | found)
    if has(nouns, Role.LEADER) and not has_rank(facts) and "not humanoid" not in traits(kind):
        raise FootpadError(
            f"{quoted(called)} is no ordinary {kind or 'creature'}, so the bestiary has no numbers "
            f'for it. Give a class or Hit Dice, as in "{called}; F3" or "{called}; HD 3".'
        )
    return found


def _kind(nouns: Terms) -> Facts:
    jobs = [noun for noun in nouns if noun.role in JOBS]
    creatures = [noun for noun in nouns if noun.role is Role.KIND]
    # The last noun decides between job and beast: a guard dog is a dog, a horse trader a trader.
    if jobs and nouns[-1].role in JOBS and nouns[-1].text.lower() not in ("man", "men", "woman"):
        creatures = [noun for noun in creatures if not is_beast(noun)]
    elif jobs and creatures and is_beast(creatures[0]) and nouns[-1].role in JOBS:
        return {}  # A wolf man is neither.
    kinds = list(dict.fromkeys(noun.facts["kind"] for noun in creatures))
    if not kinds:
        return {"kind": jobs[-1].facts["kind"]} if jobs else {}
    living = [kind for kind in kinds if "undead" not in traits(kind)]
    if len(kinds) == 2 and len(living) == 1:  # `ogre zombie`
        return {"kind": living[0], "undead": True}
    if len(kinds) > 1 and not all(map(is_beast, creatures)):  # But a `wolf spider` is a spider.
        raise two_kinds(*kinds[:2])
    return {"kind": kinds[-1]}


def refuse_two_kinds(facts: Facts) -> None:
    """A dwarf can be a guard, a zombie or a werewolf, but not an ogre."""
    kind, race = facts.get("kind"), facts.get("race")
    if race and kind and not traits(kind) & {"person", "undead", "lycanthrope"}:
        raise two_kinds(kind, race)


def two_kinds(first: str, second: str) -> FootpadError:
    return FootpadError(
        f"That is two kinds of creature at once, {quoted(first)} and {quoted(second)}. "
        f'Give one, as in "{first}", or its own numbers, as in "HD 3; AC 6; SZ M".'
    )
