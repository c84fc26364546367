"""Files that people bring."""

from charset_normalizer import from_bytes


def as_text(data: bytes) -> str:
    """Whatever Notepad or a spreadsheet saved, as text. Empty if it is not text at all."""
    return str(from_bytes(data, threshold=1, cp_isolation=["utf_8", "utf_16", "cp1252"]).best() or "")
