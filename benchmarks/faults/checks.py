"""What must be true afterwards: the database against what the clients were told, and the rules."""

from collections.abc import Iterator, Sequence

from benchmarks.rig.players import Json
from benchmarks.rig.racers import Racer
from games import engine


def problems(racers: Sequence[Racer], races: dict[str, Json]) -> Iterator[str]:
    """Each racer has raced once."""
    for racer in racers:
        race = races[racer.code]
        seat = race["seats"][racer.player.name]
        found = (*_of_the_moves(racer, seat), *_of_the_game(seat), *_of_the_race(racer, race, seat))
        yield from (f"{racer.player.name} in race {racer.code}: {problem}" for problem in found)


def _of_the_moves(racer: Racer, seat: Json) -> Iterator[str]:
    logged = [command for command, _ in seat["log"]]
    if logged != racer.script[: racer.acknowledged]:
        yield f"the log's {len(logged)} commands are not the {racer.acknowledged} acknowledged"


def _of_the_game(seat: Json) -> Iterator[str]:
    try:
        plays = _replay(seat)
    except engine.IllegalMoveError as error:
        yield f"the log does not replay: {error}"
        return
    position = plays[-1].position
    replayed = {
        "version": len(seat["log"]),
        "position": position.encode(),
        "moves": plays[-1].moves,
        "home": position.cards_home,
        "status": "won" if position.is_won else "abandoned",
        "time_ms": seat["log"][-1][1] if position.is_won else None,
        "on_the_boards": position.is_won,
    }
    for name, value in replayed.items():
        if seat[name] != value:
            yield f"{name} is stored as {seat[name]}, but replays to {value}"


def _of_the_race(racer: Racer, race: Json, seat: Json) -> Iterator[str]:
    if race["phase"] != "finished":
        yield f"the race is {race['phase']}"
        return
    places = {name: other["place"] for name, other in race["seats"].items()}
    earned = 1 + sum(_merit(other) < _merit(seat) for other in race["seats"].values())
    if seat["place"] != earned:
        yield f"placed {seat['place']}, but earned {earned}"
    if any(shown != places for shown in racer.results_shown) or not racer.results_shown:
        yield f"was shown the results {racer.results_shown}, but they are {places}"
    if not race["rated"] or seat["rated_races"] != 1:
        yield f"the race was rated {seat['rated_races']} times"


def _merit(seat: Json) -> tuple[int, ...]:
    """The published rule for places, worked out apart from the server's. Lower is better."""
    if seat["forfeited"]:
        return (2, -seat["ended_at_us"])
    if seat["time_ms"] is not None:
        return (0, seat["time_ms"])
    homes = [play.position.cards_home for play in _replay(seat)]
    times = [0, *(at_ms for _, at_ms in seat["log"])]
    return (1, -homes[-1], times[homes.index(homes[-1])])


def _replay(seat: Json) -> list[engine.Play]:
    plays = [engine.Play.begin(engine.Position.decode(seat["start"]))]
    for command, _ in seat["log"]:
        plays.append(plays[-1].apply(engine.parse_command(command)))
    return plays
