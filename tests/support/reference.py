"""Reference data made by other people. It is not in this repository, so tests skip without it."""

import os
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
FOLDER = Path(os.environ.get("FREECELL_REFERENCE_DATA", ROOT.parent / "shared" / "data"))


def path(name):
    if not (FOLDER / name).exists():
        pytest.skip(f"needs the reference file {name}; set FREECELL_REFERENCE_DATA to its folder")
    return FOLDER / name


def rows(name):
    """A tab-separated file as {deal number: the other fields}."""
    lines = (line.split("\t") for line in path(name).read_text().splitlines())
    return {int(number): fields for number, *fields in lines}
