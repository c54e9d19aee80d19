import type { Explained } from "../../kit/explained.js";
import type { Hand, Offer } from "../../kit/replies.js";
import type { Mood } from "../../kit/layout.js";
import type { LabForm, Refused } from "../lab/replies.js";

export interface ListedLesson {
  name: string;
  title: string;
  about: string;
  /** The other game that it is played under. */
  game: string | null;
  begun: boolean;
  finished: boolean;
  finished_under_other_rules: boolean;
}

export interface LessonStep {
  following: string | null;
  turn: number;
  place: number;
  steps: number;
  finished: boolean;
  moves: string[];
  topic: string;
  title: string;
  paragraphs: Explained[];
  items: Explained[];
  closing: Explained;
  bars: { title: string; bars: Bar[] } | null;
  feedback: { mood: Mood; headline: string; lines: Explained[] } | null;
  offers: Offer[];
  /** For a hand with a choice to make: the plays beyond hit and stand that have been taught. */
  plays: Offer[] | null;
  hint: string | null;
  felt: LessonFelt | null;
  /** The felt after each card since the last answer. */
  frames: LessonFelt[];
  examples?: Hand[];
  signals?: HandSignal[];
  signal?: HandSignal | null;
  choices?: { value: string; label: string }[];
  /** The right choice, once it has been made. */
  solved?: string | null;
}

export interface LessonFelt {
  dealer: Hand;
  hands: Hand[];
  said: string | null;
}

export interface Bar {
  label: string;
  size: number;
  figure: string;
  ours: boolean;
}

export interface HandSignal {
  action: string;
  how: string;
}

export interface Evening {
  bring: number;
  rounds: number;
  mean: number;
  low: number;
  high: number;
  ahead: number;
  words: string[];
}

export interface TripMenu {
  form: LabForm;
  refused: Refused;
  systems: { value: string; label: string }[];
  /** The names of the saved plans. */
  plans: string[];
  plan: { name: string; summary: string } | null;
}

export interface TripAnswer {
  /** Those asked for, and then flat bets. */
  systems: TripSystem[];
  /** Whether more than one was asked for. */
  side_by_side: boolean;
  /** Of the first system's results. */
  distribution: { low: number; high: number; chance: number }[];
  /** Headings, and then a row for each system. */
  table: string[][];
  warning: string;
  coupons: string[][];
  notes: string[];
  facts: string[][];
}

export interface TripSystem {
  name: string;
  rule: string;
  answer: string;
  broke: number;
  ahead: number;
}
