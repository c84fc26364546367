"""A table as one JSON file, and back."""

import gzip
import io
import zlib

import msgspec

from bot.records import MOST_GMS, UNREADABLE, Desk, Entry, encode
from bot.sitting import Sitting
from rules import limits
from rules.errors import RuleError
from rules.secrecy import public_events, public_table
from rules.soundness import check_table
from rules.state import FORMAT, Count, Stored, User
from rules.state.events import Noted
from rules.state.table import Table

_GZIP = b"\x1f\x8b"


class _Header(msgspec.Struct):
    hullbreach: int


class Export(Stored):
    hullbreach: int
    """The format's version."""
    table: Table
    log: list[Entry]
    gms: list[User] = []
    patience: Count = 0
    d20s: dict[int, Count] = {}


def seen_by_players(entry: Entry) -> Entry:
    return msgspec.structs.replace(
        entry, events=public_events(entry.events), title="" if entry.secret else entry.title, secret=False
    )


def write(table: Table, desk: Desk, entries: list[Entry], *, gm: bool) -> bytes:
    if not gm:
        entries = [seen_by_players(entry) for entry in entries if not entry.secret or public_events(entry.events)]
    return encode(Export(FORMAT, table if gm else public_table(table), entries, desk.gms, desk.patience, desk.d20s))


def read(data: bytes) -> Export:
    text = _unpacked(data).removeprefix(b"\xef\xbb\xbf")
    try:
        version = msgspec.json.decode(text, type=_Header).hullbreach
        if version > FORMAT:
            raise RuleError(f"That export is in format {version}, from a newer Hullbreach. This one reads {FORMAT}.")
        export = msgspec.json.decode(text, type=Export)
    except UNREADABLE as error:
        raise RuleError(f"That file is damaged, or is not a Hullbreach export ({str(error)[:200]}).") from None
    check_table(export.table)
    return export


def restore(sitting: Sitting, export: Export) -> None:
    """The table is replaced in one step, which undo can take back. The log is added to what is there."""
    desk = sitting.desk
    sitting.replace_table(export.table)
    sitting.history = export.log
    sitting.events.append(Noted("The table is restored from an export", at=export.table.time))
    desk.gms = list(dict.fromkeys([*desk.gms, *export.gms]))[:MOST_GMS]
    desk.patience, desk.d20s = export.patience, export.d20s


def _unpacked(data: bytes) -> bytes:
    if not data.startswith(_GZIP):
        return data
    try:
        text = gzip.GzipFile(fileobj=io.BytesIO(data)).read(limits.UNPACKED_BYTES + 1)
    except (OSError, EOFError, zlib.error):
        raise RuleError("That file is damaged: it does not unpack.") from None
    if len(text) > limits.UNPACKED_BYTES:
        raise RuleError(f"That file unpacks to more than {limits.UNPACKED_BYTES // 2**20} MiB, which is the limit.")
    return text
