// What the app says of the record: see app/screens/record.py.

import type { Remark } from "../../kit/replies.js";
import type { Scene } from "../table/replies.js";

export interface Overview {
  /** From before the first round to after the last, at up to 200 points. */
  timeline: RunningTotal[];
  bankroll: number;
  /** The latest first. */
  new_bankrolls: { time: string; amount: number }[];
  decisions: number;
  mistakes: number;
  habits: Habit[];
  /** `limits` are the highest cost of each heat. */
  map: MapSheet & { more: MapSheet[]; limits: number[] };
  side_bets: SideBetTotals[];
  drills: { drill: string; title: string; answers: number; right: number }[];
  games: { text: string; name: string }[];
  saving: boolean;
}

interface RunningTotal {
  rounds: number;
  wagered: number;
  net: number;
  /** Null, as is luck, until the solver has worked it out. */
  edge: number | null;
  mistakes: number;
  luck: number | null;
}

interface SideBetTotals {
  name: string;
  title: string;
  bets: number;
  wins: number;
  wagered: number;
  expected: number | null;
  net: number;
}

export interface Habit {
  name: string;
  better: string;
  times: number;
  chances: number;
  cost: number;
  /** The latest that it was seen in, unless that is still in play. */
  round: number | null;
  /** Its place in that round. */
  turn: number;
  drill: MistakeDrill;
}

/** The inputs of the drill that mends a mistake. */
export interface MistakeDrill {
  drill: string;
  round: number;
  turn: number;
}

export interface MapSheet {
  title: string;
  ups: string[];
  sections: MapSection[];
}

export interface MapSection {
  title: string;
  rows: { label: string; cells: (MapCell | null)[] }[];
}

export interface MapCell {
  name: string;
  hand: string;
  up: string;
  decisions: number;
  mistakes: number;
  mistake_cost: number;
  heat: number;
  /** Their places in the list of all. */
  habits: number[];
}

export interface RoundLine {
  id: number;
  time: string;
  hands: string[][];
  dealer: string[];
  /** How many of those were face up while the player chose. */
  dealer_shows: number;
  bet: number;
  net: number;
  side_net: number | null;
  mistakes: number;
  mistake_cost: number;
}

export interface Replay {
  round: number;
  time: string;
  rules: string;
  steps: ReplayStep[];
}

interface ReplayStep {
  scene: Scene;
  said: string;
  turn: number | null;
  remark: Remark | null;
  drill: MistakeDrill | null;
}

/** The records that restores took the place of, the latest first. */
export interface Replaced {
  records: { number: number; time: string; contents: string }[];
  /** The most that a backup may have. */
  largest_mb: number;
}

export interface CasinoLog {
  /** Its sign or code, if the log has one. */
  currency: string;
  /** Each a label and its value. */
  facts: string[][];
  /** The first line says whether luck can explain the result. */
  verdict: string[];
  /** Running totals of the visits that have an expectation, or of all if none has. */
  history: { visits: number; result: number; expected: number | null; sd: number | null }[];
  /** A table, with its headers first. */
  casinos: string[][];
  /** One page of them, the latest first. */
  visits: LoggedVisit[];
  page: number;
  pages: number;
  form: VisitForm;
  saving: boolean;
}

export interface LoggedVisit {
  id: number;
  date: string;
  result: number;
  hours: number | null;
  casino: string;
  game: string;
  notes: string;
  expected: number | null;
  sd: number | null;
  basis: string;
  currency: string;
  /** The result, the hours and the expectation, in words. */
  amount: string;
  time: string;
  expectation: string;
}

export interface VisitForm {
  options: Record<string, { label: string; help: string }>;
  /** What a new visit opens with. */
  usual: Record<string, string>;
  plans: string[];
  casinos: string[];
}

export interface LogPreview {
  facts: [label: string, value: string][];
  sample: string[][];
  added: number;
  outcome: string;
}
