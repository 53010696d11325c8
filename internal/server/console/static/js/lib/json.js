/** A JSON number that a JavaScript number would change, such as most of int64. */
export class Digits {
  #text;

  /** @param {string} text */
  constructor(text) {
    this.#text = text;
  }

  toString() {
    return this.#text;
  }

  toJSON() {
    return JSON.rawJSON(this.#text);
  }
}

/**
 * Parses JSON without rounding any number.
 * @param {string} text
 * @returns {any}
 */
export function parseExact(text) {
  return JSON.parse(text, (_key, value, context) =>
    typeof value === "number" && context?.source && context.source !== String(value)
      ? new Digits(context.source)
      : value,
  );
}
