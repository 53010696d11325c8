// The game itself, which knows nothing of Laurel. Lengths are in hundredths of the stage's width.

const baseWidth = 50;
const perfectFit = 1.5;
const floorsInView = 7; // above these, the tower sinks as it grows
const longestFrame = 50; // milliseconds; a page that stalls does not make the slab jump

/** @typedef {{ left: number, width: number }} Span */

/**
 * Plays one round, in which each press on the stage drops a slab. What overhangs is cut off, and a miss ends it.
 * @param {HTMLElement} stage
 * @param {HTMLElement} tower
 * @param {(score: number) => void} showScore
 * @returns {Promise<number>} the score
 */
export async function playRound(stage, tower, showScore) {
  let top = buildBase(tower);
  let score = 0;
  for (let floor = 1; ; floor++) {
    showScore(score);
    tower.style.setProperty("--sunk", String(Math.max(0, floor - floorsInView)));
    const dropped = await slideUntilPress(stage, tower, floor, top.width);

    if (Math.abs(dropped.left - top.left) <= perfectFit) {
      addSlab(tower, floor, top, "perfect");
      score += 2;
      continue;
    }
    const width = top.width - Math.abs(dropped.left - top.left);
    if (width <= 0) {
      addSlab(tower, floor, dropped, "falling");
      return score;
    }
    const overhangLeft = dropped.left < top.left ? dropped.left : top.left + top.width;
    addSlab(tower, floor, { left: overhangLeft, width: top.width - width }, "falling");
    top = { left: Math.max(dropped.left, top.left), width };
    addSlab(tower, floor, top, "laid");
    score += 1;
  }
}

/**
 * Clears the stage for a round.
 * @param {HTMLElement} tower
 * @returns {Span}
 */
export function buildBase(tower) {
  const base = { left: (100 - baseWidth) / 2, width: baseWidth };
  tower.replaceChildren();
  for (const floor of [-2, -1, 0]) addSlab(tower, floor, base, "laid");
  return base;
}

/**
 * Slides a slab to and fro, faster on each floor, and returns where it was when the player let go.
 * @type {(stage: HTMLElement, tower: HTMLElement, floor: number, width: number) => Promise<Span>}
 */
async function slideUntilPress(stage, tower, floor, width) {
  const speed = Math.min(55 + 2.5 * floor, 130) / 1000;
  const [from, to] = floor % 2 ? [-width / 2, 100 - width / 2] : [100 - width / 2, -width / 2];
  const span = { left: from, width };
  const slab = addSlab(tower, floor, span, "sliding");

  let travelled = 0;
  /** @type {number | undefined} */
  let before;
  let frame = requestAnimationFrame(function move(now) {
    travelled += Math.min(now - (before ?? now), longestFrame) * speed;
    before = now;
    const share = 1 - Math.abs(1 - ((travelled / 100) % 2)); // from 0 to 1, and back
    span.left = from + (to - from) * share;
    slab.style.left = `${span.left}%`;
    frame = requestAnimationFrame(move);
  });

  await nextPress(stage);
  cancelAnimationFrame(frame);
  slab.remove();
  return span;
}

/**
 * Waits for a finger, a mouse button or a key to go down. A click would come only when it is let go.
 * @param {HTMLElement} stage
 * @returns {Promise<void>}
 */
export function nextPress(stage) {
  const listening = new AbortController();
  return new Promise((resolve) => {
    const press = () => {
      listening.abort();
      resolve();
    };
    /** @param {KeyboardEvent} event */
    const pressKey = ({ key, repeat }) => !repeat && [" ", "Enter"].includes(key) && press();
    stage.addEventListener("pointerdown", press, { signal: listening.signal });
    stage.addEventListener("keydown", pressKey, { signal: listening.signal });
  });
}

/** @type {(tower: HTMLElement, floor: number, span: Span, kind: "laid" | "perfect" | "sliding" | "falling") => HTMLElement} */
function addSlab(tower, floor, { left, width }, kind) {
  const slab = document.createElement("span");
  slab.className = `slab ${kind}`;
  slab.style.setProperty("--floor", String(floor));
  slab.style.left = `${left}%`;
  slab.style.width = `${width}%`;
  if (kind === "falling") slab.onanimationend = () => slab.remove();
  return tower.appendChild(slab);
}
