/** Whether the caller gave a submission an id. */
export function hasID({ id }: { id?: unknown }): boolean {
  return id != null && id !== "";
}

/**
 * For how many milliseconds a call may be repeated with an id that the client made. That leaves its last attempt a minute
 * to arrive while the server still remembers the id.
 */
const madeIDLife = 9 * 60_000;

/** Makes a submission or a pop safe to send again. The caller's object is left as it is. */
export function withID<T extends { id?: string; retry_window?: string }>(body: T): T {
  if (hasID(body)) return body;
  // crypto.randomUUID is missing on a page that is not served over HTTPS.
  const [high, low] = crypto.getRandomValues(new BigUint64Array(2));
  return { ...body, id: `${high.toString(36)}-${low.toString(36)}`, retry_window: body.retry_window ?? "10m" };
}

/** How long a call is safe to repeat for, once each of these has been through `withID`. */
export function safeFor(bodies: readonly { id?: unknown }[]): number {
  return bodies.every(hasID) ? Infinity : madeIDLife;
}

/** An id that a call made up can only have been used by that call, so to its caller nothing is a duplicate. */
export function asFirst<T extends { duplicate?: boolean }>(receipt: T, submission: { id?: unknown }): T {
  return receipt.duplicate && !hasID(submission) ? { ...receipt, duplicate: false } : receipt;
}
