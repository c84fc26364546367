"""The party's treasure. Every coin is in the pot, in a purse or spent."""

import re

from rules import limits
from rules.adventuring.rewards import TITLE_LENGTH, room_for
from rules.errors import RuleError
from rules.reading.names import choose, label
from rules.reading.text import tidy
from rules.scene import Scene
from rules.state.creature import Creature
from rules.state.table import Item
from rules.units import listed

_AMOUNT = r"(\d{1,3}(?:[, ]\d{3})+|\d+)"
_MONEY = re.compile(rf"(?i)\$?{_AMOUNT}\s*(?:gp|g|gold(?: pieces| coins)?|coins?|credits?|cr)?")
_OTHER_MONEY = re.compile(r"(?i)[-$]?[\d.,]+\s*(?:gp|gold|cr|credits|[spce]p|silver|copper|platinum|k)?")


def add(scene: Scene, text: str) -> None:
    table, treasure, found = scene.table, scene.table.treasure, []
    for part in filter(None, map(str.strip, re.split(r";|(?<!\d),|,(?!\d{3}(?!\d))", tidy(text)))):
        if money := _MONEY.fullmatch(part):
            coins = int(re.sub(r"\D", "", money[1]))
            _earn(scene, coins)
            found.append(f"{coins:,} coins")
        elif _OTHER_MONEY.fullmatch(part):
            raise RuleError(f"The pot holds whole coins of one kind, so I cannot add “{part}”.", "1000gp, flame sword")
        else:
            treasure.items = room_for([*treasure.items, Item(table.next_serial(), label(part, TITLE_LENGTH))], "items")
            found.append(part)
    if not found:
        raise RuleError("Say what was found.", "1000gp, flame sword, odd ring")
    scene.note(None, f"Found {listed(found)}")


def _earn(scene: Scene, coins: int) -> None:
    scene.table.treasure.coins += coins
    if scene.table.treasure.coins > limits.AMOUNT:
        raise RuleError(f"The limit on the pot is {limits.AMOUNT:,} coins.")


def find(scene: Scene, name: str) -> Item:
    """Of several with one name, one that nobody holds."""
    items = sorted(scene.table.treasure.items, key=lambda item: bool(item.holder))
    chosen = choose(name, dict.fromkeys(item.name for item in items), "item")
    return next(item for item in items if item.name == chosen)


def take(scene: Scene, item: Item, creature: Creature) -> None:
    if holder := scene.table.creature(item.holder):
        if holder is creature:
            raise RuleError(f"{creature.name} already has {item.name}.")
        scene.control(holder)
    item.holder, item.counted = creature.id, False
    scene.note(creature, f"takes {item.name}")


def sell(scene: Scene, item: Item, price: int) -> None:
    scene.table.treasure.items.remove(item)
    _earn(scene, price)
    scene.note(None, f"Sold {item.name} for {price:,}")


def spend(scene: Scene, amount: int, reason: str | None) -> None:
    treasure = scene.table.treasure
    if amount > treasure.coins:
        raise RuleError(f"The pot holds only {treasure.coins:,}.")
    treasure.coins -= amount
    scene.note(None, f"Spent {amount:,}" + (f" on {label(reason, TITLE_LENGTH)}" if reason else ""))


def split(scene: Scene, *, everyone: bool) -> None:
    """Among everyone, or among those who took no item since the last split. The remainder stays in the pot."""
    treasure, party = scene.table.treasure, scene.table.party
    takers = {item.holder for item in treasure.items if not item.counted}
    sharers = party if everyone else [creature for creature in party if creature.id not in takers]
    if party and not sharers:
        sharers = party
        scene.note(None, "Everyone took an item, so everyone shares")
    if not sharers or treasure.coins < len(sharers):
        raise RuleError(f"{treasure.coins:,} coins cannot be split among {len(sharers)}.")
    share, treasure.coins = divmod(treasure.coins, len(sharers))
    for creature in sharers:
        creature.sheet.add("coins", share)
    for item in treasure.items:
        item.counted = bool(item.holder)
    names = listed([creature.name for creature in sharers])
    scene.note(None, f"{share:,} each to {names}, and {treasure.coins:,} left in the pot")
