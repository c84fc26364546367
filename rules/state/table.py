"""One table: everything that undo restores."""

from enum import StrEnum
from typing import Annotated

from msgspec import Meta, field

from rules import limits
from rules.state import Count, Moment, Stored
from rules.state.creature import Creature, Gravity, Ship
from rules.state.timers import TableTimer, Timed, Timer
from rules.units import DAY, HOUR, ROUND


class HouseRules(Stored):
    """Each is the other reading of an ambiguous rule."""

    modern_vacuum: bool = False
    steady_hp: bool = False
    long_marches: bool = False
    sticky_steep: bool = False
    gravity_dice: bool = False


class Turn(Stored):
    creature: int
    initiative: int


class Encounter(Stored):
    number: Count
    began: Moment
    name: str = ""
    order: list[Turn] = []
    up: Count = 0
    turns: Count = 0


class Light(StrEnum):
    DARK = "dark"
    DIM = "dim"
    BRIGHT = "bright"


class Route(Stored):
    miles: Annotated[float, Meta(gt=0)]
    terrain: Annotated[float, Meta(gt=0)]
    by: str = ""
    """A mount or vehicle, `speed N`, or nothing for the party on foot."""
    hurry: bool = False


class Journey(Stored):
    route: Route
    day_began: Moment
    done: float = 0.0
    marched: Count = 0
    """Seconds on the road since `day_began`."""
    by_days: bool = False
    """It goes by the travel table's figure for a day. This is settled once, on setting out."""


class Quest(Stored):
    id: int
    name: str
    major: bool
    xp: Count
    members: list[int] = []
    proposed: bool = False


class Item(Stored):
    id: int
    name: str
    holder: int = 0
    counted: bool = False
    """It was already held at the last split."""


class Treasure(Stored):
    coins: Count = 0
    items: list[Item] = []


class Challenge(Stored):
    name: str
    dc: int
    needed: Count
    allowed: Count
    successes: Count = 0
    failures: Count = 0


class Table(Stored, Timed):
    now: Moment = 0
    epoch: Moment = 8 * HOUR
    """What the calendar read when `now` was 0. Setting the day or hour moves this, and never a timer."""
    creatures: Annotated[list[Creature], Meta(max_length=limits.CREATURES)] = []
    ships: Annotated[list[Ship], Meta(max_length=limits.SHIPS)] = []
    timers: list[TableTimer] = []
    gravity: Gravity = Gravity.NORMAL
    ambient: Light | None = None
    encounter: Encounter | None = None
    journey: Journey | None = None
    challenge: Challenge | None = None
    quests: list[Quest] = []
    treasure: Treasure = field(default_factory=Treasure)
    house: HouseRules = field(default_factory=HouseRules)
    asks: bool = False
    serial: Count = 0
    """The last number given to a creature, item, quest, encounter, ask or hazard. Secrets never take one."""

    @property
    def time(self) -> int:
        return self.now + self.epoch

    @property
    def time_of_day(self) -> int:
        return self.time % DAY

    @property
    def living(self) -> list[Creature]:
        return [creature for creature in self.creatures if not creature.dead]

    @property
    def party(self) -> list[Creature]:
        return [creature for creature in self.living if creature.in_party]

    @property
    def waiting(self) -> list[Creature]:
        return [creature for creature in self.creatures if creature.ask]

    @property
    def all_timers(self) -> list[Timer]:
        return [*self.timers, *(timer for creature in self.creatures for timer in creature.timers)]

    def round_at(self, moment: int) -> int | None:
        return (moment - self.encounter.began) // ROUND + 1 if self.encounter else None

    def next_serial(self) -> int:
        self.serial += 1
        return self.serial

    def creature(self, number: int) -> Creature | None:
        return next((creature for creature in self.creatures if creature.id == number), None)

    def ship(self, name: str) -> Ship | None:
        return next((ship for ship in self.ships if ship.name == name), None)
