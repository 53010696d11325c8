// The shapes of the HTTP API, as far as the console reads them.

/** A score or tiebreak. Whichever it is, `String(score)` gives the digits that the server sent. */
type Score = number | import("./static/js/lib/json.js").Digits;

interface Column {
  order: "asc" | "desc";
  type: "integer" | "decimal" | "float";
  decimals?: number;
  format?: "number" | "time";
  operator?: "best" | "latest" | "first" | "sum" | "decay";
  matches?: MatchRules;
}

interface MatchRules {
  system: "points" | "elo" | "glicko2" | "openskill";
  places?: Score[];
  best?: number;
  min_matches?: number;
}

interface MatchRecord {
  played: number;
  won: number;
  drawn: number;
  lost: number;
  for?: Score;
  against?: Score;
}

/** A side of a match, or one member's adjustment. */
interface Side {
  member?: string;
  members?: string[];
  unnamed?: number;
  score?: Score;
  place?: number;
  finished?: boolean;
  advantage?: Score;
  deviation?: Score;
  segments?: Record<string, string | string[]>;
}

interface MatchOutcome {
  place?: number;
  change: Score;
  score?: Score;
  previous_score?: Score;
}

interface StoredMatch {
  id: string;
  at: string;
  sides?: Side[];
  adjust?: Side[];
  weight?: Score;
  segments?: Side["segments"];
  data?: object;
  results: (MatchOutcome & { member: string })[];
}

interface EntryMatch extends MatchOutcome {
  id: string;
  at: string;
  adjustment?: boolean;
  dropped?: boolean;
}

interface Board extends Column {
  id: string;
  title?: string;
  tiebreaks?: (Column & { name: string })[];
  segments?: string[];
  periods: string[];
  rollup?: boolean;
  timezone: string;
  capacity?: number;
  half_life?: string;
  ranks: "ordinal" | "competition" | "dense";
  seasons?: Season[];
  keep?: Record<string, number>;
  close_after?: string;
  finals_after?: string;
  tournament?: { attempts?: number; join?: boolean; limit?: number };
  counter?: boolean;
  log?: string;
  movement?: string;
  tiers?: { name: string }[];
  leagues?: { size: number; divisions: Division[] };
  teams?: Record<string, { score: "sum" | "average"; best?: number; min_members?: number }>;
  total_of?: string;
  access: { read: string; write: string };
}

interface Season {
  name: string;
  starts_at: string;
  ends_at: string;
}

interface Division {
  name: string;
  promote?: number;
  demote?: number;
}

/** Rules as a form holds them: any subset, perhaps not valid. */
type Draft = Record<string, any>;

interface Period {
  id: string;
  starts_at?: string;
  ends_at?: string;
  closed?: boolean;
}

interface BanTerms {
  at?: string;
  by?: string;
  reason?: string;
  until?: string;
}

interface Profile {
  name?: string;
  name_locked?: boolean;
  avatar_url?: string;
  url?: string;
  data?: object;
}

interface Person {
  member: string;
  profile?: Profile;
}

interface Entry extends Person {
  rank: number;
  overall_rank?: number;
  score: Score;
  at: string;
  tiebreaks?: Record<string, Score>;
  data?: object;
  likes?: number;
  tier?: string;
  zone?: "promote" | "demote";
  members?: number;
  parts?: number;
  record?: MatchRecord;
  rating?: { mean: Score; deviation: Score };
  matches?: EntryMatch[];
  previous?: { rank: number; score: Score };
}

interface Standing extends Entry {
  total: number;
  top_percent?: number;
  provisional?: boolean;
}

/** An entry among a member's rankings. A banned member's has no rank. */
interface Placing extends Omit<Standing, "rank"> {
  rank?: number;
  segment?: string;
}

interface LogItem {
  ref: string;
  received_at: string;
  score: Score;
  at: string;
  id?: string;
  tiebreaks?: Record<string, Score>;
  segments?: Record<string, string | string[]>;
  period?: Period;
  operator?: string;
  voided?: boolean;
}

interface LeagueStanding {
  division: string;
  next_division?: string;
  group?: Page;
  last?: { period: Period; division: string; segment: string; rank?: number; outcome: string };
}

interface TierCount {
  name: string;
  count: number;
  cutoff?: Score;
}

/** A banned member's has no rank. */
interface PastEntry extends Omit<Entry, "rank"> {
  rank?: number;
  period: Period;
}

interface Page {
  period: Period;
  segment?: string;
  by?: string;
  total: number;
  matched?: number;
  entries: Entry[];
  me?: Entry;
  next_cursor?: string;
}

interface Stats {
  total: number;
  best: Score;
  worst: Score;
  median: Score;
  histogram: Bucket[];
}

interface Bucket {
  from: Score;
  to: Score;
  count: number;
}

/** One ranking of a board, as the address and the API's query name it. */
type View = { period?: string; segment?: string; by?: string };

type Query = Record<string, string | string[] | number | boolean | undefined>;

interface Problem {
  code?: string;
  detail?: string;
  field?: string;
  report?: ImportReport;
}

interface RowProblem {
  line: number;
  detail: string;
}

interface Answer {
  label: string;
  parameter: string;
  value: string;
}

interface ImportReport {
  sheets?: string[];
  sheet?: string;
  columns: string[];
  sample: { line: number; cells: string[] }[];
  chosen: { role: string; name?: string; position: number }[];
  rules?: Draft;
  cleared: boolean;
  ranks?: Entry[];
  period?: string;
  segment?: string;
  rows: number;
  accepted: number;
  unchanged: number;
  duplicates: number;
  bad: number;
  refused: number;
  left_out: number;
  left_out_lines: number[];
  names_kept: number;
  names_replaced: number;
  bad_rows: RowProblem[];
  refused_rows: RowProblem[];
  doubts: { code: string; detail: string; question: string; answers: Answer[] }[];
  warnings: { code: string; detail: string }[];
}

/** What a screen is opened with. The signal aborts when the user leaves it. */
interface Visit {
  params: Record<string, string>;
  query: URLSearchParams;
  signal: AbortSignal;
}

type Child = Node | string | false | null | undefined | Child[];

interface Schema {
  $ref?: string;
  type?: string | string[];
  format?: string;
  description?: string;
  enum?: unknown[];
  default?: unknown;
  minimum?: number;
  maximum?: number;
  required?: string[];
  properties?: Record<string, Schema>;
  additionalProperties?: Schema | boolean;
  items?: Schema;
  oneOf?: Schema[];
  anyOf?: Schema[];
}

interface Payload {
  $ref?: string;
  description?: string;
  content?: Record<string, { schema?: Schema; example?: unknown }>;
}

interface Parameter {
  $ref?: string;
  name: string;
  in: string;
  required?: boolean;
  description?: string;
  example?: unknown;
  schema?: Schema;
}

interface Operation {
  tags?: string[];
  summary?: string;
  security?: Record<string, unknown>[];
  description?: string;
  parameters?: Parameter[];
  requestBody?: Payload;
  responses?: Record<string, Payload>;
}

interface OpenAPI {
  info: { description?: string };
  tags?: { name: string; description?: string }[];
  paths: Record<string, Record<string, Operation>>;
}

// Access to the source text of JSON, which TypeScript's library does not describe yet.
interface JSON {
  parse(text: string, reviver: (key: string, value: unknown, context?: { source?: string }) => unknown): any;
  rawJSON(text: string): unknown;
}
