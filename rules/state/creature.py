"""A creature or a ship as it is now."""

from enum import StrEnum
from typing import Annotated

from msgspec import Meta

from rules import limits
from rules.state import Count, Moment, Stored
from rules.state.sheet import Ability, Sheet, Size
from rules.state.timers import Condition, CreatureTimer, Hazard, Timed

Name = Annotated[str, Meta(min_length=1, max_length=limits.NAME_LENGTH)]
Positive = Annotated[int, Meta(gt=0, le=2**53)]


class Gravity(StrEnum):
    NORMAL = "normal"
    LOW = "low"
    HIGH = "high"
    ZERO = "zero"


class Ask(Stored):
    """A d20 that the table is waiting for."""

    what: str
    dc: int
    serial: Count = 0


class Diet(Stored):
    since: Moment
    """The last full ration."""
    part: float = 0.0
    need: Count = 1


class Creature(Stored, Timed):
    id: int
    name: Name
    sheet: Sheet
    hp: int
    max_hp: Positive
    owner: int | None = None
    asks: bool | None = None
    """Whether its player rolls for it. None follows the table."""
    ask: Ask | None = None
    acted: Moment | None = None
    dead: bool = False

    conditions: list[Condition] = []
    timers: list[CreatureTimer] = []
    damaged: dict[Ability, Count] = {}
    drained: dict[Ability, Count] = {}
    pools: dict[str, Count] = {}
    """Unhealed damage of the kinds that can be locked."""

    airless: list[str] = []
    star: str = ""
    """The star that it floats under, when outside the hull."""
    strangler: int = 0
    pinned_by: Size | None = None
    blade: Hazard | None = None

    gravity: Gravity = Gravity.NORMAL
    gravity_since: Moment = 0
    strain: dict[Gravity, Count] = {}

    diets: dict[str, Diet] = {}
    sleep: list[tuple[Moment, Moment]] = []
    rested: Moment | None = None
    surges_spent: Count = 0
    encounters: Count = 0
    item_uses: Count = 0
    acted_in: Count = 0
    """The encounter in which it last spent an action point."""
    honours: list[str] = []

    @property
    def size(self) -> Size:
        return self.sheet.size or Size.MEDIUM

    @property
    def hidden(self) -> bool:
        return "hidden" in self.sheet.traits

    @property
    def in_party(self) -> bool:
        return not (self.hidden or "npc" in self.sheet.traits)

    def has(self, condition: str) -> bool:
        return condition in [held.name for held in self.conditions]


class Ship(Stored):
    name: Name
    hp: Count
    max_hp: Positive
    hardness: Count = 0
    sensors: bool = False
    immobile: bool = False
