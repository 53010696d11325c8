/** @typedef {Record<string, string | number | boolean | undefined | ((event: any) => unknown)>} Attributes */

/**
 * Makes an HTML element. Strings among the children become text, never markup. An attribute such as `onclick`
 * takes a listener, and one that is false or undefined is left out.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} [attributes]
 * @param {...Child} children
 */
export function h(tag, attributes = {}, ...children) {
  return assemble(document.createElement(tag), attributes, children);
}

/**
 * Makes an SVG element, as {@link h} does.
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} [attributes]
 * @param {...Child} children
 */
export function svg(tag, attributes = {}, ...children) {
  return assemble(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * Replaces an element's children. If one of them has the keyboard's focus, it passes to the control that takes its
 * place, or else to the element, so that a redraw never sends the user back to the top of the page.
 * @param {Element} element
 * @param {...Child} children
 */
export function fill(element, ...children) {
  const focused = document.activeElement;
  const losesFocus = focused !== null && focused !== element && element.contains(focused);
  element.replaceChildren(...flatten(children));
  if (!losesFocus) return;
  const controls = [...element.querySelectorAll(focused.localName)];
  keepFocus(controls.find((control) => identity(control) === identity(focused)) ?? element);
}

/**
 * Gives the focus to an element, which need not be a control, and leaves the page where it is.
 * @param {Element} element
 */
export function keepFocus(element) {
  if (!(element instanceof HTMLElement || element instanceof SVGElement)) return;
  if (element.tabIndex < 0) element.tabIndex = -1;
  element.focus({ preventScroll: true });
}

/**
 * What tells a control from its neighbours, from one drawing to the next. Give `data-key` to those that look alike.
 * @param {Element} control
 */
function identity(control) {
  const values = ["data-key", "id", "href", "name", "aria-label"].map((name) => control.getAttribute(name));
  return values.find(Boolean) ?? control.textContent;
}

/**
 * Sets an element's text if it differs, so that a refresh does not undo the reader's selection.
 * @param {Element} element
 * @param {string} text
 */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/** @param {Element} element */
export function isOnScreen(element) {
  const { top, bottom } = element.getBoundingClientRect();
  return top < innerHeight && bottom > 0;
}

/**
 * Wraps a function that draws data, to skip the calls that would draw the same again.
 * @template T
 * @param {(data: T) => unknown} draw
 * @returns {(data: T) => void}
 */
export function whenChanged(draw) {
  let drawn = "";
  return (data) => {
    const next = JSON.stringify([data]);
    if (next !== drawn) draw(data);
    drawn = next;
  };
}

/**
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
function assemble(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.slice("on".length), value);
    else if (value !== undefined && value !== false) element.setAttribute(name, value === true ? "" : String(value));
  }
  element.append(...flatten(children));
  return element;
}

/**
 * @param {Child[]} children
 * @returns {(Node | string)[]}
 */
function flatten(children) {
  return children.flatMap((child) => (Array.isArray(child) ? flatten(child) : child || []));
}
