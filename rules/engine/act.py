"""The choices that the rules leave to a character. Their words are on buttons, so they never change."""

from enum import StrEnum


class Act(StrEnum):
    EXHALE = "exhale"
    HOLD_BREATH = "hold breath"
    PULL_FREE = "pull free"
    SMOTHER = "smother"
    DOUSE = "douse"
    TUMBLE = "tumble"
    LIFT = "lift"
    WRIGGLE = "wriggle free"
    BREAK_HOLD = "break hold"
    DIG = "dig out"
    SWIM_OUT = "swim out"
    HAUL_OUT = "haul out"
    LET_GO = "let go"
    STABILISE = "stabilise"
    FIRST_AID = "first aid"
    REVIVE = "revive"
    TREAT_POISON = "treat poison"
    TREAT_DISEASE = "treat disease"
    CARE = "long-term care"
    ANTITOX = "antitox"
    NEUTRAD = "neutrad"
    SPOREKILL = "sporekill"
    PATCH = "patch suit"
    SHARE_AIR = "share air"
    REFILL = "refill tank"
    WAKE = "wake"
    COAT = "coat weapon"
    WIPE = "wipe weapon"

    @property
    def takes_the_round(self) -> bool:
        """Whether doing it is all that a character does this round. Checks and treatments see to that themselves."""
        return self in (Act.DOUSE, Act.WAKE, Act.PATCH, Act.SHARE_AIR, Act.REFILL, Act.DIG, Act.SWIM_OUT)
