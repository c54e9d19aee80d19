// What app/screens/table.py says of the table.

import type { Control, Hand, Offer, Remark } from "../../kit/replies.js";

export interface Table {
  turn: number;
  ask: Ask;
  /** The events that have led to `scene` since the last answer. */
  steps: Scene[];
  scene: Scene;
  /** Each is sent once. */
  notices: Remark[];
  /** All that has been said of this round. */
  remarks: Remark[];
  bankroll: number;
  stake: Stake;
  tray: Tray | null;
  count: string | null;
  felt: { main: string[]; other: string[]; aim: string; plays: Offer[]; warning: string };
  coach: { behind: boolean; judging: string; tally: string; caution: string; plan: Remark | null };
  settings: Record<string, string>;
  terms: { word: string; meaning: string }[];
  tags: string;
  saving: boolean;
}

export interface TableMenu {
  options: Record<string, Control>;
  stake: Record<"bet" | "spots", Control>;
  side_bets: { name: string; title: string; about: string }[];
  counts: string[];
  deck_roundings: string[];
  count_roundings: string[];
  indices: string[];
}

export interface Ask {
  kind: "bet" | "play" | "count" | "buy-in";
  question: string | null;
  least?: number;
  most?: number;
  new_shoe?: string | null;
  leaves_shoes?: boolean;
  offers?: Offer[];
  unaffordable?: Record<string, number>;
  facing?: string;
}

/** The table just after one event. */
export interface Scene {
  event: string | null;
  said: string | null;
  dealer: Hand;
  seats: Seat[];
  /** Insurance among them, each summed over the player's spots. */
  side_bets: { text: string; net?: number | null }[];
  bankroll: number;
  tray: Tray | null;
  count: string | null;
  result: string | null;
  net: number | null;
}

/** A spot. In Switch it begins with two hands. */
export interface Seat {
  own: boolean;
  name: string;
  hands: Hand[];
}

export interface Stake {
  bet: number;
  spots: number;
  /** One for each spot. `bet` is the first. */
  bets: number[];
  /** How many a spot is dealt, each with its bet and the side bets. */
  hands: number;
  side_bets: { name: string; title: string; amount: number; pays: string | null }[];
  /** The pay tables that the player has edited, by side bet. */
  pays: Record<string, string>;
}

export interface Tray {
  discards: number;
  in_shoe: number;
  size: number;
  cut: number;
  deck_size: number;
}
