"""Reading any text that is not an exact stat line: a phrase, a block, or a name with changes."""

import re
from functools import lru_cache

from msgspec import structs

from footpad.creatures.changes import changed
from footpad.creatures.creature import CONDITIONS, Creature
from footpad.creatures.lines import read_line, stat_line
from footpad.creatures.names import split_note, split_quoted, tidy_name
from footpad.creatures.stated import Stated, facts_of
from footpad.errors import FootpadError
from footpad.messages import Message, together
from footpad.reading import SavedCreatures
from footpad.reading.asking import not_understood
from footpad.reading.certainty import Question, Rank
from footpad.reading.claims import Claim, ClassLevels, Fact, Unread
from footpad.reading.resolver import Reading, resolve
from footpad.reading.scanning import plain_text, skip
from footpad.reading.typed import change_claims, phrase_claims
from footpad.reading.typed.pieces import has, is_understood, parts
from footpad.reading.typed.titles import name_in, split_title
from footpad.reading.vocabulary import LISTS, NOUNS, Role, words
from footpad.text import quoted

_MAX_WORDS_IN_A_NAME = 20
# Labels that stat blocks have and that nobody types, with the start of a value.
_BLOCK_LABEL = (
    r"(?i)(?:^|[;,(|\d:] ?)(?:#\s?AT|(?:sa|sd|dmg)[: ]"
    r"|(?:mv|move(?:ment)?|att?|atk|attacks|dam(?:age)?|ml|morale|xp)[.:= ]{1,3}\d"
    r"|(?:al|align(?:ment)?)[:. ]{1,2}[lnc][gne]?\b)"
)


def read_creature(text: str, saved: SavedCreatures | None, *, is_stored: bool = False) -> Creature:
    """Read a text. Unless it `is_stored`, ask about any typed piece that is unclear."""
    who, reading = _read(text, saved)
    if not reading or not reading.questions:
        return who
    if is_stored and not _is_empty(who.stated):
        return who

    def reread(line: str) -> Creature | None:
        """Return the creature on a line, or None if the line would get an error or a question."""
        try:
            other, again = _read(line, saved)
        except FootpadError:
            return None
        return None if again and again.questions else other

    raise not_understood(reading.questions, who, reading.stated, reread)


def _read(text: str, saved: SavedCreatures | None) -> tuple[Creature, Reading | None]:
    line, _, last = text.rpartition("; ")
    sleeper = read_line(line) if last in CONDITIONS else None
    if sleeper and sleeper.name:  # What `str()` of a helpless creature gives.
        reading = resolve(change_claims(last))
        return Creature(sleeper, reading.notes, condition=reading.condition), None
    if saved is not None and (found := _saved_with_changes(text, saved)):
        return found
    reading = resolve(text_claims(text), saved_names=saved.names() if saved else ())
    stated, notes = reading.stated, reading.notes
    if _is_empty(stated) and not any(question.meanings for question in reading.questions):
        raise FootpadError(
            together(notes[:3]),
            f"No creature could be read from {quoted(text)}.",
            remedy='Give a name, a stat block, or a line such as "F2; hp 9; chain mail".',
        )
    if saved and stated.kind and stated.kind in saved and not stated.hd:
        warning = f"This is the bestiary's {stated.kind}, not the one in the cast."
        notes += (Message("reading", warning),)
    reworded = _is_reworded(text, stated)
    return Creature(stated, notes, reworded=reworded, condition=reading.condition), reading


def _is_empty(stated: Stated) -> bool:
    return stated == Stated(name=stated.name, note=stated.note)


@lru_cache(maxsize=16)  # A line of a file is read to see where its block ends, and then again.
def text_claims(text: str) -> list[Claim]:
    """The claims in a text, whether it is a typed phrase or a pasted block."""
    name, text = split_quoted(text)
    note, text = split_note(text)
    if _is_pasted(re.sub(r"[^\S\n\r\t]+", " ", text).strip()):
        from footpad.reading.pasted import block_claims

        claims = block_claims(text)
    else:
        title, rest = ("", text) if name else split_title(text)
        claims = phrase_claims(title, " ".join(plain_text(rest).split()))
    if _mentions_a_priest(f"{name or ''} {text}"):
        claims = [_priest_or_paladin(claim) for claim in claims]
    if name:
        claims.append(Fact(name, Rank.CURRENT, name, field="name"))
    if note:
        claims.append(Fact(note, Rank.CURRENT, note, field="note"))
    return claims


def _mentions_a_priest(text: str) -> bool:
    return not set(LISTS["priests"]).isdisjoint(re.findall(r"[a-z]+", text.lower()))


def _priest_or_paladin(claim: Claim) -> Claim:
    """Turn a claim such as `P9` into a question, since beside a priest's title it may be either."""
    code = re.fullmatch(r"(?i)P ?([0-9]{1,2})", claim.source)
    if not (code and isinstance(claim, ClassLevels)):
        return claim
    if claim.value.names != ("paladin",):
        return claim
    question = Question(claim.source, (f"Pr{code[1]}", f"Pal{code[1]}"))
    return Unread(question, max(claim.rank, Rank.OTHER), claim.source)


def _is_pasted(text: str) -> bool:
    """Whether a text is a pasted block: it has lines, columns, or labels such as `MV` and `Dmg`."""
    if "\n" in text or "\r" in text or text.count("\t") > 1 or text.count("|") > 1:
        return True
    if any(piece.count(":") > 1 for piece in text.split(";")) or text[:5].lower() == "name:":
        return True
    return bool(re.search(_BLOCK_LABEL, text))


def _is_reworded(text: str, stated: Stated) -> bool:
    """Whether his stat line has other words than the text, so that the user should see it."""
    line, whole, untitled = (
        sorted(re.findall(r"\w+", each.lower()))
        for each in (stat_line(stated, named=False), text, text.rpartition(":")[2])
    )
    return line != whole and not (stated.name and line == untitled)


def _saved_with_changes(text: str, saved: SavedCreatures) -> tuple[Creature, Reading | None] | None:
    """Read a saved name and any changes: `the gate guard in chain mail`, `Second: pete; hp 4`."""
    note, text = split_note(text)
    name, unquoted = split_quoted(text)
    title, untitled = ("", unquoted) if name else split_title(text)
    for new_name, rest in dict.fromkeys(
        [(None, text), (name or tidy_name(name_in(title)), untitled)]
    ):
        if found := _split_saved_name(rest.strip(), saved) or _saved_sleeper(rest.strip(), saved):
            sheet, changes = found
            if not changes and not new_name and note is None:
                return sheet, None
            reading = resolve(change_claims(plain_text(changes)), sheet=facts_of(sheet.stated))
            stated = structs.replace(reading.stated, name=new_name, note=note)
            who = changed(sheet, stated, notes=reading.notes)
            who.reworded = _is_reworded(changes, reading.stated)
            who.condition = reading.condition
            return who, reading
    return None


def _split_saved_name(text: str, saved: SavedCreatures) -> tuple[Creature, str] | None:
    """The longest saved name that opens the text, and the changes after it."""
    opening = re.split(r"[;\n\r]", text, maxsplit=1)[0]
    gaps = [gap.start() for gap in re.finditer(r"[ ,(]", opening)][:_MAX_WORDS_IN_A_NAME]
    for end in [len(opening), *reversed(gaps)]:
        names = (opening[:end], re.sub(r"(?i)^(?:the|an?) ", "", opening[:end]))
        # After a colon come a creature's own stats, and not changes to a saved one.
        name = next((name for name in names if not name.endswith(":") and name in saved), None)
        if name and _are_changes(text[end:]) and (sheet := saved.find(name)):
            return sheet, re.sub(r"[\n\r]", ";", text[end:])
    return None


def _saved_sleeper(text: str, saved: SavedCreatures) -> tuple[Creature, str] | None:
    """Find a saved name after a condition, as in `the sleeping gate guard`."""
    start = skip(r"(?:the|an?) ", text, 0)
    word = words().longest(text, start)
    if not (word and word[0].role is Role.STATE):
        return None
    found = _split_saved_name(text[word[1] :].lstrip(), saved)
    return found and (found[0], f"{found[1]}; {text[start : word[1]]}")


def _are_changes(text: str) -> bool:
    """Whether text after a saved name changes him (`in chain mail`) or names another (`dog`)."""
    if text.lstrip()[:1] in ("", ";"):
        return True
    lines = text.splitlines()
    if ":" in text.partition(";")[0] or len(lines) > 2 or _is_pasted(";".join(lines)):
        return False
    first = [term for part in parts(text.partition(";")[0])[:1] for term in part.main]
    if text.lstrip()[0] in ",(" or has(first[:1], Role.WITH, Role.ELSEWHERE):
        return True
    return is_understood(first) and not has(first, *NOUNS)
