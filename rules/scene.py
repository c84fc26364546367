"""One action in progress: the table being changed, the dice, who is acting and what has happened so far."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import TypeVar

from rules.dice import Dice
from rules.errors import GmOnly, RuleError
from rules.reading.names import pick, pick_many
from rules.state.creature import Ask, Creature
from rules.state.events import Audience, Event, Noted
from rules.state.table import Table
from rules.units import listed

E = TypeVar("E", bound=Event)


class Parked(Exception):
    """A tick needs a player's own die. It is raised before the tick changes anything, so the tick can run again."""

    def __init__(self, creature: Creature, ask: Ask) -> None:
        self.creature = creature
        self.ask = ask


@dataclass(slots=True)
class Scene:
    table: Table
    dice: Dice
    user: int | None = None
    is_gm: bool = True
    events: list[Event] = field(default_factory=list)
    secret: bool = False
    asking: bool = True
    """Whether players who roll for themselves are asked."""
    answers: dict[int, list[int | None]] = field(default_factory=dict)
    """For each creature that answered, the faces of physical dice, or None to have the bot roll."""
    danger: str = ""
    """Why a skip should stop at this instant."""
    ticks: int = 0
    secret_ticks: int = 0
    touched: dict[int, Creature] = field(default_factory=dict)

    def tell(self, creature: Creature | None, event: E) -> E:
        event.at = self.table.now + self.table.epoch
        if creature is not None:
            event.who = creature.name
        if self.secret:
            event.audience = Audience.GM
        elif creature is not None and creature.hidden:
            event.audience = Audience.VEILED
        self.events.append(event)
        return event

    def note(self, creature: Creature | None, text: str, *, routine: bool = False) -> None:
        self.tell(creature, Noted(text, routine=routine))

    def alarm(self, creature: Creature | None, text: str) -> None:
        """Tell something that the table would want to act on before more time passes."""
        self.tell(creature, Noted(text, grave=True))
        self.flag(creature, text)

    def flag(self, creature: Creature | None, text: str) -> None:
        """Stop a skip at this instant, for something that has already been told."""
        if not self.danger and not self.secret:
            self.danger = f"{creature.name} {text}" if creature else text

    def touch(self, creature: Creature) -> None:
        """Have the clock look again at what follows from this creature's state."""
        self.touched[creature.id] = creature

    @contextmanager
    def secretly(self, secret: bool = True) -> Iterator[None]:
        before, self.secret = self.secret, secret
        try:
            yield
        finally:
            self.secret = before

    @contextmanager
    def unasked(self) -> Iterator[None]:
        """The bot rolls for everyone. Checks made outside a tick need this, since only a tick can wait."""
        before, self.asking, self.answers = (self.asking, self.answers), False, {}
        try:
            yield
        finally:
            self.asking, self.answers = before

    def targets(self, names: str | None) -> list[Creature]:
        """The living creatures named, or the party."""
        table = self.table
        if not names or not names.strip():
            return table.party or table.living
        chosen = pick_many(names, table)
        if not (living := [creature for creature in chosen if not creature.dead]) and chosen:
            raise RuleError(f"{listed([creature.name for creature in chosen])} is dead.")
        return living

    def mine(self, names: str | None) -> list[Creature]:
        """The creatures named, or the caller's own. Players act only for their own."""
        chosen = pick_many(names, self.table) if names and names.strip() else [self._own()]
        if not chosen:
            raise RuleError("Nobody is at this table yet.", "/character add name:Bo")
        return [self.control(creature) for creature in chosen]

    def one(self, name: str | None) -> Creature:
        return self.control(pick(name, self.table.creatures, "creature") if name and name.strip() else self._own())

    def by_id(self, number: int) -> Creature:
        if creature := self.table.creature(number):
            return creature
        raise RuleError("That creature has left the table.")

    def controlled(self, creatures: list[Creature]) -> list[Creature]:
        """Those that the caller may act for."""
        return creatures if self.is_gm else self.owned(creatures)

    def owned(self, creatures: list[Creature]) -> list[Creature]:
        return [creature for creature in creatures if creature.owner == self.user]

    def control(self, creature: Creature) -> Creature:
        if not self.controlled([creature]):
            others = f" or {creature.name}'s own player" if creature.owner else ""
            raise RuleError(f"Only the GM{others} can do that for {creature.name}. Ask them to.")
        return creature

    def need_gm(self, deed: str) -> None:
        if not self.is_gm:
            raise GmOnly(f"Only the GM can {deed}.")

    def _own(self) -> Creature:
        table = self.table
        own = self.owned(table.living) or self.owned(table.creatures) or self.controlled(table.creatures)
        if len(own) == 1:
            return own[0]
        if not own:
            raise RuleError("You have no character at this table yet.", "/character add name:Bo sheet:hp 24 con 14")
        raise RuleError(f"Say who: {listed([creature.name for creature in own[:10]], 'or')}.")
