"""Reading Chromium's traces, for `benchmarks.table`."""

import json
from bisect import bisect_right
from collections.abc import Callable

from playwright.sync_api import Page

Action = Callable[[Page], None]


def _record(page: Page, action: Action, *categories: str) -> list[dict]:
    browser = page.context.browser
    browser.start_tracing(page=page, categories=list(categories))
    action(page)
    return json.loads(browser.stop_tracing())["traceEvents"]


def frames(page: Page, action: Action) -> tuple[int, int]:
    """Frames dropped and frames due, as the compositor reports them."""
    states: dict[int, set[str]] = {}
    for event in _record(page, action, "disabled-by-default-devtools.timeline.frame"):
        if report := event.get("args", {}).get("frame_reporter"):
            late = report["state"] != "STATE_PRESENTED_ALL" and report.get("affects_smoothness")
            state = "dropped" if late else report["state"]
            states.setdefault(report["frame_sequence"], set()).add(state)
    due = [frame for frame in states.values() if frame != {"STATE_NO_UPDATE_DESIRED"}]
    return sum("dropped" in frame for frame in due), len(due)


def cpu_ms(page: Page, action: Action) -> list[float]:
    """For each key or drop, the main thread's CPU time in its handlers and in the next frame.

    A thread's clock stops while it waits for a core, so a busy machine changes this little.
    """
    events = _record(page, action, "devtools.timeline", "disabled-by-default-devtools.timeline")
    events.sort(key=lambda event: event["ts"])
    inputs = [
        event
        for event in events
        if event["name"] == "EventDispatch"
        and event["args"]["data"]["type"] in ("keydown", "pointerup")
    ]
    main = [event for event in events if event["tid"] == inputs[0]["tid"]]
    tasks = [event for event in main if event["name"] == "RunTask"]
    starts = [task["ts"] for task in tasks]
    commits = [event["ts"] for event in main if event["name"] == "Commit"]
    costs = []
    for event in inputs:
        committed = commits[bisect_right(commits, event["ts"])]
        involved = {bisect_right(starts, moment) - 1 for moment in (event["ts"], committed)}
        costs.append(sum(tasks[index]["tdur"] for index in involved) / 1000)
    return costs
