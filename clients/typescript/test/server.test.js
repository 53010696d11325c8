// These need the servers that e2e/clients starts: run `npm test`. Most calls go through a link that drops requests,
// replies and streams.
import assert from "node:assert/strict";
import { test } from "node:test";
import { Laurel, LaurelError, pages } from "@laurelrank/client";

const { TEST_URL: url = "", TEST_LOSSY_URL: lossyURL = "", TEST_KEY: key, TEST_TOKEN: token = "" } = process.env;
const direct = new Laurel({ url, key });
const laurel = new Laurel({ url: lossyURL, key });

/** @type {(id: string, rules?: import("@laurelrank/client").Input<import("@laurelrank/client").Rules>) => Promise<import("@laurelrank/client").Board>} */
async function boardOf(id, rules) {
  const board = laurel.board(id);
  await board.put(rules);
  await board.submitBatch([
    { member: "ana", score: 30 },
    { member: "b/o?", score: "20" },
    { member: "cy", score: 10n },
  ]);
  return board;
}

/** @param {{entries: {member: string}[]}} page */
const members = ({ entries }) => entries.map((entry) => entry.member);

test("a named key is made, used, audited and deleted", async () => {
  await boardOf("keyed");
  const { key } = await direct.createKey({ name: "mia", role: "moderator", boards: "keyed" });
  assert.deepEqual(
    (await laurel.keys()).keys.map(({ name }) => name),
    ["mia"],
  );
  const board = new Laurel({ url, key }).board("keyed");
  await board.ban("ana");
  const [{ by, action }] = (await laurel.audit({ board: "keyed", member: "ana" })).audit;
  assert.deepEqual([by, action], ["mia", "ban"]);
  await laurel.deleteKey("mia");
  await assert.rejects(board.ban("cy"), { code: "unauthorized" });
});

test("each submission counts once", async () => {
  const board = await boardOf("once", { operator: "sum" });
  const submission = Object.freeze({ member: "di", score: 2n ** 53n + 1n });
  for (let i = 0; i < 4; i++) {
    assert.equal((await board.submit(submission)).duplicate, false);
    assert.deepEqual((await board.submitBatch([submission, { ...submission, id: "" }])).accepted, 2);
    assert.equal((await laurel.submitMany([{ board: "once", ...submission }])).receipts[0].duplicate, false);
    await board.submit({ ...submission, id: "mine" }, { ranks: false });
  }
  assert.equal((await board.entry("di")).score, String(17n * submission.score));
  assert.equal((await board.submit({ ...submission, id: "mine" })).duplicate, true);
});

test("a score is a number only where that holds it, and data is left alone", async () => {
  const board = laurel.board("exact");
  const big = 2n ** 53n + 1n;
  const info = await board.put({ type: "decimal", decimals: 9, tiebreaks: [{ name: "data" }], min_score: "0.0000001" });
  assert.equal(info.min_score, "0.0000001");
  const data = { score: "12", nested: { ratio: 1.5 }, text: '"data":{ 9007199254740993' };
  await board.submit({ member: "7", score: "123456789.123456789", tiebreaks: { data: big }, data });
  await board.submit({ member: "8", score: 0.1, tiebreaks: { data: 7 }, at: new Date("2026-05-04T11:00:00Z") });

  const [first, second] = (await board.entries()).entries;
  assert.deepEqual([first.member, first.score, first.tiebreaks, first.data], ["7", "123456789.123456789", { data: `${big}` }, data]);
  assert.deepEqual([second.score, second.tiebreaks, second.at], [0.1, { data: 7 }, "2026-05-04T11:00:00Z"]);
  const asStrings = await new Laurel({ url, key, scores: "strings" }).board("exact").entry("8");
  assert.deepEqual([asStrings.score, asStrings.tiebreaks, asStrings.rank], ["0.1", { data: "7" }, 2]);
});

test("rules", async () => {
  const board = await boardOf("rules", { title: "Old", capacity: 5 });
  const { info, etag } = await board.taggedInfo();
  assert.deepEqual(info, await board.info());
  const patched = await board.patch({ capacity: null });
  assert.deepEqual([patched.title, patched.capacity], ["Old", undefined]);

  const once = direct.board("rules");
  await assert.rejects(once.patch({ title: "New" }, { ifMatch: etag }), { code: "precondition_failed", status: 412 });
  await assert.rejects(once.put({}, { ifNoneMatch: "*" }), { code: "precondition_failed" });
  assert.equal((await once.patch({ title: "New" }, { ifMatch: (await once.taggedInfo()).etag })).title, "New");
  assert.deepEqual((await laurel.boards({ prefix: "rul" })).boards.map(({ id }) => id), ["rules"]);

  for (let i = 0; i < 4; i++) {
    await once.put();
    await board.delete();
  }
  await assert.rejects(board.info(), { code: "board_not_found" });
});

test("reads", async () => {
  const board = await boardOf("reads", { periods: ["day"], segments: ["city"], tiers: [{ name: "gold", rank: 1 }] });
  await board.submit({ member: "cy", score: 5, segments: { city: "a&b" } });
  await laurel.member("cy").setFriends(["ana"]);

  assert.deepEqual(members(await board.entries({ gte: 20n, from: "bottom", segment: undefined })), ["b/o?", "ana"]);
  assert.deepEqual(members(await board.entries({ segment: "city:a&b" })), ["cy"]);
  assert.deepEqual(members(await board.around("ana", { radius: 1 })), ["ana", "b/o?"]);
  assert.deepEqual(members(await board.friends("cy")), ["ana", "cy"]);
  assert.deepEqual((await board.lookup(["cy", "no"])).missing, ["no"]);
  assert.equal((await board.history("b/o?")).history[0].period.id, "2026-05-04");
  assert.equal((await board.rankings("cy")).rankings[1].segment, "city:a&b");
  assert.deepEqual(await board.rankOf(25n), { rank: 2, total: 3 });
  assert.equal((await board.stats({ buckets: 1 })).median, 20);
  assert.deepEqual((await board.tiers()).tiers, [{ name: "gold", count: 1, cutoff: 30 }]);
  assert.equal((await board.periods()).periods.length, 1);
  assert.deepEqual((await board.segments()).segments, [{ segment: "city:a&b", total: 1 }]);
  assert.equal((await laurel.member("cy").entries({ boards: "reads" })).entries[0].rank, 3);

  const paged = [];
  for await (const page of pages((cursor) => board.entries({ limit: 2, cursor }))) paged.push(members(page));
  assert.deepEqual(paged, [["ana", "b/o?"], ["cy"]]);
});

test("members", async () => {
  const board = await boardOf("people");
  const ana = laurel.member("ana");
  await ana.setProfile({ name: "Ana Kim", url: "https://example.com" });
  assert.deepEqual(await ana.patchProfile({ url: null }), await ana.profile());
  assert.deepEqual((await laurel.searchMembers("kim")).members, [{ member: "ana", name: "Ana Kim" }]);
  await ana.addFriend("b/o?");
  assert.deepEqual([await ana.hasFriend("b/o?"), await ana.friends()], [true, { friends: ["b/o?"], requests: [] }]);
  await ana.removeFriend("b/o?");
  assert.equal(await ana.hasFriend("b/o?"), false);

  assert.deepEqual(await board.like("ana", "cy"), { likes: 1 });
  assert.deepEqual((await board.likes("ana")).members, ["cy"]);
  const { profile, likes } = await board.entry("ana", { include: ["profile", "likes"] });
  assert.deepEqual([profile?.name, likes], ["Ana Kim", 1]);
  assert.deepEqual(await board.unlike("ana", "cy"), { likes: 0 });
  await ana.erase();
  await assert.rejects(ana.profile(), { code: "member_not_found" });
});

test("moderation", async () => {
  const board = await boardOf("moderated", { log: "1h" });
  await board.ban("ana");
  await laurel.member("cy").ban();
  assert.deepEqual([(await board.bans()).members, (await laurel.bans()).members], [["ana"], ["cy"]]);
  await board.unban("ana");
  await laurel.member("cy").unban();

  await board.void("ana", { refs: [(await board.log("ana")).log[0].ref] });
  assert.equal((await board.correct("cy", { score: 99n })).rank, 1);
  assert.deepEqual(members(await board.pop()), ["cy"]);
  await board.submit({ member: "di", score: 1 });
  await board.remove("b/o?");
  assert.deepEqual(members(await board.entries()), ["di"]);
  await board.clear({});
  assert.equal((await board.entries()).total, 0);
});

test("matches", async () => {
  const board = laurel.board("ladder");
  await board.put({ matches: { system: "elo" } });
  const sides = [
    { member: "ana", score: 2n },
    { member: "bo", score: 1 },
  ];
  const { results } = await board.putMatch("final/1", { sides, at: new Date(0) });
  assert.deepEqual([results[0]?.score, (await board.match("final/1")).results[1]?.change], [1516, -16]);
  assert.equal((await board.matches({ member: "bo" })).matches[0]?.id, "final/1");
  await board.deleteMatch("final/1");
  await assert.rejects(board.match("final/1"), { code: "match_not_found" });
});

test("leagues", async () => {
  const divisions = [{ name: "bronze" }, { name: "gold" }];
  const board = await boardOf("league", { periods: ["week"], leagues: { divisions } });
  await board.setDivision("di", "gold");
  assert.deepEqual([(await board.league("di")).division, (await board.league("ana")).group?.total], ["gold", 3]);
});

test("tournaments and finals", async () => {
  const board = laurel.board("cup");
  const season = { name: "one", starts_at: "2020-01-01T00:00:00Z", ends_at: "2999-01-01T00:00:00Z" };
  await board.put({ periods: ["season"], seasons: [season], close_after: "0s", tournament: { attempts: 1, join: true } });
  await board.join("ana", { extra_attempts: 1 });
  await board.join("bo");
  await board.leave("bo");
  const receipt = await board.submit({ member: "ana", score: 1 }, { passed: 1 });
  assert.deepEqual([receipt.attempts_left, receipt.results[0]?.passed], [1, []]);
  assert.deepEqual((await board.entrants()).entrants, [await board.entrant("ana")]);

  await board.patch({ seasons: [{ ...season, ends_at: "2021-01-01T00:00:00Z" }] });
  assert.equal((await board.makeFinals("season:one")).total, 1);
  const claimed = await board.claim("season:one", "ana", "x");
  await assert.rejects(board.claim("season:one", "ana", "y"), { code: "already_claimed" });
  assert.equal((await board.finals("season:one")).entries[0]?.claimed_at, claimed.claimed_at);
  assert.deepEqual((await laurel.member("ana").finals()).finals, [claimed]);
});

test("files and operations", async () => {
  const board = laurel.board("files");
  const refused = await board.import("member,score\nana,x\n").catch((error) => error);
  assert.equal(refused.report.bad_rows[0].line, 2);
  await board.import(new Blob(["who,score\nana,5\n"]), { member_column: "who", operator: "sum" });
  assert.match(await (await board.export({ bom: false })).text(), /^rank,member,score.*\n1,ana,5,/);
  for (let run = 0; run < 2; run++) await board.submitImport([{ member: "ana", score: 1, id: "1" }], { mode: "id" });
  assert.equal((await board.entry("ana")).score, 6);
  assert.equal((await board.imports()).imports[0].state, "complete");

  assert.ok((await (await laurel.backup()).arrayBuffer()).byteLength > 0);
  assert.deepEqual([await laurel.ping(), await laurel.health()], [{ status: "ok" }, { status: "ok" }]);
  assert.match(await laurel.metrics(), /laurel_/);
  assert.equal((await laurel.openAPI()).openapi, "3.1.0");
});

test("refusals", async () => {
  const board = await boardOf("refusing", { rate_limit: { count: 1, per: "1m" } });
  await assert.rejects(board.entry("nobody"), LaurelError);
  await assert.rejects(board.submit({ member: "di", score: 1.5 }), { code: "invalid", status: 422, field: "score" });
  await assert.rejects(board.submit({ member: "ana", score: 1 }), { code: "rate_limited", retryAfter: 60 });
  await assert.rejects(new Laurel({ url }).boards(), { code: "unauthorized", status: 401 });
  await assert.rejects(new Laurel({ url, token }).boards(), { code: "forbidden", status: 403 });
  // @ts-expect-error: there is no such parameter
  await assert.rejects(board.entries({ limt: 1 }), { code: "invalid", field: "limt" });
  // @ts-expect-error: no operator has this name
  await assert.rejects(board.put({ operator: "most" }), { code: "invalid" });
  // @ts-expect-error: an unset variable must not widen a removal to every segment
  await assert.rejects(board.remove("ana", { segment: null }), { code: "invalid" });
});

for (const [name, address] of [["direct", url], ["breaking", lossyURL]]) {
  test(`a live page over a ${name} stream shows each change once, and ends with its board`, async () => {
    const board = direct.board(name);
    await board.put({ access: { read: "players" } });
    const watched = new Laurel({ url: address, token: async () => token }).board(name);
    /** @type {number[]} */
    const totals = [];
    await assert.rejects(
      async () => {
        for await (const { total } of watched.live({ limit: 1 })) {
          totals.push(total);
          await (total < 2 ? board.submit({ member: `é${total}`, score: 1 }) : board.delete());
        }
      },
      { code: "board_not_found" },
    );
    assert.deepEqual(totals, [0, 1, 2]);
  });
}
