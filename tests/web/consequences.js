// Prints what each move on standard input would win and give away, and the preview's sentence.

import { readFileSync } from "node:fs";

import { fromDigits, toDigits } from "../../generate/web/addresses.js";
import { consequencesOf } from "../../generate/web/consequences.js";
import { Position } from "../../generate/web/rules.js";
import { Words } from "../../generate/web/words.js";

const { look, cases } = JSON.parse(readFileSync(0, "utf8"));
const answers = cases.map(({ start, move }) => {
  const consequences = consequencesOf(Position.from(start), fromDigits(move));
  const { after, wins, gives } = consequences;
  const places = [wins, gives?.board, gives?.cell, after.escalated && after.region];
  const sentence = new Words(look, start.depth).preview(consequences);
  return [places.map((place) => (place ? toDigits(place) : null)), sentence];
});
process.stdout.write(JSON.stringify(answers));
