// What goes over the wire, and replies that a real server never gives.
import assert from "node:assert/strict";
import { getEventListeners } from "node:events";
import { test } from "node:test";
import { Laurel } from "@laurelrank/client";
import { parse } from "../dist/json.js";
import { routes } from "../dist/schema.js";

const url = "http://laurel.test/under/";

/** @type {(body: string, status?: number, type?: string) => Response} */
const reply = (body, status = 200, type = "application/json") =>
  new Response(body, { status, headers: { "Content-Type": type } });

/** @type {(code: string, status: number) => Response} */
const problem = (code, status) => reply(JSON.stringify({ code, detail: code }), status, "application/problem+json");

/** @typedef {(request: Request) => Response | Promise<Response>} Answer */

/** @type {Answer} */
const lose = () => Promise.reject(new TypeError("fetch failed"));

/** @type {Answer} */
const hang = ({ signal }) => new Promise((_, reject) => signal.addEventListener("abort", () => reject(signal.reason)));

/**
 * A client whose requests get these answers in turn, and the last from then on.
 * @param {Answer[]} answers
 * @param {Partial<import("@laurelrank/client").Options>} [options]
 */
function answered(answers, options) {
  /** @type {Request[]} */
  const sent = [];
  /** @type {typeof fetch} */
  const fake = async (address, init) => {
    const request = new Request(address, init);
    return (answers[sent.push(request) - 1] ?? answers.at(-1))(request);
  };
  const laurel = new Laurel({ url, fetch: fake, ...options });
  return { laurel, board: laurel.board("b"), sent };
}

test("every route has a method", async () => {
  const { laurel, board, sent } = answered([() => problem("forbidden", 403)]);
  for (const handle of [laurel, board, laurel.member("m")]) {
    for (const name of Object.getOwnPropertyNames(Object.getPrototypeOf(handle))) {
      for (const args of name === "constructor" ? [] : [["x", "y"], [[]]]) {
        await (async () => {
          const result = /** @type {any} */ (handle)[name](...args);
          await (result.next?.() ?? result);
        })().catch(() => {});
      }
    }
  }
  const lacking = Object.entries(routes).filter(([, [method, path]]) => {
    if (path.startsWith("/v1/guests")) return false; // Laurel.guest calls them; see guest.test.js
    const pattern = new RegExp(`^/under${path.replace(/\{\w+\}/g, "[^/]+")}$`);
    return !sent.some((request) => request.method === method && pattern.test(new URL(request.url).pathname));
  });
  assert.deepEqual(lacking, [], "add a method to src/laurel.ts, src/board.ts or src/member.ts");
});

test("users' text stays in its place", async () => {
  const { board, sent } = answered([() => reply("{}")], { key: "key\n" });
  await board.entry("../a?b#%", { segment: "k:a&b=c+d" });
  assert.equal(sent[0].url, `${url}v1/boards/b/entries/..%2Fa%3Fb%23%25?segment=k%3Aa%26b%3Dc%2Bd`);
  assert.equal(sent[0].headers.get("Authorization"), "Bearer key");
});

test("what cannot be sent as it was meant is refused at once", async () => {
  const { board, sent } = answered([() => reply("{}")]);
  for (const member of ["", ".", "..", "\ud800", undefined, null, {}]) {
    await assert.rejects(board.unban(/** @type {any} */ (member)), { code: "invalid" });
  }
  await assert.rejects(board.clear({ period: undefined }), { code: "invalid" });
  await assert.rejects(board.remove("m", { segment: undefined }), { code: "invalid" });
  await assert.rejects(board.patch({ max_score: NaN }), { code: "invalid", message: "max_score is NaN" });
  await assert.rejects(board.submit({ member: "m", score: 1, at: new Date("never") }), { code: "invalid" });
  await assert.rejects(answered([lose], { key: "hunter\n2" }).board.info(), { code: "invalid", message: /^(?!.*hunter)/ });
  assert.equal(sent.length, 0);

  for (const wrong of ["", "localhost:1", "redis://localhost", "http://a:hunter2@localhost", "http://localhost?hunter2"]) {
    assert.throws(() => new Laurel({ url: wrong }), { message: /^url must(?!.*hunter2)/ });
  }
});

test("a submission is sent again as it was, with a fresh token", async () => {
  let tokens = 0;
  const answers = [lose, hang, () => problem("unavailable", 503), () => reply('{"member": "m'), () => reply("{}")];
  const { board, sent } = answered(answers, { attemptTimeout: 5, token: () => `t${++tokens}` });
  await board.submit({ member: "m", score: 1 });
  await board.submit({ member: "m", score: 1 });
  const bodies = await Promise.all(sent.map((request) => request.text()));
  assert.deepEqual([bodies.length, new Set(bodies.slice(0, 5)).size, new Set(bodies).size], [6, 1, 2]);
  assert.equal(sent[4].headers.get("Authorization"), "Bearer t5");
});

test("a pop is sent again with the id that it was given", async () => {
  const { board, sent } = answered([lose, () => reply("{}")]);
  await board.pop({ count: 2 });
  const [first, second] = await Promise.all(sent.map((request) => request.json()));
  assert.deepEqual(second, { count: 2, id: first.id ?? "some id", retry_window: "10m" });
});

test("an id that the client made is not relied on after a long sleep", async (t) => {
  t.mock.timers.enable({ apis: ["Date"] });
  /** @type {Answer} */
  const sleepAndLose = (request) => (t.mock.timers.tick(600_000), lose(request));
  const made = answered([sleepAndLose, () => reply("{}")]);
  await assert.rejects(made.board.submit({ member: "m", score: 1 }), { code: "unavailable" });
  const own = answered([sleepAndLose, () => reply("{}")]);
  await own.board.submit({ member: "m", score: 1, id: "game-7" });
  assert.deepEqual([made.sent.length, await own.sent[1].json()], [1, { member: "m", score: 1, id: "game-7" }]);
});

test("refusals are never repeated", async () => {
  for (const [code, answer] of Object.entries({
    rate_limited: () => problem("rate_limited", 429),
    internal: () => problem("internal", 500),
    not_laurel: () => reply("<html>", 200, "text/html"),
  })) {
    const { board, sent } = answered([answer]);
    await assert.rejects(board.ban("m"), { code });
    assert.deepEqual([sent.length, sent[0].redirect], [1, "manual"]);
  }
});

test("retries end with the caller's patience", async () => {
  await assert.rejects(answered([lose], { retryFor: 100 }).board.info(), { code: "unavailable", status: 0 });

  const asksForAMinute = answered([() => new Response(null, { status: 503, headers: { "Retry-After": "60" } })]);
  await assert.rejects(asksForAMinute.board.info(), { code: "unavailable", status: 503, retryAfter: 60 });
  assert.equal(asksForAMinute.sent.length, 1);

  for (const answer of [lose, hang]) {
    const caller = new AbortController();
    const { board } = answered([answer]);
    const calls = [board.info({ signal: caller.signal }), board.live({}, { signal: caller.signal }).next()];
    setTimeout(() => caller.abort("enough"), 10);
    assert.deepEqual(await Promise.all(calls.map((call) => call.catch((reason) => reason))), ["enough", "enough"]);
    assert.deepEqual(getEventListeners(caller.signal, "abort"), []);
  }
});

test("a conditional change whose reply was lost is not reported as refused", async () => {
  const { board } = answered([lose, () => problem("precondition_failed", 412)]);
  await assert.rejects(board.patch({}, { ifMatch: '"1"' }), { code: "unavailable" });
});

test("a stream may arrive byte by byte, and is closed when the loop ends", async () => {
  const bytes = new TextEncoder().encode(': heartbeat\r\n\r\nevent: page\r\ndata: {"board": "é\u2028"}\r\n\r\n');
  const body = new ReadableStream({ start: (stream) => bytes.forEach((byte) => stream.enqueue(Uint8Array.of(byte))) });
  const { board, sent } = answered([() => new Response(body, { headers: { "Content-Type": "text/event-stream" } })]);
  for await (const page of board.live()) {
    assert.equal(page.board, "é\u2028");
    break;
  }
  assert.deepEqual([sent.length, sent[0].signal.aborted], [1, true]);
});

test("numbers in data are read as JSON.parse reads them", () => {
  const text = '{"a": "\\\\", "data": {"x": 1.0, "y": {"data": {}, "z": 1e3}}, "score": -9007199254740993, "n": 1e+21}';
  assert.deepEqual(parse(text), { ...JSON.parse(text), score: "-9007199254740993" });
});
