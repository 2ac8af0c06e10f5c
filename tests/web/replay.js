// Plays the games on standard input by the browser's rules, and prints what came of each move.

import { readFileSync } from "node:fs";

import { fromDigits, toDigits } from "../../generate/web/addresses.js";
import { Position } from "../../generate/web/rules.js";
import { Words } from "../../generate/web/words.js";

const games = JSON.parse(readFileSync(0, "utf8")).map(({ start, look, moves, probes }) => {
  const words = new Words(look, start.depth);
  let position = Position.from(start);
  return moves.map((move, index) => {
    const legal = probes[index].map((cell) => position.isLegal(fromDigits(cell)));
    position = position.after(fromDigits(move));
    const { region, escalated, result, turn } = position;
    const settled = turn.settled.map((each) => [toDigits(each.board), each.result]);
    const said = [words.place(turn.cell), words.reason(position)];
    said.push(turn.settled.map((each) => words.settled(each)));
    if (region) said.push(words.claim(position));
    return [legal, region && toDigits(region), escalated, result, settled, ...said];
  });
});
process.stdout.write(JSON.stringify(games));
