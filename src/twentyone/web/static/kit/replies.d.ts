// The parts of replies that several screens draw. See app/scene_json.py.

/** `choices` are its values, each with its name. One that has none is an amount of money. */
export interface Control {
  label: string;
  help: string;
  choices: Record<string, string>;
  group: string;
}

export interface Hand {
  cards: import("./card.js").Card[];
  /** Whose it is, for screen readers: "Dealer", "Your hand". */
  name?: string;
  /** What it is worth: "soft 18". */
  label?: string;
  /** All that is bet on it, and the part of that which is a free bet. */
  stake?: number;
  free?: number;
  /** How it ended: "Win $10". */
  result?: string;
  net?: number | null;
  /** It is this hand's turn. */
  active?: boolean;
}

export interface Offer {
  action: string;
  label: string;
  meaning?: string | null;
  /** The least total that may make this play. */
  needs?: number;
}

export interface Play {
  action: string;
  name: string;
  wins: number;
  advised: boolean;
  taken: boolean;
}

export interface Remark {
  mood: import("./layout.js").Mood;
  headline: string;
  figures?: string;
  reason?: string;
  plays?: Play[];
  /** A notice's kind, or "count" for the verdict on a count. */
  kind?: string | null;
}
