import { Board } from "./board.js";
import { signIn } from "./guest.js";
import { Member } from "./member.js";
import type * as api from "./schema.js";
import { asFirst, safeFor, withID } from "./submission.js";
import { Transport } from "./transport.js";
import type { CallOptions, GuestOptions, Input, Options, Query } from "./types.js";

/**
 * A Laurel server. A call that gets no reply, or a 503, is made again with growing pauses, and a submission without
 * an `id` is given one, so that it counts once. A call that fails throws a `LaurelError`.
 */
export class Laurel {
  readonly #transport: Transport;

  constructor(options: Options) {
    this.#transport = new Transport(options);
  }

  /**
   * A client for the guest whose secret is in the store, with that member as `me`. If there is none, or they have been
   * erased, it makes one. It renews their token by itself.
   */
  static async guest(options: GuestOptions): Promise<Laurel & { readonly me: Member }> {
    const [member, asGuest] = await signIn(options);
    const laurel = new Laurel(asGuest);
    return Object.assign(laurel, { me: laurel.member(member) });
  }

  /** The board with an id. */
  board(id: string): Board {
    return new Board(this.#transport, id);
  }

  /** The member with an id. */
  member(id: string): Member {
    return new Member(this.#transport, id);
  }

  /** The boards and their rules, in order of id. */
  boards(query?: Query<"listBoards">, options?: CallOptions): Promise<api.BoardList> {
    return this.#transport.call("listBoards", { ...options, query });
  }

  /** Applies scores, each to its own `board`. If one is invalid, none is applied. */
  async submitMany(
    scores: readonly Input<api.BoardSubmission>[],
    query?: Query<"submitMany">,
    options?: CallOptions,
  ): Promise<api.ReceiptList> {
    const call = { ...options, body: { scores: scores.map(withID) }, query, safeFor: safeFor(scores) };
    const reply = await this.#transport.call("submitMany", call);
    return { ...reply, receipts: reply.receipts.map((receipt, i) => asFirst(receipt, scores[i])) };
  }

  /** The members who are banned from every board. */
  bans(query?: Query<"listGlobalBans">, options?: CallOptions): Promise<api.BanList> {
    return this.#transport.call("listGlobalBans", { ...options, query });
  }

  /** The profiles in whose name a word begins with some text. */
  searchMembers(
    name: string,
    query?: Omit<Query<"searchMembers">, "name">,
    options?: CallOptions,
  ): Promise<api.MemberList> {
    return this.#transport.call("searchMembers", { ...options, query: { ...query, name } });
  }

  /** Makes a named key. It asks once: after `unavailable`, delete the key in case it was made, and call again. */
  createKey(terms: Input<api.KeyTerms>, options?: CallOptions): Promise<api.NewKey> {
    return this.#transport.call("createKey", { ...options, body: terms });
  }

  /** The named keys, without their secrets. */
  keys(options?: CallOptions): Promise<api.KeyList> {
    return this.#transport.call("listKeys", { ...options });
  }

  /** Ends a named key on every server within a second. */
  deleteKey(name: string, options?: CallOptions): Promise<void> {
    return this.#transport.call("deleteKey", { ...options, ids: [name] });
  }

  /** Who changed rules and keys, banned, corrected and deleted, newest first. */
  audit(query?: Query<"listAudit">, options?: CallOptions): Promise<api.AuditList> {
    return this.#transport.call("listAudit", { ...options, query });
  }

  /** Everything in the store. Read the response's `body`, which fails if the backup is cut short. */
  backup(options?: CallOptions): Promise<Response> {
    return this.#transport.download("backUp", { ...options });
  }

  /** Throws while the server or its store cannot be reached. It asks once. */
  ping(options?: CallOptions): Promise<api.Health> {
    return this.#transport.call("checkReadiness", { ...options });
  }

  /** Throws while the server's process does not answer. It asks once. */
  health(options?: CallOptions): Promise<api.Health> {
    return this.#transport.call("checkHealth", { ...options });
  }

  /** The server's Prometheus metrics. */
  metrics(options?: CallOptions): Promise<string> {
    return this.#transport.retry("getMetrics", { ...options }, (response) => this.#transport.orLost(response.text()));
  }

  /** The server's OpenAPI description. */
  openAPI(options?: CallOptions): Promise<Record<string, unknown>> {
    return this.#transport.call("getOpenAPI", { ...options });
  }
}
