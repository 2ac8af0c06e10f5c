// Prints the browser's answers to the cases on standard input, for the parts of its review.

import { readFileSync } from "node:fs";

import { fromDigits, toDigits } from "../../generate/web/addresses.js";
import { reasonFor } from "../../generate/web/reasons.js";
import { Position } from "../../generate/web/rules.js";
import { expectedScore } from "../../generate/web/search/chances.js";
import { lastingFalls } from "../../generate/web/search/falls.js";
import { Words } from "../../generate/web/words.js";

const { part, look, cases } = JSON.parse(readFileSync(0, "utf8"));

function lineOf(start, [moves, proof]) {
  let position = start;
  return { proof, positions: moves.map((move) => (position = position.after(fromDigits(move)))) };
}

const parts = {
  score: ({ start, lead }) => expectedScore(Position.from(start), lead),
  falls: lastingFalls,
  reason({ start, played, better }) {
    const position = Position.from(start);
    const reason = reasonFor(lineOf(position, played), lineOf(position, better));
    const sentence = reason && new Words(look, start.depth).whyMistaken(reason, position.player);
    return reason && [reason.kind, toDigits(reason.board), reason.moves, sentence];
  },
};
process.stdout.write(JSON.stringify(cases.map(parts[part])));
