"""Hit points and ability damage, and the way down from disabled through dying to dead."""

from rules.creatures import conditions
from rules.creatures.checks import check
from rules.creatures.scores import modifier, score
from rules.data import Figures, load
from rules.scene import Scene
from rules.state.creature import Creature, Ship
from rules.state.events import Damaged, Healed, ScoreChanged
from rules.state.sheet import Ability
from rules.state.timers import Bleeding, Recovery, Suffocation
from rules.units import HOUR, ROUND

POOLS = ("heat", "cold", "thirst", "hunger")
WOUNDS = "hit points"
_STATES = ("disabled", "dying", "stable")


class Dying(Figures):
    dead_at: int
    dc: int
    aid_dc: int
    wake_hours: int
    recover_hours: int


DYING = load("creatures", "dying", Dying)


def hurt(scene: Scene, creature: Creature, amount: int, kind: str = "", detail: str = "") -> None:
    if creature.dead:
        return
    creature.hp = max(creature.hp - amount, DYING.dead_at)
    if kind in POOLS:
        creature.pools[kind] = creature.pools.get(kind, 0) + amount
    scene.tell(creature, Damaged(amount, kind, detail, creature.hp, creature.max_hp))
    if amount:
        if creature.conditions:
            conditions.lose(scene, creature, "asleep")
        _fall(scene, creature)


def hurt_ship(scene: Scene, ship: Ship, amount: int, kind: str, detail: str, hardness: int) -> None:
    taken, was_whole = max(amount - hardness, 0), ship.hp > 0
    ship.hp = max(ship.hp - taken, 0)
    detail += f" less {hardness} hardness" if hardness else ""
    scene.tell(None, Damaged(taken, kind, detail, ship.hp, ship.max_hp, who=ship.name))
    if was_whole and not ship.hp:
        scene.alarm(None, f"{ship.name} is down to 0 hit points. The GM decides what is left of it")


def restore(scene: Scene, creature: Creature, amount: int, locked: dict[str, int], detail: str = "") -> int:
    """Heal ordinary damage first, then the pools that are not locked. Returns how much it healed."""
    healed = max(min(amount, creature.max_hp - sum(locked.values()) - creature.hp), 0)
    creature.hp += healed
    excess = sum(creature.pools.values()) - (creature.max_hp - creature.hp)
    for kind in [kind for kind in creature.pools if kind not in locked and excess > 0]:
        mended = min(creature.pools[kind], excess)
        creature.pools[kind] -= mended
        excess -= mended
    creature.pools = {kind: pool for kind, pool in creature.pools.items() if pool}
    scene.tell(creature, Healed(healed, detail, creature.hp, creature.max_hp))
    if healed:
        _rise(scene, creature)
    return healed


def set_hp(scene: Scene, creature: Creature, hp: int) -> None:
    """The GM's word, which can also bring someone back."""
    before, creature.hp = creature.hp, max(min(hp, creature.max_hp), DYING.dead_at)
    if creature.hp > DYING.dead_at and score(creature, Ability.CON):
        creature.dead = False
    if sum(creature.pools.values()) > creature.max_hp - creature.hp:
        creature.pools = {}
    _follow(scene, creature, before)


def damage_ability(scene: Scene, creature: Creature, ability: Ability, amount: int, detail: str = "") -> int:
    """Lower a score, or give damaged points back if the amount is negative. Returns the points lost."""
    if creature.dead:
        return 0
    before, damaged = score(creature, ability), creature.damaged.pop(ability, 0)
    amount = max(min(amount, before), -damaged)
    if damaged + amount:
        creature.damaged[ability] = damaged + amount
    scene.tell(creature, ScoreChanged(ability, before, before - amount, detail))
    if amount > 0 and creature.conditions:
        conditions.lose(scene, creature, "asleep")
    refit(scene, creature)
    return amount


def refit(scene: Scene, creature: Creature) -> None:
    """Bring hit points and helplessness into line with the scores as they now are."""
    scene.touch(creature)
    sheet, con, before = creature.sheet, score(creature, Ability.CON), creature.hp
    full, level = sheet.number("hp"), sheet.number("level")
    change = 0 if scene.table.house.steady_hp else level * (modifier(con) - modifier(sheet.number(Ability.CON)))
    maximum = max(full + change, min(level, full), 1)
    if not creature.dead:
        creature.hp = max(creature.hp + maximum - creature.max_hp, DYING.dead_at)
    creature.max_hp = maximum
    if creature.dead:
        return
    if not con:
        kill(scene, creature, "with no Constitution left")
        return
    if any(not score(creature, ability) for ability in (*creature.damaged, *creature.drained)):
        conditions.gain(scene, creature, "helpless", "a score of 0")
    elif creature.conditions:
        conditions.lose(scene, creature, "helpless", "a score of 0")
    _follow(scene, creature, before)


def kill(scene: Scene, creature: Creature, how: str = "") -> None:
    for timer in (*creature.timers, *creature.conditions):
        timer.due = None
    creature.dead, creature.hp = True, DYING.dead_at
    creature.timers, creature.conditions, creature.airless, creature.strangler = [], [], [], 0
    creature.star, creature.pinned_by = "", None
    scene.touch(creature)
    scene.alarm(creature, f"dies {how}".strip())


def stabilise(scene: Scene, creature: Creature, *, tended: bool) -> None:
    _become(scene, creature, "stable")
    creature.timers.append(Recovery(scene.table.now + DYING.wake_hours * HOUR, tended))


def wake(scene: Scene, creature: Creature) -> None:
    _become(scene, creature, "disabled")


def bleed(scene: Scene, creature: Creature, bleeding: Bleeding) -> None:
    if check(scene, creature, "fortitude", DYING.dc, "dying").passed:
        creature.stop(bleeding)
        stabilise(scene, creature, tended=False)
        return
    bleeding.due = scene.table.now + ROUND
    hurt(scene, creature, 1, "bleeding")


def recover(scene: Scene, creature: Creature, recovery: Recovery) -> None:
    """Hourly saves to wake; then, for someone with no help, daily saves until the danger is over."""
    waking, now = creature.has("stable"), scene.table.now
    passed = check(scene, creature, "fortitude", DYING.dc, "to wake" if waking else "to recover").passed
    recovery.due = now + (DYING.wake_hours if waking and not passed else DYING.recover_hours) * HOUR
    if waking and passed:
        wake(scene, creature)
        if not recovery.tended:
            creature.timers.append(Recovery(now + DYING.recover_hours * HOUR))
    elif passed:
        creature.stop(recovery)
        scene.note(creature, "is out of danger")
    elif not waking:
        creature.hp -= 1
        scene.tell(creature, Damaged(1, "untended", "", creature.hp, creature.max_hp))
        if creature.hp <= DYING.dead_at:
            kill(scene, creature)
        else:
            scene.flag(creature, "is failing for want of care")


def review(scene: Scene, creature: Creature) -> None:
    """The dying bleed, unless suffocation is already counting them out."""
    if creature.hp >= 0:
        return
    bleeding = creature.timer(Bleeding)
    if creature.timer(Suffocation) or not creature.has("dying"):
        creature.stop(bleeding)
    elif not bleeding:
        creature.timers.append(Bleeding(scene.table.now + ROUND))


def _follow(scene: Scene, creature: Creature, before: int) -> None:
    if creature.hp < before:
        _fall(scene, creature)
    elif creature.hp > before:
        _rise(scene, creature)


def _fall(scene: Scene, creature: Creature) -> None:
    if creature.hp <= DYING.dead_at:
        if not creature.dead:
            kill(scene, creature)
    elif creature.hp <= 0:
        state = "dying" if creature.hp else "disabled"
        if creature.hp == DYING.dead_at + 1 or not creature.has(state):
            scene.flag(creature, f"is {state} at {creature.hp} hp")
        _become(scene, creature, state)


def _rise(scene: Scene, creature: Creature) -> None:
    """Any healing stops the bleeding."""
    if creature.hp >= 0:
        _become(scene, creature, None if creature.hp else "disabled")
    elif creature.has("disabled"):
        creature.stop(creature.timer(Recovery))
    elif not creature.dead:
        stabilise(scene, creature, tended=True)


def _become(scene: Scene, creature: Creature, state: str | None) -> None:
    creature.stop(creature.timer(Recovery))
    if state != "dying":
        creature.stop(creature.timer(Bleeding))
    for other in _STATES:
        if other != state:
            conditions.lose(scene, creature, other, WOUNDS, quietly=state is not None)
    if state:
        conditions.gain(scene, creature, state, WOUNDS)
