"""The browser's copy of the rules, held against the engine."""

import random

from games import engine
from games.engine import IllegalMoveError, Move, Play, Reason, parse_command
from games.records.payloads import position_json
from tests.support.lines import WINNING_LINES
from tests.support.table import Table

PILES = "12345678abcdh"

IN_THE_BROWSER = """async (games) => {
  const { apply, begin, lineOf, parseMove, spell } = await import("/static/game/rules/play.js");
  const { Refusal, withLongestRun } = await import("/static/game/rules/rules.js");
  const { canMove } = await import("/static/game/rules/choices.js");
  return games.map(({ start, autoplay, commands }) => {
    let play = begin(start, autoplay);
    const answers = commands.map((command) => {
      const move = parseMove(command);
      const typed = move instanceof Refusal ? command : spell(withLongestRun(play.position, move));
      const next = apply(play, command);
      if (next instanceof Refusal) return [typed, next.code, next.message].join("|");
      play = next;
      const { columns, cells, foundations: { C, D, H, S } } = play.position;
      const piles = [...columns.map((cards) => cards.join("")), ...cells, C, D, H, S];
      return [typed, ...piles, play.moves, Number(canMove(play.position))].join("|");
    });
    return [...answers, lineOf(play).map(({ move }) => move).join(" ")];
  });
}"""


def random_command(chance, position):
    roll = chance.random()
    if roll < 0.2:
        return chance.choices(["undo", "redo", "restart"], [20, 12, 0.3])[0]
    if roll < 0.55 and (legal := list(engine.legal_moves(position))):
        return str(chance.choice(legal))
    count = f"v{chance.choice([1, 2, 2, 3, 4, 5, 12]):x}" if chance.random() < 0.3 else ""
    return chance.choice(PILES) + chance.choice(PILES) + count


def answer(play, text):
    """The next state, and what the browser must say of the command."""
    typed = command = parse_command(text)
    if isinstance(command, Move):
        typed = engine.with_longest_run(play.position, command)
    try:
        play = play.apply(command)
    except IllegalMoveError as refusal:
        return play, f"{typed}|{refusal.code}|{refusal}"
    position = play.position
    columns = ("".join(map(str, column)) for column in position.columns)
    cells = ("" if card is None else card for card in position.cells)
    can_move = int(any(engine.legal_moves(position)))
    fields = (typed, *columns, *cells, *position.foundations, play.moves, can_move)
    return play, "|".join(map(str, fields))


def random_game(seed):
    """Half of the games begin along a winning line, to reach empty columns, long runs and wins."""
    chance = random.Random(seed)
    if seed % 2:
        number, line = chance.choice(list(WINNING_LINES.items()))
        commands = line[: chance.randint(20, len(line) + 5)]
        play = Play.begin(engine.deal(number))
    else:
        start = engine.deal(chance.choice(engine.ALL_DEALS), chance.choice([0, 1, 2, 3, 4, 4]))
        commands, play = [], Play.begin(start, autoplay=chance.random() < 0.5)
    answers = []
    for index in range(len(commands) + 200):
        if index == len(commands):
            commands.append(random_command(chance, play.position))
        play, said = answer(play, commands[index])
        answers.append(said)
    game = {"start": position_json(play.start), "autoplay": play.autoplay, "commands": commands}
    return game, [*answers, " ".join(map(str, play.line()))]


def test_random_commands_have_the_same_outcome_in_both(page):
    games, expected = zip(*map(random_game, range(60)), strict=True)
    page.goto("/how-to-play/")

    for game, theirs, ours in zip(
        games, page.evaluate(IN_THE_BROWSER, games), expected, strict=True
    ):
        assert theirs == ours, game

    assert sum(len(game["commands"]) for game in games) >= 12_000
    met = {field for answers in expected for said in answers for field in said.split("|")[1:2]}
    assert met >= set(Reason)


def test_deals_past_two_to_the_31_and_32_show_the_engines_cards(page):
    for number in (2**31 + 1, 2**33 - 1):
        table = Table(page, f"/play/{number}/")
        assert table.game.as_play().position == engine.deal(number)
        assert table.part("deal").inner_text() == f"#{number}"
        table.assert_matches_server()
