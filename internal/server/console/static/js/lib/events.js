import { parseExact } from "./json.js";

/** Makes a function that takes the pieces of a stream of server-sent events, and returns the events that each completes. */
export function eventReader() {
  let unfinished = "";
  return (/** @type {string} */ piece) => {
    const events = (unfinished + piece).split("\n\n");
    unfinished = events.pop() ?? "";
    return events.flatMap((event) => {
      const [name] = valuesOf("event", event);
      return name ? [{ name, data: parseExact(valuesOf("data", event).join("\n")) }] : [];
    });
  };
}

/** @type {(field: string, event: string) => string[]} */
function valuesOf(field, event) {
  const lines = event.split("\n").filter((line) => line.startsWith(`${field}:`));
  return lines.map((line) => line.slice(field.length + 1).trim());
}
