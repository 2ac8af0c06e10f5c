// What the editor's server sends, as written by `editor/state.py`.

interface MatchState {
  isPlaying: boolean;
  /** The side that this page plays, or null if it only watches. */
  side: Player | null;
  /** The computer's strength, if it has a seat. */
  computer: "" | "easy" | "medium" | "hard";
  seats: Record<Player, "host" | "computer" | "here" | "away" | "empty">;
  offer: { kind: "take_back" | "rematch"; by: Player; moves: string | null } | null;
  canTakeBack: boolean;
  canRematch: boolean;
}

/** A note, with the id and the name of its move. */
type WrittenNote = [id: number, move: string, text: string];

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
  badMove: { written: string; cause: string } | null;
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
  /** What other programs have taken out of the file, in words, and the notes among that. */
  lost: string;
  lostNotes: WrittenNote[];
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
