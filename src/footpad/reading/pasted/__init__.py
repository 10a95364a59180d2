"""A stat block or a character sheet, as it was pasted. What is unclear is left out and named.

`misprints` and `layouts` make the text plain. `entries` finds its labels, `claims` says what each
states, and `settling` chooses among them. Text with no label is read as a typed phrase is.
"""

from footpad.creatures.bestiary import traits
from footpad.creatures.names import tidy_name
from footpad.creatures.stated import Facts, Reading, facts_of, stated_from
from footpad.reading.pasted.additions import split_off_additions
from footpad.reading.pasted.claims import Claim, claims_of, loose_claims
from footpad.reading.pasted.entries import Block
from footpad.reading.pasted.heading import Heading, heading_of
from footpad.reading.pasted.layouts import laid_out
from footpad.reading.pasted.misprints import mended
from footpad.reading.pasted.settling import Claims, by_key, refuse_several_creatures, settled
from footpad.reading.typed import read_changes
from footpad.reading.typed.kinds import has_rank
from footpad.reading.typed.pieces import Notes
from footpad.reading.typed.titles import title_kind
from footpad.text import printable


def read_block(text: str) -> Reading:
    split = split_off_additions(mended(text))
    heading, found = survey(split.block)
    claims = by_key([*found, *loose_claims(split.remarks)])
    own = {key: some[0].value for key, some in claims.items() if key == "proficiencies"}
    added = facts_of(read_changes(split.added, own).stated)
    refuse_several_creatures(claims, added)
    facts, warnings = settled(claims, added)
    Notes(facts).state(added)

    titles = [facts["name"]] if "name" in facts else heading.titles
    facts = _kind(titles, facts, claims) | facts
    facts["name"] = tidy_name(facts["name"]) if "name" in facts else heading.name
    _settle_length(facts)
    return Reading(stated_from(facts), tuple(map(printable, warnings)))


def survey(text: str) -> tuple[Heading, list[Claim]]:
    """The heading of a mended block, and all that the block claims."""
    block = Block(laid_out(text))
    heading = heading_of(block)
    return heading, [*heading.claims(), *claims_of(block)]


def _kind(titles: list[str], facts: Facts, claims: Claims) -> Facts:
    """The kind that it is named for. If its own level was unclear, the bestiary's will not do."""
    found = next(filter(None, (title_kind(title, facts) for title in titles)), {})
    lost_its_rank = claims.keys() & {"hd", "classes", "class_names"} and not has_rank(facts)
    is_refused_anyway = traits(found.get("kind")) & {"undead", "not humanoid"}
    return {} if "kind" in facts or (lost_its_rank and not is_refused_anyway) else found


def _settle_length(facts: Facts) -> None:
    """`SZ L (7')` is the height of one who stands upright, and may be the length of any other."""
    length = facts.pop("length", None)
    is_known = facts.keys() & {"kind", "race", "classes", "zero_level", "humanoid"}
    is_upright = facts.get("humanoid", "not humanoid" not in traits(facts.get("kind")))
    if length and is_known and is_upright:
        facts.setdefault("height_ft", length)
