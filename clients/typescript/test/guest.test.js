// These need the servers that e2e/clients starts: run `npm test`.
import assert from "node:assert/strict";
import { test } from "node:test";
import { Laurel } from "@laurelrank/client";

const { TEST_URL: url = "", TEST_LOSSY_URL: lossyURL = "", TEST_KEY: key } = process.env;
const board = new Laurel({ url, key }).board("guests");
await board.put({ access: { read: "players", write: "players" } });

/** A store that answers late, as a phone's does. */
function newStore() {
  /** @type {Map<string, string>} */
  const items = new Map();
  return { items, getItem: async (/** @type {string} */ key) => items.get(key), setItem: items.set.bind(items) };
}

test("a guest is made once, and again only when they have been erased", async () => {
  const options = { url: lossyURL, store: newStore() };
  const { me } = await Laurel.guest({ ...options, name: "Zoë" });
  const again = await Laurel.guest({ ...options, name: "Other" });
  assert.deepEqual([again.me.id, await again.me.profile()], [me.id, { name: "Zoë" }]);
  assert.equal((await again.board("guests").submit({ score: 5 })).member, me.id);

  await me.erase();
  await assert.rejects(me.patchProfile({ name: "Back" }), { code: "unauthorized" });
  assert.notEqual((await Laurel.guest(options)).me.id, me.id);
});

test("two who start at once are one guest, and a damaged store makes a new one", async () => {
  const store = newStore();
  store.items.set(`laurel-guest ${url}`, "{");
  const [first, second] = await Promise.all([Laurel.guest({ url, store }), Laurel.guest({ url: `${url}/`, store })]);
  assert.equal(first.me.id, second.me.id);
});

test("a secret outlasts a server that is away", async () => {
  const store = newStore();
  await Laurel.guest({ url, store });
  const saved = [...store.items];
  await assert.rejects(Laurel.guest({ url, store, retryFor: 0, fetch: () => Promise.reject() }), { code: "unavailable" });
  assert.deepEqual([...store.items], saved);
});

test("a token that is refused is renewed, for a call and for a stream", async () => {
  let expiring = 0;
  /** @type {typeof fetch} */
  const expire = (to, request) => fetch(to, expiring-- > 0 ? { ...request, headers: { Authorization: "Bearer a.b.c" } } : request);
  const laurel = await Laurel.guest({ url, store: newStore(), fetch: expire });
  expiring = 1;
  await laurel.board("guests").submit({ score: 9 });
  expiring = 1;
  for await (const { entries } of laurel.board("guests").live()) {
    assert.equal(entries[0].member, laurel.me.id);
    break;
  }
});

test("a ban takes a reason and an end", async () => {
  await board.ban("cheat", { reason: "spam", until: new Date("2030-01-01T00:00:00Z") });
  const [{ by, reason, until }] = (await board.bans()).bans;
  assert.deepEqual([by, reason, until], ["admin", "spam", "2030-01-01T00:00:00Z"]);
  await assert.rejects(board.ban("cheat", { signal: AbortSignal.abort() }), { name: "AbortError" });
});
