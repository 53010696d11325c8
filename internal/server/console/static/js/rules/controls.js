// The plain inputs that the rules form is made of. None has a placeholder, which would pass for a value.

import { formatDuration } from "../lib/format.js";
import { plainDuration, plainNumber, wholeNumber } from "../lib/typed.js";
import { commaList, input, select } from "../ui/forms.js";

/**
 * Makes an input for a rule. `read` gives undefined when it is left empty. `kept` is what an existing board has of a
 * list that may gain items and not lose any.
 * @typedef {(name: string, value: any, kept?: any[]) => {element: HTMLElement, read: () => any}} Control
 */

/**
 * A line of text. One that is not touched gives back its value as it was, with whatever the line cannot show.
 * @param {(value: any) => string} write
 * @param {(text: string) => unknown} parse
 * @param {import("../lib/dom.js").Attributes} [attributes]
 * @returns {Control}
 */
function line(write, parse, attributes) {
  return (name, value) => {
    const written = value === undefined ? "" : write(value);
    const element = input({ name, value: written, ...attributes });
    const read = () => (element.value.trim() === "" ? undefined : parse(element.value.trim()));
    return { element, read: () => (element.value === written ? value : read()) };
  };
}

/** @param {string} instant */
function localTime(instant) {
  const date = new Date(instant);
  return new Date(date.getTime() - date.getTimezoneOffset() * 60_000).toISOString().slice(0, 16);
}

export const text = line(String, String);
export const prose = line(String, String, { autocapitalize: false, spellcheck: false });
export const count = line(String, wholeNumber, { inputmode: "numeric" });
export const score = line(String, plainNumber);
export const duration = line(formatDuration, plainDuration);
export const timeOfDay = line(String, String, { type: "time" });
export const names = line((list) => list.join(", "), commaList);

/** An instant, in the reader's zone. */
export const instant = line(localTime, (typed) => new Date(typed).toJSON(), { type: "datetime-local", required: true });

/**
 * One of some values. The value "" stands for leaving the rule out.
 * @type {(options: Record<string, string>) => Control}
 */
export const choice = (options) => (name, value) => {
  const unlisted = value && !Object.hasOwn(options, value) ? { [value]: value } : {};
  const element = select({ name }, Object.entries({ ...unlisted, ...options }), value);
  return { element, read: () => element.value || undefined };
};

/** @type {(no: string, yes: string) => Control} */
export const either = (no, yes) =>
  converted(
    choice({ "": no, yes }),
    (value) => value && "yes",
    (chosen) => chosen && true,
  );

/**
 * A control for a value that has another shape in the form than in the API.
 * @type {(control: Control, toForm: (value: any) => unknown, fromForm: (shown: any) => unknown) => Control}
 */
export function converted(control, toForm, fromForm) {
  return (name, value, kept) => {
    const { element, read } = control(name, value === undefined ? undefined : toForm(value), kept);
    return { element, read: () => (read() === undefined ? undefined : fromForm(read())) };
  };
}
