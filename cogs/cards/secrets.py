"""Everything that players cannot see, for the GM. It is the difference between the table and their view of it."""

from collections.abc import Iterator

from cogs.cards.card import BODY, OPTIONS, Block, Button, Card, Colour, File, Option, Select
from cogs.cards.rows import ROW
from cogs.cards.text import bold, escape, fit
from cogs.cards.verbs import Verb
from rules.actions import places, resting, secrets, upcoming
from rules.engine.visibility import public_table
from rules.state.creature import Creature
from rules.state.table import Table


def secrets_card(table: Table) -> Card:
    shown = public_table(table)
    lines = [*_unseen_places(table), *_running(table, shown)]
    for creature in table.living:
        lines += _of_creature(table, shown, creature)
    options = [Option(place.name, place.id, "An unseen place") for place in table.places if place.unseen]
    options += [Option(each.name, each.id, _kind(each)) for each in table.living if secrets.has_secret(each)]
    blocks: list[Block] = [Select(Button("Reveal one…", Verb.REVEAL_ONE), options[:OPTIONS])] if options else []
    countdowns = secrets.secret_countdowns(table)[:ROW]
    text = "\n".join(lines)
    return Card(
        title="Secrets",
        body=fit(lines, BODY, "…and {} more in the file") or "Players can see everything that is on the table.",
        blocks=blocks,
        buttons=[Button(f"Reveal {name}", Verb.REVEAL_COUNTDOWN, name) for name in countdowns],
        file=File("secrets.md", text.encode()) if len(text) > BODY else None,
        footer="Secret rolls are in /log.",
        colour=Colour.SECRET,
        private=True,
    )


def _unseen_places(table: Table) -> Iterator[str]:
    for place in table.places:
        if place.unseen and (table.doors_of(place) or not place.outside):
            doors = ", ".join(table.place(door.beyond(place.id)).name for door in table.doors_of(place))
            beside = f", beside {doors}" if doors else ""
            yield f"🚪 {bold(place.name)} {escape(places.describe(place) + beside)}"


def _running(table: Table, shown: Table) -> Iterator[str]:
    known = upcoming.surroundings(shown)
    for status in upcoming.surroundings(table):
        place = table.place(status.place or 0)
        if status not in known and not (place.outside and place.unseen):
            where = f"{bold(place.name)} " if place.name else ""
            yield f"{status.icon} {where}{escape(status.text)}"
    if interruption := resting.interruption_ahead(table):
        yield f"⛺ {interruption}"


def _kind(creature: Creature) -> str:
    if creature.hidden:
        return "hidden" if "hidden" in creature.sheet.traits else "in an unseen place"
    return "veiled" if creature.veiled else "has a secret hazard"


def _of_creature(table: Table, shown: Table, creature: Creature) -> list[str]:
    seen = shown.creature(creature.id)
    known = upcoming.prospects(shown, seen) if seen else []
    ahead = [f"↳ {escape(line)}" for line in upcoming.prospects(table, creature) if line not in known]
    if not (creature.hidden or creature.veiled):
        return [bold(creature.name), *ahead] if ahead else []
    place = table.place(creature.place).name
    facts = ", ".join(filter(None, [f"{creature.hp}/{creature.max_hp}", _kind(creature), place]))
    return [f"👁️ {bold(creature.name)} {escape(facts)}", *ahead]
