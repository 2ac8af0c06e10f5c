// The script of a page: it starts each board with the data that Python put inside it.

import { BoardElement } from "../element.js";
import { GamePlayer } from "./player.js";
import { Puzzle } from "./puzzle.js";
import { trackSolved } from "./puzzle_set.js";
import { Quiz } from "./quiz.js";

class PageBoard extends BoardElement {
  connectedCallback() {
    const json = this.querySelector("template")?.content.textContent;
    if (this.activity || !json) return;
    /** @type {PageData} */
    const data = JSON.parse(json);
    const Watching = data.isQuiz ? Quiz : GamePlayer;
    const activity = data.puzzle ? new Puzzle(this, data, data.puzzle) : new Watching(this, data);
    this.activity = activity;
    activity.start();
  }
}

if (!customElements.get("tictactoe-board")) customElements.define("tictactoe-board", PageBoard);

const summary = document.querySelector(".ttt-solved:empty");
const first = document.querySelector(".ttt-puzzle > tictactoe-board");
if (summary && first instanceof PageBoard && first.activity instanceof Puzzle) {
  trackSolved(summary, [...document.querySelectorAll(".ttt-puzzle")], first.activity.words);
}
