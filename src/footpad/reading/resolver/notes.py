"""What the user is told of the claims that were not believed."""

from footpad.common.errors import FootpadError
from footpad.common.text import listed, printable, quoted, sentence, shorten
from footpad.creatures.stated import FIELDS
from footpad.reading.claims import Claim, Rank

_MAX_QUOTED = 6


class Notes:
    """A text `takes_changes` if a piece can be added at its end, as one cannot be to a row."""

    def __init__(self, *, takes_changes: bool) -> None:
        self._takes_changes = takes_changes
        self._sentences: list[str] = []
        self._unused: list[str] = []

    def add(self, text: str) -> None:
        self._sentences.append(text)

    def unused(self, claim: Claim) -> None:
        """Words that are of no use. A name is used as a name, whatever else it suggests."""
        if claim.rank is not Rank.NAME:
            self._unused.append(claim.source)

    def leave_out(self, claim: Claim, why: str) -> None:
        """A DM can mend at once what he typed, so that is an error. All else is a warning."""
        field = FIELDS.get(claim.field)
        sample = field.sample if field and field.example else ""
        said = f"{quoted(claim.source)}: {sentence(why)}"
        if claim.rank is Rank.CHANGE:
            raise FootpadError(f"Cannot use {said}" + f' Write it as in "{sample}".' * bool(sample))
        if sample and self._takes_changes:
            said += f' To give it, add "; {sample}" or the like at the end.'
        if claim.rank is not Rank.NAME:
            self.add(f"Left out {said}")

    def overruled(self, taken: Claim, others: list[Claim]) -> None:
        """A sheet that marks a figure as its base or its final one has said itself which counts."""
        sources = [
            claim.source
            for claim in others
            if claim.is_clear
            and claim.value != taken.value
            and claim.rank not in (Rank.NAME, Rank.BASE)
            and (claim.rank, taken.rank) != (Rank.PLAIN, Rank.FINAL)
        ]
        if sources:
            self.add(f"Took {quoted(taken.source)}, and not {_some_of(sources, 'or')}.")

    def warnings(self) -> tuple[str, ...]:
        unused = [f"Left out {_some_of(self._unused, 'and')}."] if self._unused else []
        return tuple(map(printable, dict.fromkeys([*self._sentences, *unused])))


def _some_of(sources: list[str], last: str) -> str:
    different = list(dict.fromkeys(sources))
    shown = [f'"{shorten(source, 40)}"' for source in different[:_MAX_QUOTED]]
    more = len(different) - len(shown)
    return listed([*shown, f"{more} more"] if more else shown, last)
