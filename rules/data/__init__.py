"""The figures of the rules. Each rule loads its own section into a typed struct, so a slip fails at start."""

import tomllib
from functools import cache
from importlib.resources import files
from typing import Any, TypeVar

import msgspec

T = TypeVar("T")


class Figures(msgspec.Struct, forbid_unknown_fields=True):
    pass


@cache
def raw(file: str) -> dict[str, Any]:
    return tomllib.loads(files(__name__).joinpath(f"{file}.toml").read_text(encoding="utf-8"))


def load(file: str, section: str, shape: type[T]) -> T:
    return msgspec.convert(raw(file)[section], shape)
