// What Python hands over, as written by `pages/look.py` and `pages/study_data.py`.

declare module "*.css" {
  const sheet: CSSStyleSheet;
  export default sheet;
}

type Player = "X" | "O";
type StrengthName = "easy" | "medium" | "hard";
type Result = Player | "draw";
/** A spot is 0 to 8 in reading order, and an address has one for each level, outermost first. */
type Address = readonly number[];

/** An SVG element: its tag, its attributes, and its text or children. */
type Shape = [string, Record<string, string>, (string | Shape[])?];

interface Look {
  /** The CSS `color-scheme`. It is empty if the board follows its page's. */
  scheme: string;
  colors: Record<string, string>;
  /** What is visible of a board: its left, top, width and height. */
  viewBox: [number, number, number, number];
  /** The left, top and size of the nine places of a board that runs from 0 to 100. */
  places: [number, number, number][];
  /** An empty board with one level, with two, and so on. The last also serves for more. */
  grids: { tiles: Shape[]; lines: Shape[] }[];
  /** The shapes that shrink with their place, by name, drawn for a place from 0 to 100. */
  signs: Record<string, Shape[]>;
  /** The shapes that are drawn anew for each level, by level and then by name, centred on 0. */
  sizedSigns: Record<string, Shape[]>[];
  phrases: Record<string, string>;
  names: Names;
}

/** How places are named: by their spots, or, for a cell, by a flat grid or by one number. */
interface Names {
  spots: string[];
  joiner: string;
  flat?: { columns: string[]; rows: string[]; pattern: string };
  isIndex?: boolean;
  /** Whether the author has asked for addresses. Screen readers get them anyway. */
  areShown: boolean;
  /** The keys of the phrases that the author wrote. */
  replaced: string[];
  /** The keys of the phrases with an address that are said in place of plain ones. */
  chosen: string[];
}

/**
 * The author's marks: under the region's shading, under the lines, and over the players' marks.
 * The last are also drawn `closer`, for each group that has any, by that group's digits.
 */
type Overlay = [washes: Shape[], fills: Shape[], over: Shape[], closer: Record<string, Shape[]>];

interface Note {
  text?: string;
  glyph?: string;
  marks?: Overlay;
  /** The marks of every move, together with heat that is only true of this position. */
  lastingMarks?: Overlay;
  /** The score that X can expect, if the move has a value. */
  score?: number;
  /** The sentence that says why the move was a mistake. */
  reason?: string;
  /** For a mistake: the index of the better move's node, and X's score after that move. */
  better?: number;
  betterScore?: number;
  /** On the first move of a lasting fall, which `reason` tells: its title. */
  fall?: string;
  /** For a marked move or a lasting fall: the expected score that it lost, from 0 to 1. */
  cost?: number;
}

interface StartData {
  depth: number;
  rules: string;
  player: Player;
  sentTo: string | null;
  /** Each board by its digits, as the masks of X's, O's and the closed places, and its result. */
  boards: Record<string, [number, number, number, Result | null]>;
}

interface StudyData {
  start: StartData;
  /** Each move's digits. The start is node 0, so move n of this list is node n + 1. */
  moves: string[];
  /** The parent of each node that does not follow the node before it. */
  parents: Record<number, number>;
  notes: Record<number, Note>;
  /** The marks that show at every move. */
  marks?: Overlay;
}

/** A place where the figure can rest: its number, when its label starts, and its resting time. */
type Stop = [number, number, number, string?];

/** A turn of the solver: what follows each move that wins in time, and each that does not. */
interface PuzzleStep {
  /** The best replies, each with the step that it leads to. */
  wins: Record<string, [string, number | null][]>;
  refutations: Record<string, string>;
  slowerWins: string[];
}

interface PageData {
  look: Look;
  study: StudyData;
  /** The game file of the start, without moves. */
  heading: string;
  caption: string;
  /** The figure's width and height. */
  size: [number, number];
  stops: Stop[];
  /** Whether the stops are moves. Otherwise they are all of the last move. */
  isReplay: boolean;
  /** Whether the figure hardly rests, and so is paused wherever it is. */
  glides: boolean;
  still: number;
  duration: number;
  loops: boolean;
  focus: string;
  /** The number of the last move that the figure shows. */
  shown: number;
  /** Whether the page is a board to play on, and never shows its figure. */
  startsLive: boolean;
  opponent: StrengthName | null;
  /** The moves whose marks show their numbers. */
  numbered: number[];
  hasGraph: boolean;
  /** How many moves a graph spans. */
  graphLength: number;
  /** How many mistakes of each kind X and O made, with the name of that kind. */
  totals: [string, number, number][];
  isQuiz: boolean;
  puzzle?: { length: number; steps: PuzzleStep[] };
  /** A lesson starts at `shown`, and runs along the study's main line to the move `last`. */
  lesson?: { last: number };
}
