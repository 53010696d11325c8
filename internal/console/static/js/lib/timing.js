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
