"""Faults of the machine: a program that stands still, and a disk that is full."""

import os
import shutil
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil

from benchmarks.rig.programs import Program
from benchmarks.rig.site import Site

SMALL_DISK_MB = 96
TABLES = Path("postgres", "base")
"""Within a site's folder. PostgreSQL's log of writes stays outside: without room there it stops."""


@contextmanager
def frozen(program: Program) -> Iterator[None]:
    parent = psutil.Process(program.process.pid)
    parent.suspend()  # First, so that it starts no more children.
    family = [parent, *parent.children(recursive=True)]
    try:
        for process in family:
            with suppress(psutil.NoSuchProcess):
                process.suspend()
        yield
    finally:
        for process in family:
            with suppress(psutil.NoSuchProcess):
                process.resume()


@contextmanager
def small_disk(folder: Path) -> Iterator[None]:
    mount = ["mount", "-t", "tmpfs", "-o", f"size={SMALL_DISK_MB}m", "tmpfs", folder]
    subprocess.run(mount, check=True, capture_output=True)
    try:
        yield
    finally:
        subprocess.run(["umount", "--lazy", folder], check=True)


def can_mount() -> bool:
    with (
        TemporaryDirectory() as folder,
        suppress(OSError, subprocess.CalledProcessError),
        small_disk(Path(folder)),
    ):
        return True
    return False


@contextmanager
def filled(folder: Path) -> Iterator[None]:
    """A file takes whatever is left of a `small_disk`."""
    disk = shutil.disk_usage(folder)
    if disk.total > SMALL_DISK_MB * 2**20:
        raise ValueError(f"{folder} is on a real disk.")
    ballast = folder / "ballast"
    try:
        with ballast.open("wb", buffering=0) as file, suppress(OSError):
            for _ in range(SMALL_DISK_MB):
                os.write(file.fileno(), bytes(2**20))
        yield
    finally:
        ballast.unlink()


@contextmanager
def tables_on_a_small_disk(site: Site) -> Iterator[None]:
    tables = site.folder / TABLES
    site.postgres.stop()
    original = tables.rename(site.folder / "tables")
    tables.mkdir()
    with small_disk(tables):
        subprocess.run(["cp", "--archive", f"{original}/.", tables], check=True)
        with site.postgres:
            site.wait_until_idle()
            yield
