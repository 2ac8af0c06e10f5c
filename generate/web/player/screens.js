// What a player shows in each state: its words and its buttons. Nothing here changes anything.

import { STRENGTHS } from "../search/alpha_beta.js";
import { noteOf } from "./review.js";

/** @import { MoveNode } from "../tree.js" */
/** @import { Action } from "./buttons.js" */
/** @import { Screen } from "./layout.js" */
/** @import { GamePlayer } from "./player.js" */

/** The strength with which the computer sits down, unless the reader picks one. */
const FIRST_STRENGTH = "easy";

/**
 * The figure, at one of its stops.
 * @param {GamePlayer} player
 * @returns {Screen}
 */
export function figureScreen(player) {
  const { reading, words, data, film } = player;
  const { node, index } = reading;
  const [number, , , heading = player.layout.fullWords.move(node)] = data.stops[index];
  const count = data.stops[data.stops.length - 1][0];
  const { better } = node;
  const tryAMove = action(player, "player-try", () => player.tryAMove());
  const compare = better ? [action(player, "player-better", () => player.visit(better))] : [];
  const shown = {
    heading,
    aside: count ? words.say("player-count", { number, count }) : "",
    note: noteOf(node),
  };
  const rare = [...computerChoices(player), ...sharing(player)];
  if (data.stops.length === 1) return { ...shown, row: [...compare, tryAMove], menu: rare };

  const [back, forward] = steps(player);
  const play = action(player, film.isPlaying ? "player-pause" : "player-play", () =>
    player.toggle(),
  );
  const jumps = [
    [
      action(player, "player-first", () => player.step(-Infinity)),
      action(player, "player-last", () => player.step(Infinity)),
    ],
  ];
  if (player.stopEvents.some(Boolean)) {
    jumps.push([
      action(player, "player-earlier", () => player.jump(-1)),
      action(player, "player-later", () => player.jump(1)),
    ]);
  }
  if (!player.mistakes.length) {
    return { ...shown, row: [back, play, forward, tryAMove], menu: [...jumps, ...rare] };
  }
  const row = [back, forward, nextMistake(player), compare[0] ?? tryAMove];
  return { ...shown, row, menu: [better ? [play, tryAMove] : [play], ...jumps, ...rare] };
}

/**
 * The live board: a game against the computer, a free game, or a line that leaves the author's.
 * @param {GamePlayer} player
 * @returns {Screen}
 */
export function liveScreen(player) {
  const { reading, words, data } = player;
  const { node, end, match } = reading;
  const played = reading.game[node.number];
  const isCompared = !match && played?.better === node;
  const strength = match && words.say(`computer-${match.strength}`);
  const count = end.number
    ? words.say("player-count", { number: node.number, count: end.number })
    : "";
  const screen = {
    live: {
      showing: { ...player.showing, insteadOf: isCompared ? played.cell : undefined },
      question: {
        refusal:
          player.whyNotNow ||
          (reading.awaitsAFriend && !node.position.result ? messageOf(player) : ""),
        pick: (/** @type {Address} */ cell) => player.play(cell),
      },
    },
    heading: headingOf(player),
    color: node.position.result ?? node.position.player,
    aside: strength ? words.say("computer-name", { strength }) : count,
    message: messageOf(player),
    note: noteOf(node),
    ...(match || data.startsLive ? ownGameButtons(player) : lineButtons(player)),
  };
  return isCompared ? { ...screen, ...comparison(player, played) } : screen;
}

/**
 * The words and buttons that set the better move beside the mistake that was `played`.
 * @param {GamePlayer} player
 * @param {MoveNode} played
 */
function comparison(player, played) {
  const { words, reading } = player;
  const mover = played.position.turn?.player ?? "X";
  const [score, was] = [played.note.betterScore, played.note.score].map((forX) =>
    forX === undefined ? "" : words.percent(mover === "X" ? forX : 1 - forX),
  );
  const blanks = { player: words.name(mover), score, played: was };
  const [, forward] = steps(player);
  return {
    heading: words.say("player-better"),
    aside: words.say("player-instead", { number: played.number }),
    color: mover,
    note: [played.note.reason, reading.node.note.text].filter(Boolean).join(" "),
    message: score && was ? words.say("player-compared", blanks) : "",
    row: [
      ...(forward.isDisabled ? [] : [forward]),
      nextMistake(player),
      action(player, "as-played", () => player.choose(played)),
    ],
  };
}

/** @param {GamePlayer} player */
function headingOf({ reading, words }) {
  const { match, node, sideByLink, isLookingBack } = reading;
  const { result, player } = node.position;
  const isAuthorsSideLine = !reading.isOwnLine && reading.game[node.number] !== node;
  if (isLookingBack || (isAuthorsSideLine && !result)) return words.move(node);
  if (result === "draw") return words.say("draw");
  if (result && match) return words.say(result === match.side ? "computer-lost" : "computer-won");
  if (result) return words.say("wins", { player: words.nameAndSign(result) });
  const isReaders = player === (match?.side ?? sideByLink);
  const waiting = match ? "computer-thinking" : "to-play";
  return words.say(isReaders ? "computer-your-move" : waiting, {
    player: words.nameAndSign(player),
  });
}

/** @param {GamePlayer} player */
function messageOf({ reading, words, data, canShare }) {
  const { node, match, sideByLink } = reading;
  const { position } = node;
  const standing = words.standing(position);
  if (reading.isLookingBack)
    return `${words.say("player-looking-back")} ${match ? "" : standing}`.trim();
  if (reading.awaitsAFriend) {
    const send = words.say("player-send", { player: words.name(position.player) });
    return position.result ? `${standing} ${send}` : send;
  }
  if (data.startsLive && !node.parent && !position.sentTo && words.depth > 1) {
    return words.depth > 2 ? words.say("live-deep-goal") : `${words.say("live-goal")} ${standing}`;
  }
  const isFirstMove = data.startsLive && node.parent === reading.home && !match && !sideByLink;
  return isFirstMove && canShare ? `${standing} ${words.say("player-friend")}` : standing;
}

/**
 * The buttons of a game that the reader plays to its end, against the computer or not.
 * @param {GamePlayer} player
 */
function ownGameButtons(player) {
  const { reading, data } = player;
  const { match, end, home } = reading;
  const isOver = Boolean(end.position.result);
  const restart = action(player, match ? "computer-rematch" : "player-restart", () =>
    player.restart(),
  );
  const takeBack = action(
    player,
    "player-take-back",
    () => player.change(() => reading.takeBack()),
    !reading.takenBack,
  );
  const hint = action(
    player,
    "puzzle-hint",
    () => player.hint(),
    isOver || Boolean(player.whyNotNow),
  );
  const swap = action(player, "computer-swap", () => player.changeSides());
  const stop = action(player, "computer-stop", () => player.setOpponent(null));
  const start = action(player, "computer-start", () => player.setOpponent(FIRST_STRENGTH));
  const toTheGame = action(player, "player-return", () =>
    reading.isLookingBack ? player.visit(end) : player.leave(),
  );
  const [copying] = sharing(player);
  const hasMoves = end.number > (match?.from ?? home.number);

  const menu = [
    ...computerChoices(player),
    ...(match ? [[swap, data.startsLive || reading.isLookingBack ? stop : toTheGame]] : []),
    ...(hasMoves ? [[{ ...restart, label: player.words.say("player-restart") }]] : []),
    ...bringBack(player),
  ];
  if (reading.isLookingBack)
    return { row: [...steps(player), toTheGame], menu: [...menu, copying] };
  const lookBack = end.parent ? [steps(player).slice(0, 1)] : [];
  if (match)
    return { row: [takeBack, isOver ? restart : hint], menu: [...menu, ...lookBack, copying] };
  const row = [
    takeBack,
    ...copying.slice(0, -1),
    isOver ? restart : reading.awaitsAFriend ? bothSides(player) : start,
  ];
  return { row, menu: [...menu, ...lookBack, copying.slice(-1)] };
}

/**
 * The buttons of a side line, the author's or the reader's.
 * @param {GamePlayer} player
 */
function lineButtons(player) {
  return {
    row: [...steps(player), action(player, "player-return", () => player.leave())],
    menu: [
      ...computerChoices(player),
      ...(player.reading.awaitsAFriend ? [[bothSides(player)]] : []),
      ...sharing(player),
    ],
  };
}

/** @param {GamePlayer} player */
function bothSides(player) {
  return action(player, "player-both-sides", () =>
    player.change(() => (player.reading.sideByLink = null)),
  );
}

/**
 * A line of the menu with the computer's strengths, if it could play from here.
 * @param {GamePlayer} player
 * @returns {Action[][]}
 */
function computerChoices(player) {
  const { reading, words, data } = player;
  if (data.isQuiz || (reading.node.position.result && !reading.match)) return [];
  const names = /** @type {StrengthName[]} */ (Object.keys(STRENGTHS));
  const choices = names.map((name) => ({
    label: words.say("computer-name", { strength: words.say(`computer-${name}`) }),
    run: () => player.setOpponent(name),
    isChosen: reading.match?.strength === name,
  }));
  return [choices, ...(reading.match || data.startsLive ? [] : bringBack(player))];
}

/** @param {GamePlayer} player */
function bringBack(player) {
  const { reading } = player;
  return reading.putAside
    ? [[action(player, "player-bring-back", () => player.change(() => reading.bringBack()))]]
    : [];
}

/**
 * A line of the menu that copies the link, if the page has an address, and the game.
 * @param {GamePlayer} player
 */
function sharing(player) {
  const link = player.canShare ? [action(player, "player-copy-link", () => player.copyLink())] : [];
  return [[...link, action(player, "player-copy-game", () => player.copyGame())]];
}

/**
 * The buttons for a step back and a step forward.
 * @param {GamePlayer} player
 */
export function steps(player) {
  const { isLive, node, end } = player.reading;
  return [
    action(player, "player-back", () => player.step(-1), isLive && !node.parent),
    action(player, "player-forward", () => player.step(1), isLive && node === end),
  ];
}

/**
 * The button that goes to the next mistake, and from the last one round to the first.
 * @param {GamePlayer} player
 */
function nextMistake(player) {
  const { mistakes, reading } = player;
  const next = mistakes.find((each) => each.number > reading.node.number) ?? mistakes[0];
  return action(player, "player-next-mistake", () => player.choose(next), !next);
}

/**
 * @param {GamePlayer} player
 * @param {string} phrase The key of the button's label.
 * @param {() => void} run
 * @returns {Action}
 */
export function action({ words }, phrase, run, isDisabled = false) {
  return { label: words.say(phrase), run, isDisabled };
}
