"""Combining the proficiencies that are listed with those that are named alone."""

from footpad.creatures.stated import FEATS, Facts
from footpad.reading.certainty import Rank
from footpad.reading.claims import Claim, ExtraProficiencies, Fact, facts_about
from footpad.reading.resolver.notes import Notes
from footpad.reading.values.proficiencies import feat_meant
from footpad.text import quoted

_Naming = Fact | ExtraProficiencies


def settle_proficiencies(facts: Facts, claims: list[Claim], sheet: Facts, notes: Notes) -> None:
    """Add the proficiencies to the facts. Only a labelled list says which ones he lacks."""
    lists = facts_about(claims, "proficiencies")
    namings = [
        claim
        for claim in claims
        if isinstance(claim, _Naming) and claim.topic in ("proficiencies", ExtraProficiencies)
    ]
    names = _combined(sheet.get("proficiencies", ()), namings, notes)
    if not lists and "proficiencies" not in sheet:
        facts |= {f"knows.{feat}": True for feat in names}
    elif namings:
        facts["proficiencies"] = names
        for feat in set(FEATS).difference(names):
            facts.pop(f"slots.{feat}", None)
            facts.pop(f"proficiency_scores.{feat}", None)


def _combined(saved: tuple[str, ...], namings: list[_Naming], notes: Notes) -> tuple[str, ...]:
    """Return every name, except that a list which the DM types replaces those before it."""
    sources: dict[str, Claim | None] = dict.fromkeys(saved)
    for claim in namings:
        if claim.topic == "proficiencies" and claim.rank is Rank.TYPED:
            dropped = [source for name, source in sources.items() if name not in claim.value]
            notes.overruled(claim, [*filter(None, dropped)])
            sources = {}
        for name in claim.value:
            sources[_corrected(name, claim, notes)] = claim
    return tuple(sources)


def _corrected(name: str, claim: Claim, notes: Notes) -> str:
    """Correct a misspelt proficiency on a sheet, with a note. A typed one is an error."""
    meant = feat_meant(name)
    if not meant:
        return name
    if claim.rank is Rank.TYPED:
        notes.leave_out(claim, f'{quoted(name)} is unknown. Did you mean "{meant}"?')
    else:
        notes.add(f'Took the proficiency {quoted(name)} for "{meant}".')
    return meant
