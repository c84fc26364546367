"""Water and food. The party eats once a day, and goes thirsty or hungry by itself when a store runs out."""

from rules import limits
from rules.data import Figures, load
from rules.errors import RuleError
from rules.hazards import catalog, exposure
from rules.reading.line import Line
from rules.reading.quantities import NUMBER, Units, number
from rules.scene import Scene
from rules.state.creature import Creature, Diet
from rules.state.table import Table
from rules.state.timers import Affliction, Meals
from rules.units import DAY, HOUR, figure, listed


class Store(Figures):
    ration: float
    unit: str
    lack: str


class Supplies(Figures):
    meal_hour: int
    water: Store
    food: Store


SUPPLIES = load("adventuring", "supplies", Supplies)
STORES = {"water": SUPPLIES.water, "food": SUPPLIES.food}
_UNITS = {
    "water": Units({"gal|gallon|gallons": 1, "qt|quart|quarts": 1 / 4, "l|liter|liters|litre|litres": 1 / 3.785411784}),
    "food": Units({"lb|lbs|pound|pounds": 1, "oz|ounce|ounces": 1 / 16, "kg|kilo|kilos": 1 / 0.45359237}),
}


def stock(table: Table, store: str) -> float | None:
    meals = table.timer(Meals)
    amount: float | None = getattr(meals, store, None)
    return amount


def restock(scene: Scene, store: str, text: str) -> None:
    """`9 gal` sets a store, `+2` and `-2` change it, and `off` stops tracking it."""
    table, line = scene.table, Line(text, f"9 {STORES[store].unit}, +2, 3 days or off")
    if not (meals := table.timer(Meals)):
        table.timers.append(meals := Meals(None))
    amount = None if line.flag("off", "untracked", "plenty") else _amount(line, table, store)
    line.finish()
    setattr(meals, store, amount)
    for creature in table.party:
        if amount is None:
            relieve(scene, creature, store)
            creature.diets.pop(store, None)
        else:
            creature.diets.setdefault(store, Diet(table.now))
    if amount is None:
        scene.note(None, f"{store.title()} is not tracked, so the party has enough")
    else:
        _serve(scene, meals, store, [creature for creature in table.party if _lacking(creature, store)])
        scene.note(None, describe(table, store))
    set_mealtime(table)


def _amount(line: Line, table: Table, store: str) -> float:
    units = _UNITS[store]
    found = line.take(rf"([+-])?\s*({NUMBER})\s*(?:({units.pattern})|(days?))?")
    found = line.need(found, "an amount")
    amount = number(found[2]) * (units[found[3]] if found[3] else daily_need(table, store) if found[4] else 1)
    if found[1]:
        amount = (stock(table, store) or 0) + (amount if found[1] == "+" else -amount)
    if amount < 0:
        raise RuleError(f"The party has only {figure(stock(table, store) or 0)} {STORES[store].unit} of {store}.")
    if amount > limits.AMOUNT:
        raise RuleError(f"The limit on a store is {limits.AMOUNT:,}.")
    return round(amount, 6)


def set_mealtime(table: Table) -> None:
    if meals := table.timer(Meals):
        meals.due = table.now + ((SUPPLIES.meal_hour * HOUR - table.time) % DAY or DAY)
        if meals.water is None and meals.food is None:
            table.stop(meals)


def ration(creature: Creature, store: str) -> float:
    """Water follows the worst heat since the last meal."""
    heats = [a.hazard.water for a in creature.each(Affliction) if a.due is not None and not a.secret]
    diet = creature.diets.get(store)
    return STORES[store].ration * (max([diet.need if diet else 1, *heats]) if store == "water" else 1)


def daily_need(table: Table, store: str) -> float:
    return sum(ration(creature, store) for creature in table.party)


def describe(table: Table, store: str) -> str:
    amount, need = stock(table, store) or 0, daily_need(table, store)
    lasts = f", {figure(round(amount / need, 1))} days' worth" if need and amount else ""
    return f"{store.title()} {figure(amount)} {STORES[store].unit}{lasts}"


def mealtime(scene: Scene, meals: Meals) -> None:
    table = scene.table
    for store in STORES:
        if (had := stock(table, store)) is not None:
            for creature in table.party:
                creature.diets.setdefault(store, Diet(max(table.now - DAY, 0)))
            short = _serve(scene, meals, store, table.party)
            if had:
                scene.note(None, describe(table, store), routine=True)
            _go_without(scene, store, short)
    meals.due = table.now + DAY if table.party else None


def _serve(scene: Scene, meals: Meals, store: str, diners: list[Creature]) -> list[Creature]:
    """Whole rations first, to whoever has waited longest. Returns those who went short."""
    short = []
    for creature in sorted(diners, key=lambda creature: creature.diets[store].since):
        diet, left = creature.diets[store], getattr(meals, store)
        wanted = max(ration(creature, store) - diet.part, 0)
        setattr(meals, store, round(max(left - wanted, 0), 6))
        if round(left - wanted, 6) >= 0:
            relieve(scene, creature, store)
        else:
            diet.part += left
            short.append(creature)
    return short


def _go_without(scene: Scene, store: str, short: list[Creature]) -> None:
    newly = [creature for creature in short if not _lacking(creature, store)]
    for creature in newly:
        if affliction := exposure.expose(scene, creature, catalog.hazard(STORES[store].lack), quietly=True):
            affliction.since = creature.diets[store].since
    if newly := [creature for creature in newly if _lacking(creature, store)]:
        scene.alarm(None, f"There is not enough {store} for {listed([creature.name for creature in newly])}")


def _lacking(creature: Creature, store: str) -> list[Affliction]:
    return [a for a in exposure.present(creature) if a.hazard.family == STORES[store].lack and not a.secret]


def relieve(scene: Scene, creature: Creature, store: str) -> None:
    """A full day's ration."""
    if store in creature.diets:
        creature.diets[store] = Diet(scene.table.now)
    for affliction in _lacking(creature, store):
        exposure.release(scene, creature, affliction)
