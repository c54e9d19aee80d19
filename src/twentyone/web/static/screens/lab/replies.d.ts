/** The inputs that have a value, by name. */
export type Given = Record<string, string>;

export interface LabMenu {
  form: LabForm;
  words: Record<string, string>;
  examples: Record<string, Given>;
  counts: string[];
  most_games: number;
  most_rounds: number;
  running: string | null;
  version: string;
}

export interface LabForm {
  groups: { title: string; options: LabOption[] }[];
  /** What each game may have to itself, such as `table_min_2`. */
  per_game: LabOption[][];
  /** What the page asks for unless the user changes it. */
  opening: Given;
}

export interface LabOption {
  name: string;
  label: string;
  help: string;
  /** What holds if nothing is given, as it is shown. It may be empty. */
  default: string;
  switch: boolean;
  /** A menu's values. */
  offered: string[];
  names: Record<string, string>;
  /** Whether it changes the cards, so that no finished run can answer for it. */
  new_run: boolean;
  /** The options that it takes the place of. */
  excludes: string[];
  /** The kinds of `bets` that it goes with, if not with all. */
  for_bets: string[];
}

export interface LabGame {
  /** The shorthand. */
  text: string;
  /** Whatever its depth. */
  name: string;
  penetration: string;
  depths: { value: string; label: string }[];
  warning: string;
  refused: Refused;
}

/** By option, the values in its menu that a game cannot take. */
export type Refused = Record<string, string[]>;

export interface LabProgress {
  done: number;
  total: number;
  finished: boolean;
}

export interface LabAnswer {
  /** What `compare --json` prints. */
  comparison: { games: Simulation[]; [key: string]: unknown };
  verdicts: string[];
  warnings: string[];
  shown: LabShown[];
}

/** One game, in words. Each line of `trip`, `costs` and so on is a label and a text. */
export interface LabShown {
  name: string;
  /** Where it stood among the games that were given. */
  place: number;
  dealt: string;
  headline: string;
  key_figures: { label: string; value: string; detail: string }[];
  warnings: string[];
  hints: string[];
  ramp: string;
  /** Headings, and then rows. */
  indices: string[][];
  /** A name to save it under. */
  plan_name: string;
  trip: string[][];
  /** Hours, and five quantiles of the money in pocket. */
  fan: number[][];
  costs: string[][];
  /** Headings, and then rows. */
  by_count: string[][];
  assumptions: string[][];
  figures: string[][];
}

export interface LabPlan {
  name: string;
  summary: string;
  facts: string[][];
  indices: string[][];
}

/** What the plots read of `simulate --json`. */
export interface Simulation {
  rules: { switch: boolean; [field: string]: unknown };
  by_true_count?: CountRow[] | null;
  by_running_count?: CountRow[] | null;
  bankroll: number | null;
  goal: { amount: number; [key: string]: unknown } | null;
  game_score: number | null;
  game_score_standard_error: number | null;
  [key: string]: unknown;
}

interface CountRow {
  true_count?: number;
  running_count?: number;
  frequency: number;
  ev: number;
  standard_error: number | null;
  bet_money: number;
  spots: number;
  share_played: number;
  [key: string]: unknown;
}
