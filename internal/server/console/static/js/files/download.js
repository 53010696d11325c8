import { path, request } from "../lib/api.js";
import { h, setText } from "../lib/dom.js";
import { counted, formatBytes } from "../lib/format.js";
import { rankingName } from "../lib/rankings.js";
import { ask } from "../ui/dialog.js";
import { field, select } from "../ui/forms.js";
import { icon } from "../ui/icons.js";

const rowsInASheet = 1_048_575;

/** @type {import("../ui/forms.js").Option[]} */
const formats = [
  ["csv", "CSV"],
  ["xlsx", "Excel workbook"],
  ["jsonl", "JSON Lines, with data and profiles"],
];

/**
 * @param {Board} board
 * @param {() => Page} shown the page on screen, whose whole ranking is saved
 */
export function downloadButton(board, shown) {
  return h("button", { id: "download", onclick: () => askToDownload(board, shown()) }, icon("download"), "Download");
}

/** @type {(board: Board, page: Page) => void} */
function askToDownload(board, page) {
  const { period, segment, by, total } = page;
  const format = select(
    { name: "format" },
    formats.filter(([name]) => name !== "xlsx" || total <= rowsInASheet),
  );
  const names = by ? [] : [...new Set([...(board.segments ?? []), ...(board.leagues ? ["league"] : [])])];
  /** @type {import("../ui/forms.js").Option[]} */
  const eachSegment = names.map((name) => [name, `Each ${name} in turn`]);
  const each = select({ name: "each_segment" }, [["", "This ranking"], ...eachSegment]);
  /** @type {import("../ui/forms.js").Option[]} */
  const tiers = (board.tiers ?? []).map(({ name }) => [name, name]);
  const tier = select({ name: "tier" }, [["", "All"], ...tiers]);
  const progress = h("small", { role: "status" });

  ask({
    title: "Download",
    text: `${rankingName(board, page)} has ${counted(total, "entry", "entries")}. The file holds each once, however they move meanwhile.`,
    fields: [
      h(
        "div",
        { class: "fields" },
        field("Format", format),
        names.length > 0 && field("Rankings", each),
        tiers.length > 0 && field("Tier", tier),
      ),
      progress,
    ],
    verb: "Download",
    async action(closed) {
      const query = {
        format: format.value,
        period: period.id,
        by,
        tier: tier.value,
        segment: !each.value && segment,
        each_segment: each.value,
      };
      const name = [board.id, period.id, by, query.segment, each.value, tier.value].filter(Boolean).join("-");
      setText(progress, "The server is sorting the ranking…");
      try {
        const response = await request("GET", path`v1/boards/${board.id}/export`, { query, signal: closed });
        const file = await receive(response, (bytes) => setText(progress, `${formatBytes(bytes)} received…`));
        save(file, `${name.replaceAll(":", "-")}.${query.format}`);
      } finally {
        setText(progress, "");
      }
    },
  });
}

/**
 * Reads a reply to its end. A link cannot carry a key, so the file passes through a blob, which a browser keeps on
 * disk if it is large.
 * @type {(response: Response, onProgress: (bytes: number) => void) => Promise<Blob>}
 */
function receive({ body, headers }, onProgress) {
  let bytes = 0;
  const counter = new TransformStream({
    transform(chunk, stream) {
      bytes += chunk.byteLength;
      onProgress(bytes);
      stream.enqueue(chunk);
    },
  });
  return new Response(body?.pipeThrough(counter), { headers }).blob().catch(() => {
    throw new Error("The download was cut off, so nothing was saved. Try again.");
  });
}

/** @type {(file: Blob, name: string) => void} */
function save(file, name) {
  const href = URL.createObjectURL(file);
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
