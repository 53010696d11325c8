import { hasCode } from "./error.js";
import { Transport } from "./transport.js";
import type { GuestOptions, GuestStore, Options } from "./types.js";

type Guest = { member: string; secret: string };

/** Finds or makes a guest, and returns their id and the options of a client that calls as them. */
export async function signIn({ name, store = browserStore(), signal, ...options }: GuestOptions): Promise<[string, Options]> {
  const server = new Transport(options);
  const item = `laurel-guest ${options.url.replace(/\/+$/, "")}`;
  for (;;) {
    const saved = await store.getItem(item);
    const known = read(saved);
    const token = known && (await renew(server, known, signal));
    if (known && token) return [known.member, callingAs(known, token, options)];

    const made = await server.call("makeGuest", { body: { name }, signal });
    if ((await store.getItem(item)) !== saved) continue; // another tab was quicker
    await store.setItem(item, JSON.stringify({ member: made.member, secret: made.secret }));
    return [made.member, callingAs(made, made.token, options)];
  }
}

function browserStore(): GuestStore {
  if (globalThis.localStorage?.getItem === undefined) throw new TypeError("there is no localStorage here; give a store");
  return localStorage;
}

function read(saved: string | null | undefined): Guest | undefined {
  try {
    const { member, secret } = JSON.parse(saved ?? "");
    return member && secret ? { member, secret } : undefined;
  } catch {
    return undefined;
  }
}

/** Returns a new token, or nothing if the guest has been erased. */
async function renew(server: Transport, { member, secret }: Guest, signal?: AbortSignal): Promise<string | undefined> {
  try {
    return (await server.call("renewGuestToken", { ids: [member], body: { secret }, signal })).token;
  } catch (error) {
    if (hasCode(error, "unauthorized")) return undefined;
    throw error;
  }
}

/** Renews the token when the server refuses it, since a player's clock cannot be trusted to say when. */
function callingAs(guest: Guest, token: string, options: Options): Options {
  const { fetch: send = fetch } = options;
  const server = new Transport(options);
  return {
    ...options,
    token: () => token,
    async fetch(url, request) {
      const response = await send(url, request);
      const renewed = response.status === 401 && (await renew(server, guest, request?.signal ?? undefined));
      if (!renewed) return response;
      token = renewed;
      await response.body?.cancel();
      return send(url, { ...request, headers: { ...request?.headers, Authorization: `Bearer ${token}` } });
    },
  };
}
