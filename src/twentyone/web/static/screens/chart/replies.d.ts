import type { Explained } from "../../kit/explained.js";

export interface Chart {
  rules: string;
  /** Of the chart shown or, with `other`, of that game's chart played here. */
  ev: number;
  basic_ev: number;
  /** What a short blackjack pay costs, or "". */
  warning: string;
  /** Never to take it, or "" where it is not offered. */
  insurance: string;
  /** Rules that go with the key. */
  notes: string[];
  /** A saved plan whose chart this is: its count, bets and indices, as lines under headings. */
  plan: { name: string; sections: Record<string, string[]> } | null;
  columns: string[];
  grids: ChartGrid[];
  key: Square[];
  card: { tables: PrintedTable[]; key: Record<string, string> };
  other?: { name: string; ev: number; warning: string; changes: { here: string; there: string }[] };
  switching?: { title: string; how: string; headers: string[]; rows: string[][]; cost: string };
  simple?: { title: string; steps: Explained[]; cost: string };
}

export interface ChartGrid {
  kind: string;
  title: string;
  about: string;
  /** Which of the dealer's hands it is for, or "" for all. */
  part: string;
  columns: GridColumn[];
  lines: GridLine[];
}

export interface GridColumn {
  up: string;
  heading: string;
  /** Such as "against 10" or "with 3 cards". */
  name: string;
}

export interface GridLine {
  label: string;
  name: string;
  /** A hand that cannot be has none. */
  squares: (Square | null)[];
}

export interface Square {
  code: string;
  play: string;
  meaning: string;
  /** The row to explain it by. */
  row: string;
  /** The code of basic strategy or of the other game, where that differs. */
  other: string | null;
  other_meaning: string | null;
  /** In bets a round, of whichever of the two codes is not basic strategy here. */
  cost: number | null;
  /** The row from which a mark such as S4 hits. */
  longer: string | null;
}

export interface PrintedTable {
  corner: string;
  caption: string;
  part: string;
  columns: string[];
  bands: { label: string; marks: string[] }[];
}

export interface CellExplanation {
  evs: PlayEvs[];
  reason: CellReason | null;
}

export interface PlayEvs {
  when: string;
  plays: { action: string; name: string; ev: number }[];
}

export interface CellReason {
  play: string;
  cards: string[];
  /** The dealer's face-up cards. */
  dealer: string[];
  total: string;
  maxim: string;
  facts: Explained;
}
