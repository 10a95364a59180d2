"""What a request may say. The names are the command line's, with underscores."""

from typing import Annotated, Any

from msgspec import Meta, Struct

Length = str | int | float
Names = Annotated[list[str], Meta(max_length=200)]


class Body(Struct, kw_only=True, forbid_unknown_fields=True):
    pass


class Ruled(Body, kw_only=True):
    rules: str | None = None
    settings: dict[str, Any] | None = None


class Rolled(Ruled, kw_only=True):
    """With `ask`, nothing is rolled: the answer says which die is needed next."""

    rolls: list[int] | str | None = None
    seed: int | None = None
    odds: bool = False
    ask: bool = False


class Mug(Rolled, kw_only=True):
    thief: str
    victim: str
    weapon: str | None = None
    aware: bool = False
    helpless: bool = False
    in_reach: bool = False
    out_of_reach: bool = False
    to_hit: int = 0
    save_bonus: int = 0
    sneak: bool = False


class Feat(Rolled, kw_only=True):
    who: str
    each_armor: bool = False


class Jump(Feat, kw_only=True):
    kind: str
    need: Length | None = None


class Vault(Feat, kw_only=True):
    pole: Length | None = None
    height: Length | None = None
    span: Length | None = None
    extra: Length | None = None


class Tightrope(Feat, kw_only=True):
    length: Length | None = None
    width: Length | None = None
    rod: bool = False
    wind: int = 0
    weight: Length | None = None
    holds: Length | None = None


class Fall(Feat, kw_only=True):
    feet: Length


class Tumble(Ruled, kw_only=True):
    who: str
    lost_initiative: bool = False
    attacking: bool = False
    armed: bool = False


class Skills(Body, kw_only=True):
    who: str
    armor: str | None = None
    points: dict[str, int] | None = None


class Show(Body, kw_only=True):
    creature: str


class Compare(Body, kw_only=True):
    thieves: Names = []
    victims: Names = []
    weapons: Names = []
    rules: Names = []
    vary: Annotated[dict[str, str | list[Any]], Meta(max_length=10)] = {}
    settings: dict[str, Any] | None = None
    aware: bool = False
    helpless: bool = False
    in_reach: bool = False


class Workshop(Ruled, kw_only=True):
    thief: str | None = None
    aims: Annotated[list[dict[str, Any]], Meta(max_length=100)] | None = None


class Save(Body, kw_only=True):
    name: str
    creature: str
    replace: bool = False
    renames: str = ""


class Remove(Body, kw_only=True):
    name: str


class Upload(Struct):
    name: str
    data: bytes
    replace: bool
