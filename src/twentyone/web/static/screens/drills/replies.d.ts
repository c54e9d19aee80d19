// What the app says of the drills: see app/drill_json.py.

import type { Hand, Offer, Remark } from "../../kit/replies.js";

export interface ListedDrill {
  drill: string;
  about_the_chart: boolean;
  title: string;
  line: string;
  progress: KindProgress[];
  recent: boolean[];
  /** The plan in force, for a drill that asks its bets or its indices. */
  plan: string | null;
}

export interface DrillView {
  turn: number;
  drill: string | null;
  title: string;
  rules: string;
  game: string;
  /** The rarer plays that the game has. */
  plays: Offer[];
  settings: Record<string, string>;
  briefing: string[];
  notices: Remark[];
  question: DrillQuestion;
  mark: { correct: boolean; remark: Remark; row: ChartCell[] } | null;
  score: { asked: number; right: number; streak: number };
  progress: KindProgress[];
}

export type DrillQuestion = NoQuestion | HandQuestion | Sighting | TrayQuestion | FiguresQuestion;

interface NoQuestion {
  kind: "none" | "waiting" | "finished";
  words: string;
}

interface HandQuestion {
  kind: "hand";
  words: string;
  dealer: Hand;
  hand: Hand;
  /** The other hand, where the question is whether to switch. */
  partner: Hand | null;
  count: string | null;
  /** The cards left, where they decide the play. */
  unseen: Figure[] | null;
  offers: Offer[];
}

export interface Sighting {
  kind: "run" | "table";
  words: string;
  preamble: string;
  cards: string[];
  /** Where each card falls: 0 is the dealer. */
  seats: number[];
  /** Once answered: of each card of a run, or each seat of a table. */
  tags?: string[];
}

interface TrayQuestion {
  kind: "tray";
  words: string;
  tray: { discards: number; size: number; deck_size: number };
  choices: TypedChoice[];
}

interface FiguresQuestion {
  kind: "figures";
  words: string;
  /** The question without its figures. */
  bare: string;
  figures: Figure[];
  choices?: TypedChoice[];
}

interface TypedChoice {
  text: string;
  label: string;
}

export interface Figure {
  label: string;
  value: string;
}

export interface KindProgress {
  kind: string;
  title: string;
  plays: number;
  known: number;
  missed: number;
}

export interface ChartCell {
  up: string;
  action: string;
  name: string;
  asked: boolean;
}
