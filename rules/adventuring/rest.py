"""A rest in progress: who sleeps, who watches, and what an interruption does. Its benefits are in `recovery`."""

from rules.adventuring import recovery
from rules.adventuring.recovery import REST
from rules.creatures import conditions
from rules.creatures.checks import bonus, check
from rules.errors import RuleError
from rules.scene import Scene
from rules.state.creature import Creature
from rules.state.table import Table
from rules.state.timers import Rest, Shift
from rules.units import HOUR, MINUTE, listed, span, whole_rounds

_SOURCE = "rest"


def plan(scene: Scene, *, extended: bool, length: int | None, watch: list[Creature], awake: list[Creature]) -> Rest:
    table = scene.table
    resters = scene.targets(None)
    if not resters:
        raise RuleError("Nobody is at this table to rest.", "/character add name:Bo")
    least = REST.extended_hours * HOUR if extended else REST.short_minutes * MINUTE
    if watch:
        if len(watch) < 2:
            raise RuleError("A watch needs at least two who can take turns.")
        least = whole_rounds(REST.sleep_hours * HOUR / (len(watch) - 1)) * len(watch)
    if length is not None and length < least:
        kind = f"A watch of {len(watch)}" if watch else "An extended rest" if extended else "A short rest"
        raise RuleError(f"{kind} takes at least {span(least)}.")
    if extended and (wait := min(recovery.wait_left(creature, table.now) for creature in resters)):
        raise RuleError(f"It is too soon: the next extended rest can start in {span(wait)}.", "/rest short")
    abandon(scene)
    rest = Rest(None, extended, length or least, [c.id for c in resters], table.now, awake=[c.id for c in awake])
    if watch:
        shift = whole_rounds(rest.length / len(watch))
        rest.shifts = [Shift(c.id, turn * shift, (turn + 1) * shift) for turn, c in enumerate(watch)]
        rest.length = shift * len(watch)
    table.timers.append(rest)
    return rest


def current(table: Table) -> Rest:
    if rest := table.timer(Rest):
        return rest
    raise RuleError("Nobody is resting.", "/rest extended")


def done(rest: Rest, now: int) -> int:
    return rest.done + (0 if rest.due is None else now - rest.since)


def resume(scene: Scene, rest: Rest) -> None:
    rest.done, rest.since = done(rest, scene.table.now), scene.table.now
    shift = on_watch(rest)
    rest.due = rest.since + (shift.ends if shift else rest.length) - rest.done
    for creature in _resters(scene.table, rest) if rest.extended else ():
        if creature.id in rest.awake or (shift and creature.id == shift.watcher):
            conditions.lose(scene, creature, "asleep", _SOURCE, quietly=True)
        elif not conditions.senseless(creature):
            conditions.gain(scene, creature, "asleep", _SOURCE, quietly=True)
    if shift and shift.perception is None and (watcher := scene.table.creature(shift.watcher)) and not watcher.dead:
        with scene.secretly(), scene.unasked():
            shift.perception = check(scene, watcher, "perception", None, "on watch").total


def on_watch(rest: Rest) -> Shift | None:
    return next((shift for shift in rest.shifts if shift.starts <= rest.done < shift.ends), None)


def tick(scene: Scene, rest: Rest) -> None:
    if done(rest, scene.table.now) < rest.length:
        resume(scene, rest)
        return
    _end(scene, rest)
    scene.note(None, f"The {'extended' if rest.extended else 'short'} rest is over")
    recovery.reward(scene, rest, _resters(scene.table, rest))


def interrupt(scene: Scene, rest: Rest) -> None:
    """An extended rest takes up where it left off, and a short one starts over."""
    if rest.due is not None:
        rest.done, rest.due = done(rest, scene.table.now) if rest.extended else 0, None
        rest.breaks += [rest.done] * rest.extended
        scene.note(None, "The rest is interrupted")


def notice(scene: Scene, rest: Rest, stealth: int) -> None:
    """The watcher's one roll stands for the whole shift. Sleepers have only their passive Perception."""
    shift, alert = on_watch(rest), []
    for creature in _resters(scene.table, rest):
        if conditions.senseless(creature):
            continue
        passive = REST.passive + bonus(creature, "perception") + REST.asleep * creature.has("asleep")
        watching = shift is not None and shift.watcher == creature.id
        perception = shift.perception if shift and watching and shift.perception is not None else passive
        with scene.secretly():
            scene.note(creature, f"has Perception {perception} against Stealth {stealth}" + ", on watch" * watching)
        if perception >= stealth:
            alert.append(creature.name)
            conditions.lose(scene, creature, "asleep")
    scene.note(None, f"Noticed by {listed(alert)}" if alert else "Nobody notices")


def abandon(scene: Scene) -> None:
    if rest := scene.table.timer(Rest):
        _end(scene, rest)
        scene.note(None, "The unfinished rest is given up")


def _end(scene: Scene, rest: Rest) -> None:
    """The sleep that the rota allowed counts, even for someone whom the cold woke for a moment."""
    now, rested = scene.table.now, done(rest, scene.table.now)
    scene.table.stop(rest)
    for creature in _resters(scene.table, rest):
        conditions.lose(scene, creature, "asleep", _SOURCE, quietly=True)
        if rest.extended and creature.id not in rest.awake:
            watched = sum(max(min(s.ends, rested) - s.starts, 0) for s in rest.shifts if s.watcher == creature.id)
            creature.sleep = [*recovery.recent_sleep(creature, now), (now - rested + watched, now)]


def _resters(table: Table, rest: Rest) -> list[Creature]:
    return [creature for creature in table.living if creature.id in rest.resters]
