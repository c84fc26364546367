"""A hazard that has been read but not yet started, and the words that choose its reader."""

from collections.abc import Callable
from dataclasses import dataclass, field

from rules.engine.scene import Scene
from rules.parsing.line import Line
from rules.state.creature import Creature
from rules.state.place import Door, Place
from rules.state.table import Table
from rules.state.timers import Timer


@dataclass(frozen=True, slots=True)
class Targets:
    creatures: list[Creature]
    places: list[Place] = field(default_factory=list)
    """Where the hazard stays, for whoever comes later. With none, it is personal."""
    aimed: bool = False
    """The places were named, and are not just where the party is."""
    singled_out: bool = False
    """The GM chose these creatures, by name or by their place."""


Start = Callable[[Scene, Targets], None]


@dataclass(frozen=True, slots=True)
class Plan:
    name: str
    detail: str
    """With the name, how the line was understood."""
    topic: str
    """Its entry in the rulebook."""
    start: Start
    may_be_secret: bool = False
    lingers: bool = False
    """It can wait in a place where nobody is."""
    in_a_place: "Plan | None" = None
    """What it becomes when it is aimed at a place, as fire does."""
    takes_everyone: bool = False
    """With no targets named, it takes in everyone at the table, and not just the party."""
    involves: tuple[int, ...] = ()
    """The creatures that the line names, such as a pilot or a strangler."""
    on_ship: type[Timer] | None = None
    """The kind of timer that it sets on a ship, if it befalls a ship and not those aboard."""
    door: Door | None = None
    """The door that it works, as it will be left."""
    nameless: bool = False
    """The line gave no name, so one was made up from what it does."""
    names_the_unseen: bool = False
    """Its name holds that of a place that players do not know of."""
    left: str = ""
    """The words that were not understood, and are left to the GM."""
    caution: str = ""
    """What the GM may not have meant, and should hear before it runs."""

    @property
    def reading(self) -> str:
        return f"{self.name} · {self.detail}" if self.detail else self.name


def each(start: Callable[[Scene, Creature], object]) -> Start:
    def start_all(scene: Scene, targets: Targets) -> None:
        for creature in targets.creatures:
            start(scene, creature)

    return start_all


def together(plans: list[Plan]) -> Plan:
    def start_all(scene: Scene, targets: Targets) -> None:
        for plan in plans:
            plan.start(scene, targets)

    name = ", ".join(plan.name for plan in plans)
    detail = ". ".join(plan.reading for plan in plans if plan.detail)
    return Plan(name, detail, plans[0].topic, start_all, all(plan.may_be_secret for plan in plans), lingers=True)


Reader = Callable[[Line, Table], Plan]
READERS: dict[str, Reader] = {}


def reads(*names: str) -> Callable[[Reader], Reader]:
    """Have a function read the hazard lines that go by any of these names."""

    def register(reader: Reader) -> Reader:
        READERS.update(dict.fromkeys(names, reader))
        return reader

    return register
