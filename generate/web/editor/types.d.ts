// What the editor's server sends, as written by `editor/state.py`.

interface MatchState {
  isPlaying: boolean;
  /** The side that this page has, even in a stopped game, or null if it only watches. */
  side: Player | null;
  /** The computer's strength, if it has a seat. */
  computer: "" | "easy" | "medium" | "hard";
  seats: Record<Player, "host" | "computer" | "here" | "away" | "empty">;
  offer: { kind: "take_back" | "rematch"; by: Player; moves: string | null } | null;
  canTakeBack: boolean;
  canRematch: boolean;
}

/** Some lines in pieces, each with whether it differs from the other version. */
type MarkedText = [text: string, differs: boolean][];

interface EditorState {
  /** It differs each time that the editor is started. */
  run: string;
  version: number;
  gameVersion: number;
  guest: Player | null;
  game: string;
  problems: string[];
  news: [number, string];
  match: MatchState;
  look: Look;
  study: StudyData;
  /** The id of each of the study's nodes. */
  ids: number[];

  // Only the answer to a change has these two.
  notice?: string;
  node?: number | null;

  // A guest is not sent the rest.
  file: string;
  textVersion: number;
  isLocked: boolean;
  isMissing: boolean;
  /** Why a move of the file is illegal, if one is. */
  badMove: string | null;
  canUndo: boolean;
  canRedo: boolean;
  undo: string | null;
  redo: string | null;
  /** Each side line's name, by the id of its first move. */
  lines: Record<number, string>;
  firstPlayer: Player | null;
  options: Record<string, string | boolean | null>;
  commands: Record<string, string>;
  /** The file's keys that pick its figure's moves, such as "line: 2a". */
  selection: string;
  /** For each save by another program that awaits an answer, the places where it changed lines. */
  overwrites: [went: MarkedText, came: MarkedText][][];
  linksVersion: number;
  play: {
    /** The id of the position in which the match stands. */
    end: number;
    /** The host's side and the computer's strength, as they were last chosen. */
    lastChoice: [Player, string] | null;
    lastGame: string;
    hasWatcher: boolean;
  };
}

type Fields = Record<string, unknown>;
