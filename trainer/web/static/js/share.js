// Sending what is on screen to someone else. All of a link's content follows its "#", which no web host is sent.

import { addressOf, placeParts } from "./address.js";
import { call, follow, isSite } from "./api.js";
import { button, copyButton, h, problem, reveal, show } from "./dom.js";

const SERVED =
  "This link opens only where this server can be reached. The part from the # on also works after the address of any " +
  "euchre site.";

function sheet({ address, text, note }) {
  const link = location.origin + location.pathname + address;
  const post = isSite() ? `${text}\n\n${link}` : text;
  const send = () => navigator.share({ url: link }).catch(() => {}); // it also fails when the player backs out
  return [
    h(
      "div.row",
      {},
      isSite() && navigator.share && button("Send the link", send),
      copyButton("Copy the link", link),
      copyButton("Copy the text", post),
    ),
    h("textarea", { readonly: true, rows: 6, "aria-label": "Text for a forum post" }, post),
    [note, !isSite() && SERVED].map((words) => words && h("p.small", {}, words)),
  ];
}

/** A button for each label in `ways`. Copying is a second tap, since a browser allows it only straight after one. */
function control(ways) {
  const shown = h("div.stack");
  let working = new AbortController();
  async function open(label) {
    working.abort();
    working = new AbortController();
    show(shown, h("progress", { "aria-label": label }));
    try {
      show(shown, sheet(await ways[label](working.signal)));
      reveal(shown, "center");
    } catch (error) {
      if (error.name !== "AbortError") show(shown, problem(error.message));
    }
  }
  const buttons = Object.keys(ways).map((label) => button(label, () => open(label), { class: "quiet" }));
  return h("div.stack.share", {}, h("div.row", {}, buttons), shown);
}

const asPuzzle = (setup) => async (signal) => ({
  ...(await call("posts/puzzle", setup, signal)),
  address: addressOf(setup).replace("#analyse", "#puzzle"),
});

export const sharePuzzle = (setup) => control({ "Share this puzzle": asPuzzle(setup) });

/** `question` is the decision whose verdict is showing, which may be earlier than the position in `setup`. */
export function sharePosition(setup, question) {
  const { played, ...before } = question;
  const withVerdict = async (signal) => ({
    ...(await follow("posts/position", question, signal, () => {})),
    address: addressOf(setup),
  });
  return control({ "Share with the verdict": withVerdict, "Share as a puzzle": asPuzzle(before) });
}

export const shareGame = (review, place) =>
  control({
    "Share this game": async (signal) => {
      const { record, number, ...post } = await call(`reviews/${review}/games/${place.game}/post`, undefined, signal);
      return { ...post, address: `#game?${[...placeParts({ ...place, game: number }), `record=${record}`].join("&")}` };
    },
  });

export const shareAddress = (label, address, text) => control({ [label]: async () => ({ address, text }) });
