// The data in a page. Report is the output of --json without its evidence; see docs/json.md.
// Details is written by ../html. A TextNumber is a position in Details.strings.

type TextNumber = number;
type Amount = number | "infinity" | "-infinity";

interface Diagnostic {
  severity: "error" | "warning" | "note";
  message: string;
  code: string;
  subject?: string;
  hint?: string;
  file?: string;
  line?: number;
}

/** One finding of a built-in check. */
interface Defect {
  text: string;
  hint?: string;
  file?: string;
  line?: number;
  timing: "any" | "realistic" | "unusual" | "unusual-so-far";
  flag?: string;
  runs: number[];
  step: number;
  differences?: { change: string; owner?: string; name: string }[];
}

interface Result {
  name: string;
  formula: string;
  question?: string;
  requirement: boolean;
  verdict: "holds" | "violated" | "unknown" | "vacuous";
  scope?: { kind: string; value?: string; text: string }[];
  engine: string;
  confirmed_by?: string;
  reason?: string;
  vacuity?: string;
  cause?: { kind: string; text: string };
  rounded?: string;
  value?: Amount;
  lower?: Amount;
  upper?: Amount;
  exact?: string;
  observed?: string;
  findings?: Defect[];
  further_findings?: number;
  estimate?: {
    runs: number; successes: number; value?: number; bounds?: "min" | "max";
    lower: number; upper: number; confidence: number;
  };
}

interface Counts {
  states?: string;
  transitions?: string;
  deadlocks?: string;
  reductions?: string[];
  reason?: string;
}

interface Run extends Counts {
  label: string;
  parameters?: Record<string, number>;
  seconds?: number;
  reduced?: Counts;
  incomplete?: Counts;
  results: Result[];
  findings: { kind: string; text: string; file?: string; line?: number; column?: number }[];
  remarks: (Diagnostic & { kind?: "fault" | "overflow" | "cutoff" })[];
  unsurveyed?: string;
  coverage?: { complete: boolean; plans: number; plans_chosen: number; states: string; runs: number; growth?: string };
  sampling?: { seed: string; runs: number; step_limit: number; steps: number; scheduler: string; reason?: string };
}

interface DoxaReport {
  command: string;
  model: string;
  inputs: { language: string; parameters: Record<string, string>; flags: Record<string, string>; fairness: string[] };
  allow?: string[];
  runs: Run[];
  diagnostics: Diagnostic[];
  seconds: number;
}

/** That a part of a requirement has a value at a position of a trace, or from there on for ever. */
interface Claim {
  value: boolean;
  trace: number;
  position: number;
  lasting: boolean;
}

interface Measure {
  isCost: boolean;
  extremum: "min" | "max" | "only";
  relation: "?" | "<" | "<=" | ">=" | ">";
  threshold: string;
  steps: number | null;
}

/** A part of a requirement. "path" only says which runs are meant, and "more" stands for what was cut. */
interface Part {
  op: "true" | "false" | "atom" | "not" | "and" | "or" | "implies" | "iff" | "next" | "finally" | "globally"
    | "until" | "release" | "path" | "knows" | "everyone" | "distributed" | "common" | "obliged" | "force"
    | "every" | "some" | "measure" | "more";
  label: string;
  parts: Part[];
  omitted?: number;
  runs?: "all" | "some";
  measure?: Measure;
  /** For "every" and "some": the one that decides it. */
  individual?: string;
  claim?: Claim;
  /** For each trace, "0", "1" or "?" for each position. */
  values?: string[];
}

interface TraceLink {
  trace: number;
  position: number;
  ownPosition: number;
  agents: string[];
  unrelated: boolean;
}

interface TraceData {
  length: number;
  loop: number | null;
  stops: boolean;
  /** Why each agent cannot move in the last state. */
  stuck: Deed[];
  note: string;
  link: TraceLink | null;
  /** See trace.js. */
  steps: number[];
  /** The node of the state graph at each position, or none at all. */
  nodes: number[];
}

interface Plan {
  text: TextNumber;
  file: TextNumber;
  line: number;
  column: number;
  subgoals: number[];
  chosen: boolean;
}

interface PlanLibrary {
  agents: string[];
  goals: { name: string; initial: boolean; plans: Plan[] }[];
}

interface GraphState {
  /** Owner, group, name and value of each fact. */
  facts: TextNumber[];
  choiceCount: number;
  choices: { text: TextNumber; outcomes: { target: number; probability: number }[] }[];
}

interface Graph {
  initial: number;
  states: GraphState[];
  renamed: boolean;
  partial: boolean;
  layout: number;
}

interface RunDetails {
  agents: string[];
  plans: { complete: boolean; libraries: PlanLibrary[] };
  graph: Graph | { problem: string };
  results: { requirement: Part; traces: TraceData[]; strategy: string[] }[];
  remarks: (TraceData | null)[];
  traces: TraceData[];
}

interface Details {
  layouts: string[];
  layoutProblem: string;
  sources: Record<string, [number, string][]>;
  strings: string[];
  /** The points of a sweep that were skipped, which come last, have none. */
  runs: RunDetails[];
}

// What the scripts make of it.

/** What the page is showing: a result, a remark's run or a simulated run of one model. */
interface Topic {
  run: number;
  kind: "result" | "remark" | "simulation" | "model";
  index: number;
}

interface Fact {
  owner: string;
  group: string;
  name: string;
  value: string;
}

interface Change extends Fact {
  kind: "added" | "removed" | "changed";
  before: string;
  /** Equal for the facts of a trace that differ only in their value. */
  slot: number;
}

interface Deed {
  actor: string;
  text: string;
  file: string;
  line: number;
}

interface Message {
  sender: string;
  receiver: string;
  content: string;
}

interface Step {
  deeds: Deed[];
  messages: Message[];
  output: string[];
  changes: Change[];
}

/** Text, or elements, or lists of them. What is false or missing is left out. */
type Content = Node | string | false | null | undefined | Content[];
