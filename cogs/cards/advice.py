"""The command for each remedy that the rules can name."""

from rules.errors import Advice, Example, Remedy

COMMANDS = {
    Remedy.ACT: "/act what:{}",
    Remedy.ADD_CHARACTER: "/character add name:Bo sheet:hp 24 con 14",
    Remedy.ADD_PLACES: "/place add plan:Bridge 20x15x10 - Spine 60x10x10 - outside",
    Remedy.ADD_SURGES: "/character edit sheet:surges 7",
    Remedy.AWARD_XP: "/xp amount:{}",
    Remedy.CHECK: "/check what:{}",
    Remedy.COAT_WEAPON: "/act what:coat weapon poison:curare",
    Remedy.EDIT_SHEET: "/character edit sheet:{}",
    Remedy.END_CHALLENGE: "/challenge end",
    Remedy.END_ENCOUNTER: "/encounter end",
    Remedy.EXTENDED_REST: "/rest extended",
    Remedy.FORECAST: "/odds vacuum",
    Remedy.GIVE_PLAYER: "/character edit name:{} player:@them",
    Remedy.GIVE_TERRAIN: "terrain:x1/2",
    Remedy.INSIST: "anyway:True",
    Remedy.LIST_HAZARDS: "/help topic:hazards",
    Remedy.LOOK_UP: "/rule topic:{}",
    Remedy.NAME_DOOR: "between:Spine, Cargo",
    Remedy.NAME_PLACE: "place:{}",
    Remedy.REPLACE_SCENE: "scene:replace",
    Remedy.RESCUE_FROM: "/rescue hazard:{}",
    Remedy.REVIVE: "/condition name:dead who:{} remove:True",
    Remedy.SAY_THEN: "then:20d6 fire",
    Remedy.SEND_TO: "to:{}",
    Remedy.SET_LIGHT: "/light dark",
    Remedy.SET_OUT: "/travel overland distance:60mi",
    Remedy.SHORT_REST: "/rest short",
    Remedy.SKIP: "/next time:{}",
    Remedy.SKIP_THROUGH: "through:True",
    Remedy.START_CHALLENGE: "/challenge start dc:15 successes:4",
    Remedy.START_COUNTDOWN: "/countdown start name:Self-destruct time:20min",
    Remedy.START_ENCOUNTER: "/encounter start",
    Remedy.STOCK_UP: "/supplies {}",
    Remedy.STOP_TRAVELLING: "/travel stop",
    Remedy.TARGET: "targets:{}",
}


def spelt(example: Example) -> str:
    match example:
        case Advice(remedy, subject):
            return COMMANDS[remedy].format(subject)
        case Remedy():
            return COMMANDS[example]
        case _:
            return example
