// All that the game asks of Laurel: a guest, their name, their scores and a live table.
import { Laurel, LaurelError } from "./laurel.js";
import { buildBase, nextPress, playRound } from "./stack.js";

// `laurel demo` serves the game itself. On a site of your own, put your server's address here.
const url = location.origin;

/** @param {string} id */
const element = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
const nameInput = /** @type {HTMLInputElement} */ (element("name"));

// Not awaited here, so that the game can be played while the server is slow or away.
const signingIn = Laurel.guest({ url });

async function play() {
  const [stage, tower] = [element("stage"), element("tower")];
  buildBase(tower);
  for (;;) {
    await nextPress(stage);
    stage.classList.add("playing");
    const score = await playRound(stage, tower, (points) => (element("score").textContent = String(points)));
    element("headline").textContent = score === 1 ? "1 point" : `${score} points`;
    element("hint").textContent = "Tap to play again.";
    stage.classList.remove("playing");
    if (score > 0) submit(score).catch(showFailure);
    await new Promise((resolve) => setTimeout(resolve, 500)); // or a tap that came too late would start the next round
  }
}

/** @param {number} score */
async function submit(score) {
  const laurel = await signingIn;
  const { results } = await laurel.board("stack").submit({ score });
  const { changed, score: best, rank, total } = results[0];
  const standing = rank ? `, number ${rank} of ${total}` : ""; // a banned player has no rank
  element("hint").textContent = `${changed ? "Your best yet" : `Your best is ${best}`}${standing}. Tap to play again.`;
}

async function watchTable() {
  const laurel = await signingIn;
  for await (const { entries } of laurel.board("stack").live({ limit: 10, include: ["profile"] })) {
    element("table").replaceChildren(...entries.map((entry) => tableRow(entry, entry.member === laurel.me.id)));
  }
}

/** @type {(entry: import("./laurel.js").Entry, isMine: boolean) => HTMLElement} */
function tableRow({ rank, profile, score }, isMine) {
  const row = document.createElement("li");
  row.classList.toggle("mine", isMine);
  for (const text of [rank, profile?.name ?? "Anonymous", score]) {
    // Players choose their names, so a name is only ever text, and never innerHTML.
    row.appendChild(document.createElement("bdi")).textContent = String(text);
  }
  return row;
}

async function showName() {
  const { me } = await signingIn;
  try {
    const { name = "" } = await me.profile();
    nameInput.value ||= name;
  } catch (error) {
    if (!(error instanceof LaurelError && error.code === "member_not_found")) throw error;
  }
}

async function saveName() {
  const { me } = await signingIn;
  const { name } = await me.patchProfile({ name: nameInput.value });
  element("notice").textContent = `You play as ${name}.`;
  element("stage").focus({ preventScroll: true });
}

async function forget() {
  if (!confirm("Erase your name and your scores for good?")) return;
  const { me } = await signingIn;
  await me.erase();
  nameInput.value = "";
  location.reload(); // which makes a new guest
}

/** @param {Error} error */
function showFailure(error) {
  element("notice").textContent = `That did not work: ${error.message}.`;
}

element("naming").onsubmit = (event) => {
  event.preventDefault();
  saveName().catch(showFailure);
};
element("forget").onclick = () => forget().catch(showFailure);
for (const task of [play, watchTable, showName]) task().catch(showFailure);
