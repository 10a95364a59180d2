"""The edges of a block: its heading, and any pieces that the DM typed after it."""

import re

from msgspec import structs

from footpad.creatures.fields import parse_classes
from footpad.creatures.names import MAX_NAME_LENGTH
from footpad.reading.certainty import Rank
from footpad.reading.claims import Claim, ClassLevels, Fact, Length, Noun, Unread, Unusable, unread
from footpad.reading.labelled import loose_claims
from footpad.reading.typed import change_claims
from footpad.reading.typed.titles import name_in, title_claims
from footpad.reading.vocabulary import JOBS, LabelKind, Role, block_labels, words

_MAX_TITLES = 4
_END_OF_TITLES = re.compile(
    r";|:(?! ?\d\d?[ \t]*(?:\n|$))"  # The colon of `Thief: 5` ends nothing.
    r"|\n(?=[^\n:;]{1,40}:[^\n;\d]{1,80}\n)"  # A line such as `Hates: undead` is no title.
)
_TYPED_TOO = {
    LabelKind.PROFICIENCIES,
    LabelKind.SEX,
    LabelKind.SHIELD,
    LabelKind.HELMET,
    LabelKind.ARMOR,
}
_TYPED_TOO |= {LabelKind.WEAPONS, LabelKind.GEAR, LabelKind.SECTION}


def heading_claims(text: str) -> list[Claim]:
    """Return the claims in a block's heading: the name, and often a race, class or kind."""
    top, *rest = _END_OF_TITLES.split(text, maxsplit=1)
    stripped = (line.strip(" ,.#=>-[(") for line in re.split(r"[\n\t|]", top))
    lines = [line for line in stripped if line]
    claims = _title_line_claims(lines[:_MAX_TITLES], text)

    # `Grog: ogre` states his kind. A job in that place only suggests one.
    first_piece, *others = re.split(r"(?=[;\n])", "".join(rest), maxsplit=1)
    word = words().get(first_piece)
    if word and word.role in (Role.KIND, *JOBS):
        rank = Rank.OTHER if word.role is Role.KIND else Rank.NAME
        claims += [structs.replace(claim, rank=rank) for claim in title_claims(first_piece)]
        rest = others
    return claims + loose_claims("\n".join([*lines[_MAX_TITLES:], *rest]))


def _title_line_claims(lines: list[str], heading: str) -> list[Claim]:
    """The first line is the name. Under it may come `Grizzled dwarf` or `chain mail`."""
    if not lines:
        return []
    claims = title_claims(lines[0])
    name = _name(lines[0], heading)
    if name:
        claims.insert(0, Fact(name, Rank.NAME, lines[0], field="name"))
    for line in lines[1:]:
        as_a_title = title_claims(line, is_under_a_name=True)
        as_pieces = loose_claims(line)
        if as_a_title:
            as_pieces = [claim for claim in as_pieces if claim.topic is not Unread]
        claims += as_a_title + as_pieces
    return claims


def _name(title: str, text: str) -> str:
    """Return the name in a title. Unless a colon follows, it ends at a bracket or a dash."""
    has_words = any(map(str.isalpha, title))
    if len(title) > MAX_NAME_LENGTH or not has_words or parse_classes(title.upper()):
        return ""
    return name_in(title if f"{title}:" in text else re.split(r" - | ?[(\[]", title)[0]).strip(" ,")


def split_off_changes(text: str) -> tuple[str, list[Claim]]:
    """Return the block, and the claims of any typed pieces at its very end."""
    pieces = text.split(";")
    kept: list[str] = []
    claims: list[list[Claim]] = []
    while len(pieces) > 1 and "\n" not in pieces[-1] and ":" not in pieces[-1]:
        label = block_labels().longest(pieces[-1].lstrip(" \t#"), 0)
        if label and not (label[0].is_stat or label[0].holds in _TYPED_TOO):
            break
        piece = pieces.pop()
        typed = change_claims(piece)
        if all(map(_stands_alone, typed)):
            claims.append(typed)
        elif label or not piece.strip()[:1].isalpha():
            kept.append(piece)
        else:
            claims.append(loose_claims(piece))
    return ";".join([*pieces, *reversed(kept)]), [c for some in reversed(claims) for c in some]


def split_off_unknown_labels(text: str) -> tuple[str, list[Claim]]:
    """Take out lines such as `Dog: hp 6` and `When raging: Str 18`, whose numbers are not his."""
    first, *lines = text.split("\n")
    if _unknown_label(first):  # It is his name, so any other such line is another creature.
        return text, []
    kept, claims, has_numbers = [first], [], bool(re.search(r"\d", first))
    for line in lines:
        if has_numbers and _unknown_label(line):
            claims.append(unread(line))
        else:
            kept.append(line)
            has_numbers |= bool(re.search(r"\d", line))
    return "\n".join(kept), claims


def _unknown_label(line: str) -> bool:
    """Whether the line opens with a label that Footpad does not know, and then a stat."""
    match = re.match(r"([A-Za-z][A-Za-z' ]{1,30}):\s?(?=[A-Za-z])", line)
    stat = match and block_labels().longest(line, match.end())
    if not (match and stat and stat[0].is_stat):
        return False
    return not any(map(block_labels().get, (match[1], match[1].rpartition(" ")[2])))


def _stands_alone(claim: Claim) -> bool:
    """Whether a claim is clear, and does not depend on the rest of the block."""
    match claim:
        case Unusable() | Unread() | Length():
            return False
        case ClassLevels():
            return claim.value.is_whole
        case Noun():
            return bool(claim.value.kind)
    return True
