"""A chance, written out."""


def unsure(chance: float, places: int = 1) -> str:
    """One that is not known to be 0 or 1, so is never rounded to either."""
    least = 10 ** -(places + 2)
    if chance < least:
        return f"under {least:.{places}%}"
    return f"over {1 - least:.{places}%}" if chance > 1 - least else f"{chance:.{places}%}"
