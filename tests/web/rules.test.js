// The browser's rules and tree on their own. `test_rules.py` also holds them to Python's.

import assert from "node:assert/strict";
import { test } from "node:test";

import { formatAddress, parseAddress } from "../../generate/web/addresses.js";
import { readLink, lineLink } from "../../generate/web/player/links.js";
import { Position } from "../../generate/web/rules.js";
import { MoveNode, asWritten } from "../../generate/web/tree.js";

const SENT_ANYWHERE = "0,0/2,2 2,2/0,0 0,0/1,1 1,1/0,0 0,0/0,0";

function start(depth, rules = "standard") {
  return new MoveNode(Position.from({ depth, rules, player: "X", sentTo: null, boards: {} }));
}

function after(node, moves) {
  return moves
    .split(" ")
    .reduce(
      (parent, move) => parent.child(parseAddress(move)) ?? parent.add(parseAddress(move)),
      node,
    );
}

test("a move sends along its path without the first step", () => {
  const { position } = after(start(3), "1,0/2,1/0,2");
  assert.equal(formatAddress(position.region), "2,1/0,2");
  assert.equal(position.isLegal(parseAddress("2,1/0,2/0,0")), true);
  assert.equal(position.isLegal(parseAddress("2,1/0,1/0,0")), false);
  assert.equal(position.isLegal(parseAddress("2,1/0,2")), false);
});

test("a won board escalates, unless the rules are open", () => {
  const closed = after(start(2), SENT_ANYWHERE).position;
  assert.deepEqual([closed.region, closed.escalated, closed.holder([0])], [[], true, "X"]);
  const open = after(start(2, "open"), SENT_ANYWHERE).position;
  assert.deepEqual([open.region, open.escalated, open.holder([0])], [[0], false, "X"]);
});

test("a move leaves the position before it as it was", () => {
  const first = after(start(2), "1,1/1,1");
  after(first, "1,1/0,0");
  assert.equal(first.position.holder([4, 0]), null);
});

test("a finished game has no region and no legal move", () => {
  const { position } = after(start(1), "0,0 0,1 1,0 1,1 2,0");
  assert.deepEqual([position.result, position.region, position.isLegal([8])], ["X", null, false]);
});

test("only whole spots make an address", () => {
  for (const text of ["", "3,0", "1,1/", "1", "1,1/<b>"]) assert.equal(parseAddress(text), null);
});

test("a side line is listed after the move that it replaces", () => {
  const root = start(1);
  after(root, "0,0 1,0 2,0");
  after(root, "0,0 1,1 2,2");
  const listed = asWritten(root).map(([node, level]) => `${formatAddress(node.cell)}:${level}`);
  assert.deepEqual(listed, [":0", "0,0:0", "1,0:0", "1,1:1", "2,2:1", "2,0:0"]);
});

test("a link gives its line back, and no shorter or changed link is taken", () => {
  const sender = start(2);
  const end = after(sender, `${SENT_ANYWHERE} 2,1/1,2`);
  const link = lineLink([sender], end, end);
  const cells = (node) => node.path.map((each) => each.cell);
  assert.deepEqual(cells(readLink([start(2)], link).end), cells(end));
  for (let index = 1; index < link.length; index++) {
    const other = link[index] === "1" ? "2" : "1";
    const [before, rest] = [link.slice(0, index), link.slice(index + 1)];
    for (const damaged of [before, before + rest, before + other + rest]) {
      assert.equal(readLink([start(2)], damaged), null, damaged);
    }
  }
  assert.equal(readLink([start(2, "open")], link), null);
});
