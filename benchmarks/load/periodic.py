"""The CPU of a site on which nobody does anything, with few races running and with many."""

import asyncio
from argparse import Namespace
from contextlib import ExitStack

import psycopg

from benchmarks.load.meter import cpu_ms_during, print_head, print_row, site_for, verdict
from benchmarks.rig.programs import Web
from benchmarks.rig.site import Site

FEW, MANY = 10, 1000
PARTS = {"web": "Web", "postgres": "PostgreSQL", "redis": "Redis"}
MOST_TIMES = 1.25
NOISE_MS_A_SECOND = 0.3


async def run(options: Namespace) -> bool:
    """Two sites side by side, so that the machine and the tasks' timetable are alike for both."""
    with site_for(options) as few, site_for(options) as many, ExitStack() as stack:
        sites, problems = {FEW: few, MANY: many}, []
        for site in sites.values():
            site.webs.pop().stop()  # It has made the tables.
        await asyncio.gather(*(asyncio.to_thread(_seed, site, n) for n, site in sites.items()))

        print("CPU in ms a second, for each web process\n")
        print_head("Processes", "Program", f"{FEW} races", f"{MANY:,} races", "Ratio")
        for processes in (1, 2):
            await asyncio.gather(*(asyncio.to_thread(_add_web, s, stack) for s in sites.values()))
            used = await asyncio.gather(
                *(cpu_ms_during(site, asyncio.sleep(options.seconds)) for site in sites.values())
            )
            base, loaded = (
                {part: cpu[part] / options.seconds / processes for part in PARTS} for cpu in used
            )
            # Each by itself, or the others' steady use would hide the growth of one.
            for part, name in PARTS.items():
                figures = (base[part], loaded[part], loaded[part] / base[part])
                print_row(processes, name, *(f"{figure:.2f}" for figure in figures))
                if loaded[part] > MOST_TIMES * base[part] + NOISE_MS_A_SECOND:
                    problems.append(f"{name} CPU grows with the races (processes: {processes}).")
        return all([verdict(few, []), verdict(many, problems)])


def _seed(site: Site, count: int) -> None:
    names = list(site.ask("benchmarks.rig.seeding", "players", 2 * count))
    races = (f"{n + 1},{names[2 * n]},{names[2 * n + 1]}" for n in range(count))
    site.ask("benchmarks.rig.seeding", "races", *races)
    # Or PostgreSQL would tidy up after the seeding while it is being measured.
    with psycopg.connect(site.postgres.url, autocommit=True) as session:
        session.execute("VACUUM ANALYZE")
        session.execute("CHECKPOINT")


def _add_web(site: Site, stack: ExitStack) -> None:
    site.webs.append(
        stack.enter_context(Web(site.folder, f"web{len(site.webs)}", site.environment))
    )
    site.wait_until_idle()
