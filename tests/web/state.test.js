// A page's state, as readers use it. Run it with `pytest tests/web/test_state.py`.

import assert from "node:assert/strict";
import { describe, test } from "node:test";

import { formatAddress } from "../../generate/web/addresses.js";
import { rowsOf } from "../../generate/web/player/game_list.js";
import * as to from "../../generate/web/player/state.js";
import { Thinker } from "../../generate/web/player/thinker.js";
import { STRENGTHS } from "../../generate/web/search/alpha_beta.js";
import { asWritten } from "../../generate/web/tree.js";
import { Reader, legalMoves, movesTo } from "./reader.js";

const X_WINS = "0,0 0,1 1,0 1,1 2,0";

describe("after every random step, the words, the link and the stored game agree", () => {
  const [SEEDS, STEPS] = [4, 250];
  const [MODULUS, MULTIPLIER] = [2 ** 31 - 1, 48_271];
  /** These buttons change no game. Most need a browser, and review.test.js has the review. */
  const IDLE = /^(Play|Hint|Copy as a game file|Review)$/;

  for (const name of ["plain", "for two", "against easy", "from a position", "reviewed"]) {
    test(name, () => {
      for (let seed = 1; seed <= SEEDS; seed++) walk(name, seed);
    });
  }

  function walk(name, seed) {
    const pick = (items) => items[(seed = (seed * MULTIPLIER) % MODULUS) % items.length];
    const [reader, links, taken] = [new Reader(name), [], [`seed ${seed}`]];
    const study = studyOf(reader.state);

    function move(player = reader) {
      const cell = pick(legalMoves(player.state.node.position));
      const mayMove = to.isReadersTurn(player.state) || to.isComputersTurn(player.state);
      if (cell && mayMove) player.play(formatAddress(cell));
      return "move";
    }
    function press() {
      const label = pick(reader.labels.filter((each) => !IDLE.test(each)));
      reader.press(label);
      return label;
    }
    function friendReplies() {
      const friend = new Reader(name, reader.copyLink());
      move(friend);
      reader.open(friend.copyLink());
      // The friend's move may happen to be one that the reader's own game went on with.
      if (reader.state.notice) reader.press("Open it anyway");
      assert.equal(reader.moves, friend.moves);
      return "friend replies";
    }
    function followOldLink() {
      const [before, link] = [reader.state.game, pick(links)];
      const linked = new Reader(name, link).state.game;
      reader.open(link);
      if (before && linked && link.includes("-then-") && isEarlierVersion(linked, before)) {
        assert.equal(movesTo(reader.state.game.end), movesTo(before.end));
      }
      return `follow ${link}`;
    }
    const reload = () => (reader.reload(), "reload");
    const tapRow = () => {
      const { key } = pick(rowsOf(reader.state));
      if (key.position) reader.apply((state) => to.choose(state, key));
      return "tap a row";
    };
    const steps = [move, move, move, move, press, press, press];
    steps.push(friendReplies, followOldLink, reload, tapRow);

    for (let count = 0; count < STEPS; count++) {
      links.push(reader.link);
      const before = reader.state.game;
      try {
        taken.push(pick(steps)());
        checkWords(reader);
        checkLink(reader, name);
        checkStoredGame(reader, name);
        checkList(reader.state);
        if (taken.at(-1) !== "Take back") checkNothingIsLost(before, reader.state);
        assert.deepEqual(studyOf(reader.state), study);
      } catch (error) {
        error.message += `\n${taken[0]}, after: ${taken.slice(-8).join("; ")}`;
        throw error;
      }
    }
  }

  const isComputer = (game) => Boolean(game.opponent) && game.opponent !== "friend";
  const isComputersOpening = (game) =>
    isComputer(game) && game.end.parent === game.start && game.start.position.player !== game.side;
  const studyOf = ({ main }) => asWritten(main[0]).map(([node]) => movesTo(node));
  const valueOf = (game) => game && { ...game, start: game.start.number, end: movesTo(game.end) };

  function isEarlierVersion(one, other) {
    const isAlike =
      isComputer(one) === isComputer(other) && one.start.number === other.start.number;
    return isAlike && movesTo(other.end).startsWith(movesTo(one.end));
  }

  function checkWords({ state, screen, labels }) {
    assert.doesNotMatch([screen.heading, screen.aside, screen.message, ...labels].join(), /undef/);
    const game = to.shownGame(state);
    if (!game || state.node !== game.end) return;
    const { result, player } = game.end.position;
    let heading = result ? `${result} wins` : `${player} to play`;
    if (result === "draw") heading = "Draw";
    else if (!result && player === game.side) heading = `Your move, ${player}`;
    else if (isComputer(game) && !result) heading = `${player} is thinking…`;
    else if (isComputer(game)) heading = result === game.side ? "You win!" : "The computer wins";
    assert.equal(screen.heading, heading);
    assert.equal(screen.aside.toLowerCase() === `computer: ${game.opponent}`, isComputer(game));
    if (/new game has begun/.test(screen.message)) {
      assert(game.end === game.start || isComputersOpening(game));
    }
    if (/open the link that comes back/.test(screen.message)) assert(game.isSent && !result);
  }

  function checkLink(reader, name) {
    const [game, elsewhere] = [to.shownGame(reader.state), new Reader(name, reader.link)];
    assert.equal(elsewhere.moves, reader.moves);
    if (!game) return;
    const opened = elsewhere.state.game;
    if (isComputer(game)) assert.deepEqual(valueOf(opened), valueOf(game));
    else assert.deepEqual([movesTo(opened.end), isComputer(opened)], [movesTo(game.end), false]);
  }

  function checkStoredGame(reader, name) {
    for (const link of [reader.link, ""]) {
      const again = Object.assign(new Reader(name), { stored: reader.stored }).open(link);
      for (const key of ["game", "earlier"]) {
        assert.deepEqual(valueOf(again.state[key]), valueOf(reader.state[key]));
      }
      if (!link) continue;
      assert.equal(again.screen.heading, reader.screen.heading);
      if (!reader.state.notice) assert.equal(again.screen.message, reader.screen.message);
    }
  }

  function checkList(state) {
    const listed = rowsOf(state).filter(({ key }) => key.isTried);
    const played = state.game?.end.path.filter((node) => node.isTried) ?? [];
    assert.deepEqual(
      listed.map(({ key }) => movesTo(key)),
      played.map(movesTo),
    );
  }

  function checkNothingIsLost(before, { game, earlier }) {
    if (!before?.end.isTried || isComputersOpening(before)) return;
    assert(
      [game, earlier].some((each) => each && movesTo(each.end).startsWith(movesTo(before.end))),
    );
  }
});

describe("against the computer", () => {
  test("a link has the side and the strength, and is refused if either is changed", () => {
    const reader = new Reader("against easy").press("Computer: Hard").press("Change sides");
    const link = reader.play("1,1/0,0").copyLink();
    const { heading, aside } = new Reader("against easy", link).screen;
    assert.deepEqual([heading, aside], ["Your move, O", "Computer: Hard"]);
    for (const damaged of [
      link.replace("-o-", "-x-"),
      link.replace("hard", "easy"),
      link.slice(0, -1),
    ]) {
      assert.match(new Reader("against easy", damaged).screen.message, /damaged/);
    }
  });

  test("in a hidden tab, whose timers are slow, the whole search takes one timer", (context) => {
    const timers = [];
    globalThis.document = { hidden: true };
    context.mock.method(globalThis, "setTimeout", (run) => timers.push(run));
    const { position } = new Reader("for two").state.node;
    let found;
    new Thinker().findMove(position, STRENGTHS.hard, 0, (cell) => (found = cell));
    timers[0]();
    assert(position.isLegal(found));
  });

  test("a finished game keeps its strength", () => {
    const reader = new Reader("plain").press("Computer: Easy").play(X_WINS).press("Computer: Hard");
    assert.deepEqual([reader.moves, reader.screen.aside], ["", "Computer: Hard"]);
    const { heading, aside } = reader.press("Bring back the last game").screen;
    assert.deepEqual([heading, aside], ["You win!", "Computer: Easy"]);
  });

  test("a new game in which only the computer has moved does not push out the kept one", () => {
    const reader = new Reader("plain").press("Computer: Easy").press("Change sides");
    reader.play("0,0 0,1 1,0").press("Start again").play("1,1");
    assert.match(reader.screen.message, /new game has begun/);
    reader.press("Start again").play("2,2").reload();
    assert.equal(reader.press("Bring back the last game").moves, "0,0 0,1 1,0");
  });

  test("starting again clears the board, whoever has played since", () => {
    const reader = new Reader("plain").press("Computer: Easy").play("0,0 1,1");
    reader.press("Play without the computer").press("Play the computer").play("2,2");
    assert.equal(reader.press("Start again").moves, "");
  });

  test("a reader who has tried a move keeps that side", () => {
    const reader = new Reader("reviewed", "#move-1").press("Try a move").play("2,2");
    assert.equal(reader.screen.aside, "Your own line");
    assert.equal(reader.press("Computer: Easy").screen.heading, "X is thinking…");
  });

  test("moves that were taken back can be put back", () => {
    const reader = new Reader("plain").press("Computer: Easy").play("0,0 0,1 1,0 1,1");
    assert.equal(reader.press("Take back").press("Take back").moves, "");
    assert.equal(reader.press("Put the moves back").moves, "0,0 0,1 1,0 1,1");
  });

  test("an earlier move is headed in its own player's colour, and a row leaves the computer in", () => {
    const reader = new Reader("plain").press("Computer: Easy").play("0,0 0,1");
    reader.apply((state) => to.choose(state, state.node.parent));
    const { heading, color, aside } = reader.screen;
    assert.deepEqual([heading, color, aside], ["Move 1, by X", "X", "Computer: Easy"]);
  });
});

describe("by links", () => {
  function afterTwoMoves() {
    const anna = new Reader("plain").play("0,0");
    const first = anna.copyLink();
    const ben = new Reader("plain", first).play("0,1");
    const second = ben.copyLink();
    return { anna: anna.open(second), ben, first, second };
  }

  test("an old link is called old, and can still be opened", () => {
    const { anna, first, second } = afterTwoMoves();
    anna.play("1,0");
    for (const link of [first, second]) {
      assert.match(anna.open(link).screen.message, /That link is old/);
      assert.deepEqual([anna.moves, anna.screen.heading], ["0,0 0,1 1,0", "O to play"]);
    }
    assert.equal(anna.press("Open it anyway").moves, "0,0 0,1");
  });

  test("a friend's move cannot be taken back, but one's own can", () => {
    const { anna } = afterTwoMoves();
    assert(!anna.labels.includes("Take back"));
    assert.equal(anna.play("1,0").press("Take back").moves, "0,0 0,1");
  });

  test("someone who has taken back their first move can be sent the friend's", () => {
    const anna = new Reader("plain").play("0,0");
    anna.copyLink();
    anna.press("Take back").open(new Reader("plain").play("1,1").copyLink());
    assert.equal(anna.screen.heading, "Your move, O");
  });

  test("a reload remembers that the link was copied", () => {
    const { anna, ben } = afterTwoMoves();
    assert.equal(ben.reload().screen.message, "Send it to X, and open the link that comes back.");
    assert.equal(anna.play("1,0").reload().screen.message, "Now copy the link, and send it to O.");
  });

  test("the computer never moves for the friend", () => {
    const { anna, ben } = afterTwoMoves();
    const third = anna.play("1,0").copyLink();
    ben.press("Computer: Easy").play("2,2").open(third);
    assert.deepEqual([ben.screen.heading, ben.state.game.opponent], ["Your move, O", "friend"]);
  });

  test("no link comes back after the last move", () => {
    const { anna, ben } = afterTwoMoves();
    ben.open(anna.play("1,0").copyLink());
    const last = anna.open(ben.play("1,1").copyLink()).play("2,0").copyLink();
    assert.equal(anna.screen.message, "Send it to O, to show how the game ended.");
    assert.equal(ben.open(last).screen.message, "X has three in a line, and wins the game.");
  });
});

describe("in a reviewed game", () => {
  test("the reason stands with the mistake, and not with the better move", () => {
    const reader = new Reader("reviewed", "#move-2");
    assert.equal(reader.screen.message, "This lets X force a win.");
    const { heading, message, note } = reader.press("Better move").screen;
    assert.equal(heading, "Better move");
    assert.doesNotMatch(`${message} ${note}`, /force a win/);
  });

  test("from the end of the game, the worst moment comes first", () => {
    const reader = new Reader("two mistakes", "#move-4");
    assert.equal(reader.press("Worst moment").link, "#move-3");
    assert.equal(reader.press("Next mistake").link, "#move-2");
  });

  test("the only mistake does not offer a next one", () => {
    const reader = new Reader("one mistake", "#move-1").press("Next mistake");
    assert.deepEqual([reader.link, reader.labels.includes("Next mistake")], ["#move-2", false]);
  });

  test("a side line says that it is one, and leads back to the game", () => {
    const reader = new Reader("reviewed", "#move-2").press("Better move").press("Step forward");
    assert.deepEqual([reader.screen.heading, reader.screen.aside], ["Move 3, by X", "Side line"]);
    assert.equal(reader.press("Back to the game").link, "#move-1");
  });
});
