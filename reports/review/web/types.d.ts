// The data that page.cpp and views.cpp put in the page.

// Debian's three.js comes without types.
declare const THREE: any;

type Severity = "error" | "warning" | "note";
type Decision = "accepted" | "rejected" | "undecided";
type Mode = "side" | "overlay" | "replay";
type Side = "before" | "after";
type ColliderState = "kept" | "removed" | "added" | "flagged";

interface Choice {
  decision: Decision;
  /** It was made with "Accept shown" or "Reject shown". */
  inBulk: boolean;
}

interface ReviewReport {
  files: number;
  partlyChecked: number;
  rulesRun: number;
  rules: number;
  leftOut: number;
  geometryMb: number;
  items: Item[];
}

interface Item {
  id: string;
  path: string;
  rule: string;
  severity: Severity;
  body: string;
  notes: string[];
  findings: {rule: string; severity: Severity; problem: string; advice: string}[];
  fix: Fix | null;
  leftOut: boolean;
}

interface Fix {
  /** The same on any page that offers the same change to the same file. */
  key: string;
  /** The items whose fixes it builds on. */
  needs: string[];
  state: "accepted" | "offered" | "dropped" | "by-hand";
  summary: string;
  reason: string;
  grade: string;
  partial: boolean;
  edits: string[];
  effects: string[];
  scenarios: {name: string; body: string; before: string; after: string; was: string; now: string}[];
  written: boolean;
  /** Its file has fixes that only an editor can make. */
  forEditor: boolean;
  /** Its file and its place in that file, in the plan. */
  plan: [number, number] | null;
}

interface ColliderView {
  name: string;
  state: ColliderState;
  mesh: string | null;
}

interface BodyView {
  name: string;
  art: string | null;
  before: ColliderView[];
  after: ColliderView[] | null;
}

interface Recording {
  rate: number;
  verdict: string;
  actors: {body: number | null; size: number[]; poses: string}[];
  events: {step: number; what: string}[];
}

interface View {
  bodies: BodyView[];
  evidence: {line: number[][]; label: string; spots: string | null; overlap: string | null};
  replay: {name: string; cell: string; before: Recording; after: Recording} | null;
}

/** One half of the picture, or all of it. */
interface Pane {
  scene: any;
  caption: (frame: number) => string;
  labels: {text: string; at: any}[];
  /** Poses the actors of a replay. */
  seek: (frame: number) => void;
}
