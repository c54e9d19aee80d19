// What each route gives. `get` and `post` take their types from here, and the Python tests check
// every reply that they see against it, so the two sides cannot drift apart.

import type { CellExplanation, Chart } from "./screens/chart/replies.js";
import type { LabAnswer, LabGame, LabMenu, LabPlan, LabProgress } from "./screens/lab/replies.js";
import type { DrillView, ListedDrill } from "./screens/drills/replies.js";
import type {
  Evening,
  LessonStep,
  ListedLesson,
  TripAnswer,
  TripMenu,
} from "./screens/learn/replies.js";
import type {
  CasinoLog,
  LogPreview,
  Overview,
  Replaced,
  Replay,
  RoundLine,
} from "./screens/record/replies.js";
import type { Table, TableMenu } from "./screens/table/replies.js";

export interface Replies {
  "GET /api/status": { compiling: boolean; in_round: boolean; rules: Rules };
  "GET /api/rules": Rules;
  "POST /api/rules": Rules;
  "GET /api/rules/menu": { presets: (Rules & { marks: string[] })[]; fields: RuleField[] };
  "GET /api/rules/edge": { ev: number };

  "GET /api/table": Table;
  "POST /api/table/answer": Table;
  "POST /api/table/settings": Table;
  "GET /api/table/menu": TableMenu;
  "GET /api/table/side-bet": {
    pays: Record<string, number>;
    usual: Record<string, number>;
    ev: number;
  };

  "GET /api/drills": ListedDrill[];
  "GET /api/drills/progress": ListedDrill[];
  "POST /api/drills/start": DrillView;
  "GET /api/drills/prompt": DrillView;
  "POST /api/drills/answer": DrillView;
  "POST /api/drills/settings": Table["settings"];

  "GET /api/chart": Chart;
  "POST /api/chart": Chart;
  "GET /api/chart/cell": CellExplanation;

  "GET /api/lab": LabMenu;
  "GET /api/lab/game": LabGame;
  "POST /api/lab/run": { run: string };
  "GET /api/lab/progress": LabProgress;
  "POST /api/lab/stop": LabProgress;
  "GET /api/lab/answer": LabAnswer;
  "GET /api/lab/plans": { plans: LabPlan[] };
  "POST /api/lab/plans/save": LabPlan;
  "POST /api/lab/plans/delete": { plans: LabPlan[] };

  "GET /api/record": Overview;
  "POST /api/record/edges": { games: number };
  "GET /api/record/rounds": { rounds: RoundLine[]; before: number | null };
  "GET /api/record/round": Replay;
  "POST /api/record/restore": { restored: boolean; warning: string[] };
  "GET /api/record/replaced": Replaced;
  "POST /api/record/undo": Replaced;
  "GET /api/record/log": CasinoLog;
  "POST /api/record/log/save": { id: number };
  "POST /api/record/log/delete": { id: number };
  "POST /api/record/log/import": { doubt: string | null; preview: LogPreview | null };

  "GET /api/learn": { lessons: ListedLesson[] };
  "POST /api/learn/open": LessonStep;
  "POST /api/learn/answer": LessonStep;
  "GET /api/learn/evening": Evening;
  "GET /api/learn/trip/form": TripMenu;
  "GET /api/learn/trip": TripAnswer;
  "GET /api/learn/terms": { pattern: string; meanings: string[] };
}

export interface Rules {
  /** The shorthand, which any route takes as `rules`. */
  text: string;
  /** A preset's title, or else the shorthand. */
  name: string;
  preset: string | null;
  /** Each rule's value, as flags write it. */
  fields: Record<string, string>;
  /** What the felt says in large letters. */
  main: string[];
  /** The other rules, in words. */
  other: string[];
  /** What a short pay for blackjack costs, or "". */
  about: string;
  warning: string;
}

export interface RuleField {
  name: string;
  label: string;
  help: string;
  switch: boolean;
  offered: { value: string; label: string }[];
}

/** The replies of one method, by path. */
export type By<Method extends string> = {
  [
    Route in keyof Replies as Route extends `${Method} ${infer Path}` ? Path : never
  ]: Replies[Route];
};
