import { authorize, hasCode } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { refresh } from "../lib/links.js";
import { learnRights } from "../lib/rights.js";
import { storeKey } from "../lib/session.js";
import { actionForm, field } from "../ui/forms.js";
import { mark } from "../ui/icons.js";

/** Asks for a key, and then opens the screen that the address names. */
export function signInScreen() {
  const key = h("input", {
    name: "key",
    type: "password",
    autocomplete: "current-password",
    required: true,
    autofocus: true,
    pattern: "[ -~]+",
    title: "A key has only ASCII characters.",
  });

  async function signIn() {
    authorize(key.value.trim());
    await learnRights().catch((error) => {
      const refused = hasCode(error, "unauthorized", "forbidden");
      throw refused ? new Error("That is not one of this server's keys.") : error;
    });
    storeKey(key.value.trim());
    refresh();
  }

  const hint = "It is kept until you close this tab. The console offers what its role may do.";
  return h(
    "section",
    { class: "card sign-in" },
    mark(),
    h("h1", {}, "Sign in"),
    h("p", {}, "This server asks for a key."),
    actionForm(signIn, field("Key", key, hint), h("button", { type: "submit", class: "primary" }, "Sign in")),
  );
}
