// The review of a game against the page. Run it with `pytest tests/web/test_state.py`.

import assert from "node:assert/strict";
import { describe, test } from "node:test";

import { formatAddress } from "../../generate/web/addresses.js";
import { withFindings } from "../../generate/web/player/review.js";
import { punishmentOf } from "../../generate/web/search/findings.js";
import * as to from "../../generate/web/player/state.js";
import { Reader, legalMoves, movesTo } from "./reader.js";

// X misses a win at move 5, and then fails to block at move 7.
const LOST = "0,0 1,1 1,0 0,2 2,2 2,1 1,2 0,1";

function reviewing(moves, name = "plain") {
  const reader = new Reader(name).press("Computer: Easy").play(moves).press("Review");
  reader.wait();
  return reader;
}

const give = (reader, place) => (reader.give(place), reader.wait(), reader.screen);

describe("a review", () => {
  test("is offered in the row once the game is over, and under More until then", () => {
    const reader = new Reader("plain").press("Computer: Easy");
    const isInRow = () => reader.screen.row.some(({ label }) => label === "Review");
    assert(!reader.labels.includes("Review"));
    assert(reader.play("0,0 1,1").labels.includes("Review") && !isInRow());
    assert(reader.play("1,0 0,2 2,2 2,1 1,2 0,1") && isInRow());
    assert(!new Reader("plain").play(LOST).labels.includes("Review"));
  });

  test("opens before the worst mistake, and does not give the answer away", () => {
    const { screen, moves } = reviewing("0,0 1,1 1,0 0,2 2,2 2,0");
    assert.equal(moves, "0,0 1,1 1,0 0,2");
    assert.equal(
      screen.message,
      "You played the dashed move, and your chances fell from 100% to 0%.",
    );
    assert(screen.live.question.hidesConsequences);
    assert.deepEqual(screen.graph.scores.slice(4), [1, 0, 0]);
    assert.deepEqual(screen.graph.dots, [{ number: 5, player: "X" }]);
  });

  test("accepts each move that is as good as the best, and no other", () => {
    // After a corner and the middle, only an edge holds against the opposite corner.
    const reader = new Reader("plain").press("Computer: Easy").press("Change sides");
    reader.play("0,0 1,1 2,2 2,0 0,2 0,1 1,2").press("Review").wait();
    const accepted = legalMoves(reader.state.node.position)
      .map(formatAddress)
      .filter((move) => {
        const isRight = /^Yes/.test(give(reader, move).heading);
        if (isRight) reader.press("Try again");
        return isRight;
      });
    assert.deepEqual(accepted, ["1,0", "0,1", "2,1", "1,2"]);
  });

  test("says why a wrong try fails, shows it, and brings the position back", () => {
    const reader = reviewing("0,0 1,1 1,0 0,2 2,2 2,0");
    reader.give("1,2");
    assert.deepEqual(reader.wait().slice(-2), ["0,0 1,1 1,0 0,2 1,2", "0,0 1,1 1,0 0,2"]);
    assert.match(reader.screen.message, /^X could have won the game at once. It leaves X 0%/);
  });

  test("shows the answer, and what the played move gave away", () => {
    const reader = reviewing("0,0 1,1 2,2 1,0 0,2 1,2");
    assert.equal(reader.press("Show the answer").moves, "0,0 1,1 2,2 1,0 1,2");
    reader.press("Why was it bad?").wait();
    assert.equal(reader.moves, "0,0 1,1 2,2 1,0 0,2 1,2");
    assert.match(reader.screen.message, /^This lets O win the game at once/);
  });

  test("names a proved loss, even if the better move's line ends in one too", () => {
    const before = new Reader("plain").play("0,0 1,1 2,2 1,0").state.node;
    const lineOf = (...spots) =>
      spots.reduce((line, spot) => [...line, (line.at(-1) ?? before).try([spot])], []);
    const worse = { line: lineOf(6, 7), proof: "O" };
    const better = { line: lineOf(7, 6, 3, 2), proof: null };
    assert.equal(punishmentOf(worse, better).reason.kind, "loses-game");
  });

  test("shows a winner where the computer went wrong", () => {
    const { screen, moves } = reviewing("0,0 0,1 1,0 1,1 2,0");
    assert.equal(moves, "0,0");
    assert.match(screen.message, /^The computer's dashed move .* from 50% to 0%/);
  });

  test("shows a winner their own blunder too, after the computer's worst", () => {
    // X fails to block at move 5, and O then fails to win.
    const { state, screen } = reviewing("0,0 1,1 2,2 1,0 0,2 2,0 0,1");
    assert.equal(state.node.position.player, "O");
    assert.deepEqual(screen.graph.dots, [
      { number: 6, player: "O" },
      { number: 5, player: "X" },
    ]);
  });

  test("invents nothing in a faultless game", () => {
    const { screen } = reviewing("1,1 0,0 2,0 0,2 0,1 2,1 1,0 1,2 2,2");
    assert.deepEqual([screen.heading, screen.graph.dots], ["No move stands out", []]);
  });

  test("tells a lasting fall, and what was won in it, without blaming a move", () => {
    const reader = new Reader("against easy")
      .play("1,1/1,1 1,1/0,0 0,0/1,1 1,1/1,0 1,0/1,1 1,1/2,0")
      .press("Review");
    const { nodes } = reader.state.review;
    const scores = nodes.map(({ number }) => (number < 3 ? 0.55 : 0.3));
    reader.apply((state) => withFindings(state, { scores, moments: [], fall: nodes.slice(1, 7) }));
    const { heading, aside, message } = reader.screen;
    assert.deepEqual([heading, aside], ["No move stands out", "Moves 2 to 6"]);
    assert.equal(message, "X's chances go from 55% to 30%. O wins the middle board.");
  });

  test("names the line in which the opponent has come to lead", () => {
    const moves = "0,1/0,0 0,0/2,1 2,1/1,1 1,1/1,0 1,0/2,2 2,2/1,1";
    const reader = new Reader("against easy").play(moves).press("Review");
    const { nodes } = reader.state.review;
    const scores = nodes.map(() => 0.5);
    reader.apply((state) => withFindings(state, { scores, moments: [], fall: nodes }));
    assert.match(reader.screen.message, /whole line of boards: top-left, middle, bottom-right/);
  });

  test("keeps the reviewed game through branches of branches, and a reload", () => {
    const reader = reviewing(LOST).press("Play on from here").play("2,1 2,2 1,2 0,1");
    reader.press("Review").wait();
    reader.press("Play on from here").reload().press("Back to the review").wait();
    assert.equal(reader.press("Back to your game").moves, LOST);
  });

  test("puts the reviewed game aside for a rematch, which gets a review of its own", () => {
    const reader = reviewing(LOST).press("Show the answer").press("Play on from here");
    assert.deepEqual([reader.moves, reader.screen.heading], ["0,0 1,1 1,0 0,2 2,0", "You win!"]);
    reader.press("Rematch").play("2,2 1,1");
    assert(!reader.labels.includes("Back to the review"));
    assert.equal(reader.press("Bring back the last game").moves, LOST);
  });

  test("loses no game, and says nothing undefined, whatever is pressed", () => {
    const [MODULUS, MULTIPLIER] = [2 ** 31 - 1, 48_271];
    let seed = 1;
    const pick = (items) => items[(seed = (seed * MULTIPLIER) % MODULUS) % items.length];
    const reader = reviewing(LOST);
    const press = () =>
      reader.press(pick(reader.labels.filter((each) => !/Hint|Copy|Take/.test(each))));
    const move = () => {
      const cell = pick(legalMoves(reader.state.node.position));
      if (!cell || reader.screen.live.question.refusal) return;
      reader[reader.state.exercise ? "give" : "play"](formatAddress(cell));
    };
    const step = () => reader.apply((state) => to.step(state, pick([-1, 1, -Infinity])));
    const review = () => reader.labels.includes("Review") && reader.press("Review");
    const steps = [press, press, press, move, move, step, review, () => reader.wait()];
    for (let count = 0; count < 400; count++) {
      const { game, view } = reader.state;
      pick(count % 20 ? steps : [() => reader.reload()])();
      const { state, screen } = reader;
      assert.doesNotMatch([screen.heading, screen.aside, screen.message].join(), /undef|NaN/);
      assert(state.view === "review" || !state.exercise);
      if (view === "review") {
        assert(
          [state.game, state.reviewed, state.earlier].some(
            (each) => each && movesTo(each.end) === movesTo(game.end),
          ),
        );
      }
    }
  });
});
