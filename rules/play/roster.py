"""Who and what is at the table."""

from rules import limits
from rules.adventuring import supplies
from rules.adventuring.recovery import REST
from rules.creatures import vitals
from rules.errors import RuleError
from rules.hazards import breach, gravity, ships, strangulation
from rules.play import encounters
from rules.reading.names import label, new_name, pick
from rules.reading.sheets import read_sheet, read_ship, write_sheet
from rules.reading.spreadsheet import read_party
from rules.scene import Scene
from rules.state.creature import Creature, Diet, Ship
from rules.state.sheet import Sheet
from rules.state.timers import Descent, Meteoroid
from rules.units import HOUR

_SHIP_HP = 100


def add(scene: Scene, name: str, text: str | None, count: int = 1, player: int | None = None) -> None:
    for number in range(1, count + 1):
        sheet, hp = read_sheet(text or "")
        creature = join(scene, f"{label(name)} {number}" if count > 1 else name, sheet, hp, player)
        scene.note(creature, f"joins: {write_sheet(sheet) or 'an average person'}", routine=count > 3)


def bring_party(scene: Scene, text: str) -> None:
    for row in read_party(text):
        try:
            creature = join(scene, row.name, row.sheet, row.hp)
        except RuleError as error:
            raise RuleError(f"Row {row.number}, column “name”: {error.message}") from None
        scene.note(creature, f"joins: {write_sheet(row.sheet) or 'an average person'}")


def join(scene: Scene, name: str, sheet: Sheet, hp: int | None = None, player: int | None = None) -> Creature:
    """What the GM adds is the GM's, unless a player is named. Newcomers have had a night's sleep."""
    table = scene.table
    if len(table.creatures) >= limits.CREATURES:
        raise RuleError(f"The limit is {limits.CREATURES} creatures at a table.")
    if player not in (None, scene.user):
        scene.need_gm("add a character for someone else")
    if "hidden" in sheet.traits:
        scene.need_gm("hide a creature's figures")
    owner = player or (None if scene.is_gm else scene.user)
    creature = Creature(
        table.next_serial(), new_name(name, table), sheet, sheet.number("hp"), sheet.number("hp"), owner
    )
    creature.sleep = [(table.now - REST.sleep_hours * HOUR, table.now)]
    creature.diets = {store: Diet(table.now) for store in supplies.STORES if supplies.stock(table, store) is not None}
    table.creatures.append(creature)
    supplies.set_mealtime(table)
    gravity.change(scene, creature, table.gravity)
    encounters.join(scene, creature)
    if hp is not None:
        _set_hp(scene, creature, hp)
    return creature


def edit(
    scene: Scene,
    creature: Creature,
    text: str,
    name: str | None = None,
    player: int | None = None,
    *,
    whole: bool = False,
) -> None:
    """Apply a line's changes, or with `whole`, make the line the entire sheet."""
    sheet, hp = read_sheet(text, None if whole else creature.sheet)
    if ("hidden" in sheet.traits) != creature.hidden:
        scene.need_gm("hide or show a creature's figures")
    if name and label(name) != creature.name:
        old, creature.name = creature.name, ""
        creature.name = new_name(name, scene.table)
        scene.note(None, f"{old} is now called {creature.name}")
    if player is not None:
        creature.owner = player
        scene.note(creature, "has a new player")
    if sheet != creature.sheet:
        creature.sheet = sheet
        scene.note(creature, f"is now: {write_sheet(sheet) or 'an average person'}")
        vitals.refit(scene, creature)
    if hp is not None:
        _set_hp(scene, creature, hp)
        scene.note(creature, f"is at {creature.hp}/{creature.max_hp}")
    if not scene.events:
        scene.note(creature, "is unchanged")


def _set_hp(scene: Scene, creature: Creature, hp: int) -> None:
    if hp > creature.max_hp:
        raise RuleError(f"{creature.name} cannot have more than {creature.max_hp} hit points.")
    if creature.dead:
        scene.need_gm("bring back the dead")
    vitals.set_hp(scene, creature, hp)


def remove(scene: Scene, creatures: list[Creature]) -> None:
    table = scene.table
    for creature in creatures:
        strangulation.let_go(scene, creature)
        breach.leave(table, creature)
        scene.touched.pop(creature.id, None)
        table.creatures = [other for other in table.creatures if other is not creature]
        for item in table.treasure.items:
            item.holder *= item.holder != creature.id
        scene.note(None, f"{creature.name} leaves the table")
        encounters.leave(table, creature)
    encounters.carry_on(scene)


def add_ship(scene: Scene, name: str, text: str | None) -> None:
    ship = Ship(new_name(name, scene.table), _SHIP_HP, _SHIP_HP)
    read_ship(text or "", ship)
    ships.launch(scene.table, ship)
    scene.note(None, f"{ship.name} joins: {ship_line(ship)}")


def edit_ship(scene: Scene, name: str, text: str) -> None:
    ship = pick(name, scene.table.ships, "ship")
    read_ship(text, ship)
    scene.note(None, f"{ship.name} is now: {ship_line(ship)}")


def remove_ship(scene: Scene, name: str) -> None:
    table = scene.table
    ship = pick(name, table.ships, "ship")
    table.ships.remove(ship)
    for timer in table.timers:
        if isinstance(timer, Descent | Meteoroid) and timer.ship == ship.name:
            table.stop(timer)
    scene.note(None, f"{ship.name} leaves the table")


def ship_line(ship: Ship) -> str:
    features = [f"hardness {ship.hardness}"] * bool(ship.hardness) + ["immobile"] * ship.immobile
    return ", ".join([f"hp {ship.hp}/{ship.max_hp}", *features, "sensors" if ship.sensors else "no sensors"])
