// What a page shows in each state: its words and its buttons. Nothing here changes anything.

import { STRENGTHS } from "../search/alpha_beta.js";
import { scoreFor } from "../search/chances.js";
import { awaitsOpponent, beforeLastTurn, strengthOf } from "./game.js";
import { lessonScreen } from "./lesson_screen.js";
import { isMistake, noteOf } from "./mistakes.js";
import { puzzleScreen } from "./puzzle_screen.js";
import { quizScreen } from "./quiz_screen.js";
import { backToReview, canReview, startReview } from "./review.js";
import { reviewScreen } from "./review_screen.js";
import { action, change, countOf, ends, showingOf } from "./screen_parts.js";
import * as to from "./state.js";

/** @import { MoveNode } from "../tree.js" */
/** @import { Words } from "../words.js" */
/** @import { Game } from "./game.js" */
/** @import { Action, Page, Screen } from "./screen_parts.js" */
/** @import { State } from "./state.js" */

/** The strength with which the computer sits down, unless the reader picks one. */
const FIRST_STRENGTH = "easy";

/**
 * @param {State} state
 * @param {Page} page
 * @returns {Screen}
 */
export function screenOf(state, page) {
  const { data, view, exercise, review } = state;
  const game = to.shownGame(state);
  let screen;
  if (game) screen = gameScreen(state, page, game);
  else if (view === "review" && review) screen = reviewScreen(state, page, review);
  else if (view === "line") screen = lineScreen(state, page);
  else if (!exercise) screen = figureScreen(state, page);
  else if (data.puzzle) screen = puzzleScreen(state, page, exercise, data.puzzle);
  else if (data.lesson) screen = lessonScreen(state, page, exercise);
  else screen = quizScreen(state, page, exercise);
  const graph = data.hasGraph && !exercise ? authorsGraph(state, page) : undefined;
  return withNotice({ graph, ...screen }, state, page);
}

/**
 * The values that the author's game has. A side line's value is a dot off the line.
 * @param {State} state
 * @param {Page} page
 * @returns {Screen["graph"]}
 */
function authorsGraph({ data, main, values, node }, page) {
  return {
    ...values,
    number: node.number,
    offLine: main[node.number] === node ? undefined : node.note.score,
    choose: (number) => page.apply((now) => to.choose(now, main[number] ?? main[data.shown])),
  };
}

/**
 * The figure, at one of its stops.
 * @param {State} state
 * @param {Page} page
 * @returns {Screen}
 */
function figureScreen(state, page) {
  const { data, node, stop, stops } = state;
  const [number, , , heading = node.note.fall ?? page.fullWords.move(node)] = data.stops[stop];
  const count = data.stops[data.stops.length - 1][0];
  const { better } = node;
  const tryAMove = action(page, "player-try", () => page.tryAMove());
  const compare = better && change(page, "player-better", (now) => to.visit(now, better));
  const words = {
    heading,
    aside: count ? page.words.say("player-count", { number, count }) : "",
    message: page.isPlaying ? "" : node.note.reason,
    note: node.note.text,
  };
  const rare = [...computerChoices(state, page), ...otherGames(state, page), sharing(page)];
  if (stops.length === 1) {
    return { ...words, row: compare ? [compare, tryAMove] : [tryAMove], menu: rare };
  }

  const [back, forward] = steps(state, page);
  const play = action(page, page.isPlaying ? "player-pause" : "player-play", () => page.toggle());
  const jumps = [ends(page)];
  if (page.stopEvents.some(Boolean)) {
    jumps.push([
      action(page, "player-earlier", () => page.jump(-1)),
      action(page, "player-later", () => page.jump(1)),
    ]);
  }
  const [toMistake] = nextMistake(state, page);
  if (!toMistake) {
    return { ...words, row: [back, play, forward, tryAMove], menu: [...jumps, ...rare] };
  }
  const row = [back, forward, toMistake, compare ?? tryAMove];
  return { ...words, row, menu: [compare ? [play, tryAMove] : [play], ...jumps, ...rare] };
}

/**
 * One of the author's lines, on the live board.
 * @param {State} state
 * @param {Page} page
 * @returns {Screen}
 */
function lineScreen(state, page) {
  const { main, node, end } = state;
  const { words } = page;
  const { position } = node;
  const played = main[node.number];
  const screen = {
    live: { showing: showingOf(state), question: { pick: page.pick } },
    note: noteOf(node),
    row: [...steps(state, page), wayBack(state, page)],
    menu: [...computerChoices(state, page), ...otherGames(state, page), sharing(page)],
  };
  if (played?.better === node) return { ...screen, ...comparison(state, page, played) };
  const message = words.standing(position);
  if (played !== node) {
    const aside = words.say("player-side-line");
    return { ...screen, heading: words.move(node), color: position.turn?.player, aside, message };
  }
  return { ...screen, ...turnHeading(node, words), aside: countOf(node, end, words), message };
}

/**
 * The words and buttons that set the better move beside the mistake that was `played`.
 * @param {State} state
 * @param {Page} page
 * @param {MoveNode} played
 */
function comparison(state, page, played) {
  const { words } = page;
  const mover = played.position.turn?.player ?? "X";
  const [score, was] = [played.note.betterScore, played.note.score].map((forX) =>
    forX === undefined ? "" : words.percent(scoreFor(mover, forX)),
  );
  const blanks = { player: words.name(mover), score, played: was };
  const [, forward] = steps(state, page);
  return {
    live: {
      showing: { ...showingOf(state), insteadOf: played },
      question: { pick: page.pick },
      opened: played.parent?.position.region ?? [],
    },
    heading: words.say("player-better"),
    aside: words.say("player-instead", { number: played.number }),
    color: mover,
    message: score && was ? words.say("player-compared", blanks) : "",
    row: [
      ...(forward.isDisabled ? [] : [forward]),
      ...nextMistake(state, page),
      change(page, "as-played", (now) => to.choose(now, played)),
    ],
  };
}

/**
 * The reader's own game: against the computer, against a friend, or with both sides theirs.
 * @param {State} state
 * @param {Page} page
 * @param {Game} game
 * @returns {Screen}
 */
function gameScreen(state, page, game) {
  const { data, node } = state;
  const { words } = page;
  const strength = strengthOf(game);
  const isLookingBack = node !== game.end;
  let aside = data.startsLive ? countOf(node, game.end, words) : words.say("player-own-line");
  if (strength) aside = strengthName(strength, words);
  return {
    live: {
      showing: showingOf(state),
      question: { refusal: whyNotNow(state, words), pick: page.pick },
    },
    ...(isLookingBack
      ? { heading: words.move(node), color: node.position.turn?.player }
      : gameHeading(game, words)),
    aside,
    message: isLookingBack ? words.say("player-looking-back") : gameMessage(state, page, game),
    note: noteOf(node),
    ...gameButtons(state, page, game),
  };
}

/**
 * Why the reader cannot move just now, other than by the rules. It is empty if they can.
 * @param {State} state
 * @param {Words} words
 */
function whyNotNow(state, words) {
  const { game, node } = state;
  if (!game || to.isReadersTurn(state) || node.position.result) return "";
  if (node !== game.end) return words.say("player-looking-back");
  if (game.opponent === "friend") return sendingMessage(game, words);
  return words.say("computer-thinking", { player: words.nameAndSign(node.position.player) });
}

/**
 * Whose turn it is, or who has won.
 * @param {MoveNode} node
 * @param {Words} words
 */
function turnHeading({ position: { result, player } }, words) {
  if (result === "draw") return { heading: words.say("draw"), color: result };
  const named = { player: words.nameAndSign(result ?? player) };
  return { heading: words.say(result ? "wins" : "to-play", named), color: result ?? player };
}

/**
 * @param {Game} game
 * @param {Words} words
 */
function gameHeading(game, words) {
  const { result, player } = game.end.position;
  const usual = turnHeading(game.end, words);
  const say = (/** @type {string} */ key) => ({
    ...usual,
    heading: words.say(key, { player: words.nameAndSign(player) }),
  });
  if (!result && player === game.side) return say("computer-your-move");
  if (!strengthOf(game) || result === "draw") return usual;
  if (!result) return say("computer-thinking");
  return say(result === game.side ? "computer-lost" : "computer-won");
}

/**
 * @param {State} state
 * @param {Page} page
 * @param {Game} game
 */
function gameMessage({ data }, { words, canShare }, game) {
  const { start, end, opponent } = game;
  const { position } = end;
  if (opponent === "friend" && awaitsOpponent(game)) return sendingMessage(game, words);
  if (!end.parent && !position.sentTo && data.startsLive && words.depth > 1) {
    return words.say(words.depth > 2 ? "live-deep-goal" : "live-goal");
  }
  const couldBeSent = data.startsLive && end.parent === start && !opponent && canShare;
  return couldBeSent ? words.say("player-friend") : words.standing(position);
}

/**
 * What to do with the link, once the reader has moved in a game with a friend.
 * @param {Game} game
 * @param {Words} words
 */
function sendingMessage({ end: { position }, isSent }, words) {
  const afterCopying = position.result ? "player-sent-last" : "player-sent";
  return words.say(isSent ? afterCopying : "player-send", { player: words.name(position.player) });
}

/**
 * @param {State} state
 * @param {Page} page
 * @param {Game} game
 */
function gameButtons(state, page, game) {
  const { data, node, undone } = state;
  const { start, end, opponent } = game;
  const isOver = Boolean(end.position.result);
  const takeBack = change(page, "player-take-back", to.takeBack, !beforeLastTurn(game));
  const restart = change(page, "player-restart", to.restart);
  const [back, forward] = steps(state, page);
  const [copyLink, copyGame] = [linkCopying(page), gameCopying(page)];
  const leave = data.startsLive ? [] : [wayBack(state, page)];
  const reviews = [
    ...(state.reviewed ? [change(page, "review-back", backToReview)] : []),
    ...(canReview(game) ? [change(page, "review-start", startReview)] : []),
  ];

  // Each kind of game has its own main buttons, and its own way to change who plays.
  let [main, players] = [[...copyLink, ...leave], /** @type {Action[]} */ ([])];
  if (strengthOf(game)) {
    const hint = action(page, "puzzle-hint", () => page.hint(), !to.isReadersTurn(state));
    main = isOver ? [...reviews.slice(0, 1), change(page, "computer-rematch", to.restart)] : [hint];
    if (state.reviewed && !isOver) main.push(reviews[0]);
    players = [
      change(page, "computer-swap", to.changeSides),
      change(page, "computer-stop", to.playBothSides),
    ];
  } else if (opponent) {
    main = isOver ? [...copyLink, restart] : copyLink;
    players = [change(page, "player-both-sides", to.playBothSides)];
  } else if (data.startsLive) {
    const computer = change(page, "computer-start", (now) => to.playComputer(now, FIRST_STRENGTH));
    main = [...copyLink, isOver ? restart : computer];
  }
  const latest = change(page, "player-latest", (now) => to.resume(now));
  const row = node === end ? [takeBack, ...main] : [back, forward, latest];
  const menu = [
    undone ? [change(page, "player-redo", to.redo)] : [],
    reviews,
    ...computerChoices(state, page),
    players,
    end === start ? [] : [restart],
    ...otherGames(state, page),
    [...(node.parent ? [back] : []), ...leave],
    [...copyLink, copyGame],
  ];
  return { row, menu };
}

/**
 * Put a state's notice, if it has one, in place of its screen's message, with any button it needs.
 * @param {Screen} screen
 * @param {State} state
 * @param {Page} page
 * @returns {Screen}
 */
function withNotice(screen, { notice }, page) {
  if (!notice) return screen;
  const { kind, number = "", refused } = notice;
  const message = page.words.say(`player-${kind}`, { number, menu: page.words.say("player-more") });
  let [offer] = kind === "not-kept" ? linkCopying(page) : [];
  if (refused) offer = change(page, "player-open-anyway", (now) => to.insteadOfGame(now, refused));
  const isOffered = !offer || screen.row.some(({ label }) => label === offer.label);
  return { ...screen, message, row: isOffered ? screen.row : [...screen.row, offer] };
}

/**
 * @param {StrengthName} strength
 * @param {Words} words
 */
function strengthName(strength, words) {
  return words.say("computer-name", { strength: words.say(`computer-${strength}`) });
}

/**
 * The button that leaves a line or a game for what the page is about.
 * @param {State} state
 * @param {Page} page
 */
function wayBack({ data, exercise }, page) {
  const toOwn = data.startsLive ? "player-own-game" : "player-return";
  return change(page, exercise ? "player-return-quiz" : toOwn, to.leave);
}

/**
 * A line of the menu with the computer's strengths, if it could play from here.
 * @param {State} state
 * @param {Page} page
 * @returns {Action[][]}
 */
function computerChoices(state, page) {
  const game = to.shownGame(state);
  if (state.exercise || (state.node.position.result && !game)) return [];
  const names = /** @type {StrengthName[]} */ (Object.keys(STRENGTHS));
  const choices = names.map((name) => ({
    label: strengthName(name, page.words),
    run: () => page.apply((now) => to.playComputer(now, name)),
    isChosen: game?.opponent === name,
  }));
  return [choices];
}

/**
 * Lines of the menu for the reader's games that are not shown.
 * @param {State} state
 * @param {Page} page
 */
function otherGames({ data, view, game, earlier }, page) {
  const isHidden = game?.end.isTried && view !== "game" && !data.startsLive;
  return [
    isHidden ? [change(page, "player-own-game", (now) => to.resume(now))] : [],
    earlier ? [change(page, "player-bring-back", to.bringBack)] : [],
  ];
}

/** @param {Page} page */
function sharing(page) {
  return [...linkCopying(page), gameCopying(page)];
}

/**
 * The button that copies the link, or none if the page has no address.
 * @param {Page} page
 */
function linkCopying(page) {
  return page.canShare ? [action(page, "player-copy-link", () => page.copyLink())] : [];
}

/** @param {Page} page */
function gameCopying(page) {
  return action(page, "player-copy-game", () => page.copyGame());
}

/**
 * The buttons for a step back and a step forward.
 * @param {State} state
 * @param {Page} page
 */
function steps({ view, node, end }, page) {
  const isLive = view !== "figure";
  return [
    change(page, "player-back", (now) => to.step(now, -1), isLive && !node.parent),
    change(page, "player-forward", (now) => to.step(now, 1), isLive && node === end),
  ];
}

/**
 * The button that goes to the next mistake or lasting fall, and from the last one round to the
 * first. From the end of the game it goes to the worst. The list is empty if the figure has none.
 * @param {State} state
 * @param {Page} page
 */
function nextMistake({ data, stops, node }, page) {
  const moments = data.isReplay ? stops.filter((each) => isMistake(each) || each.note.fall) : [];
  const next = moments.find((each) => each.number > node.number) ?? moments[0];
  if (!next) return [];
  const [worst] = [...moments].sort((one, other) => (other.note.cost ?? 0) - (one.note.cost ?? 0));
  if (node === stops.at(-1) && worst.note.cost && worst !== node) {
    return [change(page, "player-worst", (now) => to.choose(now, worst))];
  }
  return [change(page, "player-next-mistake", (now) => to.choose(now, next), next === node)];
}
