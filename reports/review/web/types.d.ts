// The data that the program puts in the page.

// Debian's three.js comes without types.
declare const THREE: any;

/** A finding's severity, or a scenario's verdict. It is empty for a row that shows a whole file. */
type Severity = "error" | "warning" | "note" | "fail" | "advice" | "pass" | "skip" | "";
type Readiness = "ready" | "fixable" | "artist" | "partly" | "known";
type ReadinessCounts = Partial<Record<Readiness, number>>;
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
  /** As the text report counts them. The list may split one finding into a row for each fix. */
  totals: [Severity, number][];
  conclusion: string;
  readiness: {
    folders: Record<string, ReadinessCounts>;
    /** False in an audit, which knows only that a rule has a fixer. */
    isVerified: boolean;
    baseline: {worse: number; same: number; cleared: number} | null;
  } | null;
  /** Set when `hullcheck review` serves the page. */
  session: Session | null;
  items: Item[];
  scenes: Item[];
}

interface Session {
  revision: number;
  /** What the last action did. */
  news: string[];
  canUndo: boolean;
}

/** A finding in a scene: on one of the scene's bodies, or on every placement of some shapes. */
interface Mark {
  item: string;
  body: number | null;
  shapes: number[];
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
  /** The other body or the collider, which tells rows apart. */
  detail: string;
  isScene: boolean;
  marks: Mark[];
  /** For `inspect`, in the order of the overview's bodies. */
  contents: {name: string; measures: string; colliders: string[]}[];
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
  replay: {name: string; cell: string; before: Recording; after: Recording | null} | null;
}

/** A whole file. Each distinct body is one shape, however often it is placed. */
interface Overview {
  shapes: {art: string | null; colliders: ColliderView[]}[];
  placed: {name: string; shape: number; solid: boolean}[];
  /** Sixteen floats for each placed body, in base64. */
  matrices: string;
}

/** One half of the picture, or all of it. */
interface Pane {
  scene: any;
  caption: (frame: number) => string;
  /** One with a `link` is a pin that leads to that item. */
  labels: {text: string; at: any; link?: Item}[];
  /** What the camera should frame, if that is not all that the scene holds. */
  bounds?: any;
  /** In an overview, the bounds of each placed body. */
  boxes?: any[];
  /** Poses the actors of a replay. */
  seek: (frame: number) => void;
}
