// The shapes of the HTTP API, as far as the console reads them.

/** A score or tiebreak. Whichever it is, `String(score)` gives the digits that the server sent. */
type Score = number | import("./static/js/lib/json.js").Digits;

interface Column {
  order: "asc" | "desc";
  type: "integer" | "decimal" | "float";
  decimals?: number;
  format?: "number" | "time";
  operator?: "best" | "latest" | "first" | "sum" | "decay";
}

interface Board extends Column {
  id: string;
  title?: string;
  operator: NonNullable<Column["operator"]>;
  tiebreaks?: (Column & { name: string })[];
  segments?: string[];
  periods: string[];
  rollup?: boolean;
  timezone: string;
  capacity?: number;
  half_life?: string;
  access: { read: string; write: string };
}

/** Rules as a form holds them: any subset, perhaps not valid. */
type Draft = Record<string, any>;

interface Period {
  id: string;
  starts_at?: string;
  ends_at?: string;
  closed?: boolean;
}

interface Profile {
  name?: string;
  avatar_url?: string;
  url?: string;
  data?: object;
}

interface Entry {
  rank: number;
  member: string;
  score: Score;
  at: string;
  tiebreaks?: Record<string, Score>;
  data?: object;
  profile?: Profile;
  likes?: number;
}

interface Standing extends Entry {
  total: number;
  top_percent?: number;
}

interface PastEntry extends Entry {
  period: Period;
}

interface Page {
  period: Period;
  segment?: string;
  total: number;
  entries: Entry[];
  me?: Entry;
  next_cursor?: string;
}

interface Stats {
  total: number;
  best: Score;
  worst: Score;
  median: Score;
  histogram: { from: Score; to: Score; count: number }[];
}

/** One ranking of a board, as the address and the API's query name it. */
type View = { period?: string; segment?: string };

type Query = Record<string, string | number | boolean | undefined>;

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
  content?: Record<string, { schema?: Schema }>;
}

interface Parameter {
  $ref?: string;
  name: string;
  in: string;
  required?: boolean;
  description?: string;
  schema?: Schema;
}

interface Operation {
  tags?: string[];
  summary?: string;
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
