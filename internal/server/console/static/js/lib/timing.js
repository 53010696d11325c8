/**
 * Waits for a while, and then until the page is on screen, unless the signal has aborted.
 * @param {number} milliseconds
 * @param {AbortSignal} signal
 */
export async function pause(milliseconds, signal) {
  await new Promise((resolve) => setTimeout(resolve, milliseconds));
  if (!document.hidden || signal.aborted) return;
  await new Promise((resolve) => document.addEventListener("visibilitychange", resolve, { once: true }));
}

/**
 * Runs a task after every pause, until the signal aborts. Runs never overlap.
 * @param {number} milliseconds
 * @param {AbortSignal} signal
 * @param {() => unknown} task
 */
export async function repeat(milliseconds, signal, task) {
  for (;;) {
    await pause(milliseconds, signal);
    if (signal.aborted) return;
    await task();
  }
}

/**
 * Makes a function that runs a task once its calls have paused. Each call aborts the task before it, so a slow
 * answer to an earlier keystroke never replaces the answer to a later one.
 * @param {number} milliseconds
 * @param {AbortSignal} signal
 * @param {(signal: AbortSignal) => Promise<unknown>} task
 * @param {(error: unknown) => void} onFailure
 */
export function debounced(milliseconds, signal, task, onFailure) {
  let latest = new AbortController();
  return async () => {
    latest.abort();
    latest = new AbortController();
    const wanted = AbortSignal.any([signal, latest.signal]);
    await new Promise((resolve) => setTimeout(resolve, milliseconds));
    if (!wanted.aborted) await task(wanted).catch((error) => wanted.aborted || onFailure(error));
  };
}
