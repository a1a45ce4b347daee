"""Races that go on while parts of the site fail. docs/performance.md lists faults and checks."""
