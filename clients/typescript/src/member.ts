import { hasCode } from "./error.js";
import type * as api from "./schema.js";
import type { Call, Transport } from "./transport.js";
import type { CallOptions, Input, Query, Reply, Route } from "./types.js";

/** A handle on what all boards share of a member. Members need no registering. */
export class Member {
  readonly #transport: Transport;
  readonly id: string;

  /** Use `Laurel.member`. */
  constructor(transport: Transport, id: string) {
    this.#transport = transport;
    this.id = id;
  }

  #call<R extends Route>(route: R, call: Call<R>, options?: CallOptions): Promise<Reply<R>> {
    return this.#transport.call(route, { ...options, ...call, ids: [this.id, ...(call.ids ?? [])] });
  }

  /** The profile. It throws `member_not_found` if there is none. */
  profile(options?: CallOptions): Promise<api.Profile> {
    return this.#call("getProfile", {}, options);
  }

  /** Replaces the profile. */
  setProfile(profile: api.Profile, options?: CallOptions): Promise<api.Profile> {
    return this.#call("putProfile", { body: profile }, options);
  }

  /** Merges into the profile, and makes it if there is none. `null` removes a field. */
  patchProfile(changes: api.ProfilePatch, options?: CallOptions): Promise<api.Profile> {
    return this.#call("patchProfile", { body: changes }, options);
  }

  /** The member's entry on each board. A page may be short, or empty, and still have a `next_cursor`. */
  entries(query?: Query<"listMemberEntries">, options?: CallOptions): Promise<api.MemberEntries> {
    return this.#call("listMemberEntries", { query }, options);
  }

  /** The member's entries in all finals. A page may be short, or empty, and still have a `next_cursor`. */
  finals(query?: Query<"listMemberFinals">, options?: CallOptions): Promise<api.MemberFinals> {
    return this.#call("listMemberFinals", { query }, options);
  }

  /** The member's friends and `requests`, or with `mutual_with` those whom another has too. */
  friends(query?: Query<"listFriends">, options?: CallOptions): Promise<api.FriendList> {
    return this.#call("listFriends", { query }, options);
  }

  /** Replaces the list of friends. No other member's list changes. */
  setFriends(friends: readonly string[], options?: CallOptions): Promise<api.FriendList> {
    return this.#call("putFriends", { body: { friends } }, options);
  }

  /** Whether someone is in the member's list. */
  async hasFriend(friend: string, options?: CallOptions): Promise<boolean> {
    try {
      await this.#call("hasFriend", { ids: [friend] }, options);
      return true;
    } catch (error) {
      if (hasCode(error, "member_not_found")) return false;
      throw error;
    }
  }

  /** Adds someone to the member's list. From a player it is a request, until the other has asked too. */
  addFriend(friend: string, options?: CallOptions): Promise<void> {
    return this.#call("addFriend", { ids: [friend] }, options);
  }

  /** Takes someone out of the member's list. From a player it ends a friendship or a request both ways. */
  removeFriend(friend: string, options?: CallOptions): Promise<void> {
    return this.#call("removeFriend", { ids: [friend] }, options);
  }

  /** Bans the member from every board, those made later too. */
  ban({ reason, until, ...options }: Input<api.BanTerms> & CallOptions = {}): Promise<void> {
    return this.#call("banEverywhere", { body: { reason, until } }, options);
  }

  /** Lifts the ban from every board. A board's own ban stays. */
  unban(options?: CallOptions): Promise<void> {
    return this.#call("unbanEverywhere", {}, options);
  }

  /** Removes the member from everywhere. Only bans stay. */
  erase(options?: CallOptions): Promise<void> {
    return this.#call("eraseMember", {}, options);
  }
}
