// What the review of a reader's game shows. Nothing here changes anything.

import { opponentOf } from "../rules.js";
import { scoreFor } from "../search/chances.js";
import { likeliestLine } from "../search/estimate.js";
import { sentences } from "../words.js";
import { retry } from "./exercise.js";
import { momentOf, openAt, playOn, showBetter, showPlayed, summarisedAt } from "./review.js";
import { change } from "./screen_parts.js";
import { goTo, resume, step } from "./state.js";

/** @import { Moment } from "../search/findings.js" */
/** @import { MoveNode } from "../tree.js" */
/** @import { Words } from "../words.js" */
/** @import { Exercise } from "./exercise.js" */
/** @import { Plot } from "./graph.js" */
/** @import { Review } from "./review.js" */
/** @import { Page, Screen } from "./screen_parts.js" */
/** @import { State } from "./state.js" */

/**
 * @param {State} state
 * @param {Page} page
 * @param {Review} review
 * @returns {Screen}
 */
export function reviewScreen(state, page, review) {
  const moment = momentOf(state);
  let screen;
  if (!review.findings) screen = progressScreen(state, page, review);
  else if (moment && state.exercise)
    screen = momentScreen(state, page, review, moment, state.exercise);
  else screen = browsingScreen(state, page, review);
  return { ...screen, isReview: true, graph: plotOf(state, page, review) };
}

/**
 * @param {State} state
 * @param {Page} page
 * @param {Review} review
 * @returns {Screen}
 */
function progressScreen(state, page, { progress }) {
  const { words } = page;
  const message = words.say("review-searching");
  return {
    live: boardOf(state, page, message),
    heading: words.say("review-start"),
    aside: words.percent(progress),
    message,
    row: [leaving(page)],
  };
}

/**
 * A moment asks for a better move than the one that was played.
 * @param {State} state
 * @param {Page} page
 * @param {Review} review
 * @param {Moment} moment
 * @param {Exercise} exercise
 * @returns {Screen}
 */
function momentScreen(state, page, review, moment, exercise) {
  const { words } = page;
  const { phase, latest } = exercise;
  const moments = review.findings?.moments ?? [];
  const [index, count] = [moments.indexOf(moment), moments.length];
  const played = moment.played.line[0];
  const isSolved = phase === "explaining" && Boolean(latest?.isRight);
  const [heading, message] = momentWords(state, moment, exercise, words);

  const showAnswer = change(page, "player-reveal", showBetter);
  const why = change(page, "review-why", showPlayed);
  const again = change(page, "review-again", retry);
  const goOn = change(page, "review-play-on", playOn);
  const leave = leaving(page);
  const next = change(page, "player-next-mistake", (now) => openAt(now, (index + 1) % count));
  const toFall = change(page, "review-stretch", (now) => openAt(now, "summary"));
  const falls = review.findings?.fall ? [toFall] : [];
  const onward = index + 1 < count ? next : (falls[0] ?? leave);
  let row = [why, showAnswer, onward];
  if (isSolved) row = [why, goOn, onward];
  else if (phase !== "asking") row = [again, showAnswer, onward];
  const menu = [[goOn], isSolved ? [again] : [], count > 1 ? [next] : [], falls, [leave]];
  return {
    live: {
      ...boardOf(
        state,
        page,
        phase === "asking" ? "" : message,
        phase === "asking" || isSolved ? played : undefined,
      ),
      // In a deep game, the close-up keeps the board of the move that is being talked about.
      opened: phase === "asking" ? played.cell : isSolved ? state.node.cell : undefined,
    },
    heading,
    color: moment.before.position.player,
    aside: count > 1 ? words.say("player-count", { number: index + 1, count }) : "",
    message,
    row,
    menu,
  };
}

/**
 * The heading and the message of a moment.
 * @param {State} state
 * @param {Moment} moment
 * @param {Exercise} exercise
 * @param {Words} words
 */
function momentWords({ game }, { before, played, better }, { phase, latest }, words) {
  const { player } = before.position;
  const number = before.number + 1;
  const drop = { before: words.percent(better.score), score: words.percent(played.score) };
  const question = words.say("review-find", { number });
  if (phase === "judging") return [question, words.say("review-weighing")];
  if (!latest) {
    return [
      question,
      words.say(player === game?.side ? "review-you-played" : "review-it-played", drop),
    ];
  }
  const named = { player: words.name(player), score: words.percent(latest.score ?? 0) };
  if (latest.isRight) {
    const heading = latest.place ? `${words.say("review-right")} ✓` : words.say("player-better");
    return [heading, words.say("player-compared", { ...named, played: drop.score })];
  }
  const why = latest.reason ? words.whyMistaken(latest.reason, player) : "";
  if (!latest.place) {
    const isFollowedUp = latest.reply && latest.reply !== latest.after;
    const chances = `${words.say("graph-change", { ...named, ...drop })}.`;
    return [
      words.say(isFollowedUp ? "review-best-play" : "review-as-played", { number }),
      sentences(why, chances),
    ];
  }
  const heading = words.say(latest.after === played.line[0] ? "review-same" : "review-wrong");
  return [heading, sentences(why, words.say("review-leaves", { ...named, best: drop.before }))];
}

/**
 * Any position of the game, with its chances. One of them has the summary.
 * @param {State} state
 * @param {Page} page
 * @param {Review} review
 * @returns {Screen}
 */
function browsingScreen(state, page, review) {
  const { node } = state;
  const { words } = page;
  const { nodes, findings, shown } = review;
  const count = findings?.moments.length ?? 0;
  const side = state.game?.side ?? "X";
  const chances = { player: words.name(side), score: chancesAt(node, side, review, words) };
  const isSummary = node === summarisedAt(review) && (findings?.fall || !count);
  const said = isSummary
    ? summaryOf(review, words)
    : {
        heading: words.move(node),
        color: node.position.turn?.player,
        message: words.say("graph-score", chances),
      };
  const toMoment = change(page, "review-return", (now) =>
    openAt(now, shown === "summary" ? 0 : shown),
  );
  const goOn = change(page, "review-play-on", playOn, Boolean(node.position.result));
  const leave = leaving(page);
  return {
    live: boardOf(state, page, said.message),
    ...said,
    row: [
      change(page, "player-back", (now) => step(now, -1), node === nodes[0]),
      change(page, "player-forward", (now) => step(now, 1), node === nodes.at(-1)),
      shown === "summary" ? leave : toMoment,
    ],
    menu: [[goOn], count ? [toMoment] : [], [leave]],
  };
}

/**
 * Tell the largest lasting fall, and blame nobody. Without one, say that no move stands out.
 * @param {Review} review
 * @param {Words} words
 */
function summaryOf(review, words) {
  const { players, findings } = review;
  const [player] = players;
  const name = words.name(player);
  if (!findings?.fall) {
    const message = words.say("review-no-mistake", { player: name });
    return { heading: words.say("review-nothing"), message };
  }
  const [top, ...moves] = findings.fall;
  const foot = summarisedAt(review);
  const stretch = words.say("review-moves", { first: top.number + 1, last: foot.number });
  const [before, score] = [top, foot].map((node) => chancesAt(node, player, review, words));
  return {
    heading: findings.moments.length ? stretch : words.say("review-nothing"),
    aside: findings.moments.length ? "" : stretch,
    message: sentences(
      `${words.say("graph-change", { player: name, before, score })}.`,
      gainsOf(opponentOf(player), moves, words),
    ),
  };
}

/**
 * Say what `player` has to show for some moves: a line in which they lead, or else what they won.
 * @param {Player} player
 * @param {MoveNode[]} moves
 * @param {Words} words
 */
function gainsOf(player, moves, words) {
  const { position } = moves[moves.length - 1];
  const line = position.depth > 1 && !position.result && likeliestLine(position, player);
  if (!line) return words.winnings(player, moves);
  const list = line.map((spot) => words.path([spot])).join(", ");
  return words.sayOf("review-line", [line[0]], { player: words.name(player), list });
}

/**
 * @param {MoveNode} node
 * @param {Player} player
 * @param {Review} review
 * @param {Words} words
 */
function chancesAt({ number }, player, { nodes, scores }, words) {
  return words.percent(scoreFor(player, scores[number - nodes[0].number]));
}

/**
 * The graph has a dot for each moment, and a tap on one opens it.
 * @param {State} state
 * @param {Page} page
 * @param {Review} review
 * @returns {Plot}
 */
function plotOf(state, page, { nodes, scores, findings }) {
  const dots = (findings?.moments ?? []).map(({ before }) => ({
    number: before.number + 1,
    player: before.position.player,
  }));
  const numbers = dots.map(({ number }) => number);
  const open = momentOf(state)?.before;
  return {
    first: nodes[0].number,
    length: nodes.length - 1,
    scores,
    dots,
    stretch: findings?.fall?.map(({ number }) => number),
    number: open ? open.number + 1 : state.node.number,
    choose: (number) =>
      page.apply((now) =>
        numbers.includes(number) ? openAt(now, numbers.indexOf(number)) : goTo(now, number),
      ),
  };
}

/**
 * The board of a review has none of the author's marks, and no warnings, which would give hints.
 * @param {State} state
 * @param {Page} page
 * @param {string} refusal
 * @param {MoveNode} [insteadOf]
 */
function boardOf({ node }, { pick }, refusal, insteadOf) {
  return {
    showing: { position: node.position, overlays: [], insteadOf },
    question: { refusal, pick, hidesConsequences: true },
  };
}

/** @param {Page} page */
function leaving(page) {
  return change(page, "player-own-game", (now) => resume(now));
}
