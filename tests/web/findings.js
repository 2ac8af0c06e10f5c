// Answers each line of standard input with a line about what a page's review finds in that game.
// A question has a game's `start` and `moves`, and the `player` whose mistakes are looked for.

import { createInterface } from "node:readline";

import { fromDigits } from "../../generate/web/addresses.js";
import { gameLink } from "../../generate/web/player/links.js";
import { Position } from "../../generate/web/rules.js";
import { costOf, findingsOf } from "../../generate/web/search/findings.js";
import { MoveNode } from "../../generate/web/tree.js";

for await (const question of createInterface({ input: process.stdin })) {
  const { start, moves, player } = JSON.parse(question);
  const root = new MoveNode(Position.from(start));
  const end = moves.reduce((node, move) => node.try(fromDigits(move)), root);
  const work = findingsOf([root, ...end.path], [player], () => {});
  let step = work.next();
  while (!step.done) step = work.next();
  const moments = step.value.moments.map((each) => ({
    number: each.before.number + 1,
    cost: costOf(each),
  }));
  const link = gameLink([root], { start: root, end, side: player, opponent: "medium" });
  console.log(JSON.stringify({ moments, link }));
}
