// Quizzes, puzzles and lessons, as pupils do them. Run it with `pytest tests/web/test_state.py`.

import assert from "node:assert/strict";
import { describe, test } from "node:test";

import { formatAddress } from "../../generate/web/addresses.js";
import { lessonNotes } from "../../generate/web/player/lesson_screen.js";
import { Reader, legalMoves } from "./reader.js";

const give = (reader, place) => (reader.give(place), reader.wait(), reader.screen);

describe("a quiz or a puzzle", () => {
  test("a quiz judges every try, and scores the first", () => {
    const pupil = new Reader("quiz");
    const wrong = give(pupil, "2,2");
    assert.deepEqual(
      [wrong.message, wrong.live.showing.hidesRegion],
      ["Not there. Only a move in a bottom-right cell sends there.", true],
    );
    assert.match(give(pupil, "0,0").message, /^Right!/);
    assert.match(give(pupil.press("Next"), "2,1").message, /You got 1 of 2 right/);
    assert.match(pupil.open().screen.aside, /^Done ✓/);
  });

  test("a quiz is not done by skipping to its end", () => {
    const pupil = new Reader("quiz").press("Last");
    assert.equal(give(pupil, "2,1").message.slice(0, 6), "Right!");
    assert.doesNotMatch(pupil.screen.aside, /Done/);
    assert.match(pupil.press("First").press("Show the answer").screen.aside, /Done/);
  });

  test("a deep quiz says which step of the way is wrong", () => {
    const pupil = new Reader("deep quiz");
    assert.match(give(pupil, "0,0/0,2").message, /a top-left board sends into that group/);
    assert.match(give(pupil, "2,1/1,1").message, /a middle cell sends there/);
    assert.match(give(pupil, "2,1/0,2").message, /^Right!/);
  });

  test("a quiz is there again after a step back from a tried move, or on the next visit", () => {
    const pupil = new Reader("quiz").press("Show the answer").press("Try a move").play("0,0/2,2");
    assert(pupil.labels.includes("Back to the quiz"));
    const later = Object.assign(new Reader("quiz"), { stored: pupil.stored }).open();
    for (const each of [later, pupil.press("Step back")]) {
      assert.match(each.screen.message, /^Choose the board/);
      assert(!each.labels.includes("Step back"));
    }
  });

  test("a puzzle says how the reply spoils a wrong move, and lets the pupil try again", () => {
    const pupil = new Reader("win in 2");
    const asked = pupil.moves;
    assert(pupil.screen.live.question.hidesConsequences);
    assert.equal(give(pupil, "2,0").message, "No: O blocks the line, so X cannot win in time.");
    assert.equal(pupil.press("Try another move").moves, asked);
  });

  test("what is said of each wrong move in a puzzle is true", () => {
    const { state } = new Reader("win in 3");
    const said = new Set();
    for (const cell of legalMoves(state.node.position)) {
      const pupil = new Reader("win in 3");
      const { message, live } = give(pupil, formatAddress(cell));
      const { turn, region } = pupil.state.node.position;
      if (/wins a board/.test(message)) assert.equal(turn.settled[0].result, "O");
      if (/into the frame/.test(message)) assert(region.length && !live.showing.hidesRegion);
      said.add(message.split(/[:.]/)[0]);
    }
    assert(said.has("Good") && said.has("No"));
  });

  test("a puzzle stays solved", () => {
    const pupil = new Reader("win in 3");
    for (let count = 0; count < 3; count++) {
      assert(!pupil.state.exercise.isDone);
      give(pupil, formatAddress(pupil.state.exercise.judge.solution(pupil.state.node)));
    }
    assert.equal(pupil.screen.heading, "Solved");
    assert.equal(pupil.press("Start again").open().screen.aside, "Done ✓");
  });
});

describe("a lesson", () => {
  const said = ({ heading, message, question }) => [heading, message, question];

  test("asks its question, praises the line's move, replies, and ends with the last note", () => {
    const pupil = new Reader("lesson");
    assert.deepEqual([pupil.moves, pupil.screen.question], ["0,0 1,1", "Threaten a line."]);
    assert.deepEqual(said(pupil.give("1,0")), ["Right!", "", "Two in a row."]);
    assert.deepEqual(pupil.wait(), ["0,0 1,1 1,0 2,0"]);
    assert.deepEqual(said(pupil.screen), ["Right! Your move, X", "", "Two in a row. Now defend."]);
    assert.equal(pupil.screen.aside, "2 of 2");
    const { heading, question, live } = give(pupil, "0,2");
    assert.deepEqual([heading, question], ["Right! Done ✓", "Well held."]);
    // The game goes on in the file, but the lesson ends with its `moves`.
    assert.deepEqual([pupil.state.node.number, live.question.refusal], [5, "This lesson is done."]);
  });

  test("goes on along a side line that has `!`, but not one that has `!?`", () => {
    const pupil = new Reader("lesson");
    assert.equal(give(pupil, "2,2").heading, "Not that move. Try again.");
    assert.equal(give(pupil, "0,1").question, "Defend again.");
    assert.match(give(pupil, "2,0").heading, /Done/);
    assert.equal(pupil.open().moves, "0,0 1,1 0,1 0,2 2,0");
  });

  test("shows a wrong side line and its note, and then the position comes back", () => {
    const pupil = new Reader("lesson");
    pupil.give("2,1");
    assert.deepEqual(pupil.wait(), ["0,0 1,1 2,1 1,0", "0,0 1,1"]);
    assert.deepEqual(said(pupil.screen), [
      "Not that move. Try again.",
      "O gets there first.",
      "Threaten a line.",
    ]);
  });

  test("says what any other move gives away, or only that it is not the move", () => {
    const pupil = new Reader("lesson");
    assert.equal(give(pupil, "1,2").message, "");
    give(pupil, "1,0");
    assert.equal(pupil.give("2,2").message, "This lets O win the game at once.");
    assert.equal(pupil.wait()[0], "0,0 1,1 1,0 2,0 2,2 0,2");
  });

  test("says where a wrong move sends, and admits that another move wins too", () => {
    assert.equal(
      give(new Reader("sending lesson"), "1,1/0,2").message,
      "That sends O to the bottom-left board.",
    );
    assert.match(give(new Reader("two wins"), "2,0").message, /^That wins too/);
  });

  test("does not blame a move for what the right one gives away too", () => {
    assert.equal(give(new Reader("lost lesson"), "1,2").message, "");
  });

  test("offers the move after two wrong tries at one question", () => {
    const pupil = new Reader("lesson");
    const isOffered = ["1,2", "2,2", "1,0", "2,2"].map(
      (move) => (give(pupil, move), pupil.labels.includes("Show the move")),
    );
    assert.deepEqual(isOffered, [false, true, false, false]);
  });

  test("is done on the next visit, until it is started again or its author changes it", () => {
    const pupil = new Reader("lesson");
    for (const move of ["1,0", "0,2"]) give(pupil, move);
    const { stored } = pupil;
    assert.deepEqual(
      [pupil.open().screen.heading, pupil.screen.question],
      ["Done ✓", "Well held."],
    );
    assert.equal(pupil.press("Start again").open().screen.heading, "Your move, X");
    const changed = Object.assign(new Reader("longer lesson"), { stored }).open();
    assert.equal(changed.screen.heading, "Your move, X");
  });

  test("keeps room for each note that it may show, and for no other", () => {
    assert.deepEqual(lessonNotes(new Reader("lesson").state), {
      messages: ["O gets there first."],
      questions: [
        "Threaten a line.",
        "Defend again.",
        "Two in a row. Now defend.",
        "",
        "Well held.",
      ],
    });
  });
});
