// Play, before a game: the settings of a new one, and the list of earlier ones.

import { call } from "../api.js";
import { button, checkbox, h, panel, select, show } from "../dom.js";
import { capital, mediumDate } from "../format.js";
import { oneAtATime } from "../requests.js";
import { keepSetting, setting } from "../saved.js";
import { ownTerms, readTerms, termsEditor } from "../terms.js";

const STRENGTHS = ["beginner", "intermediate", "expert"].map((name) => [name, capital(name)]);

function pastGame({ id, day, words, status, problem }) {
  const link = (screen, text) =>
    h("a.button.quiet", { href: `#${screen}?game=${id}`, "aria-label": `${text} game ${id}` }, text);
  return h(
    "li",
    {},
    h("p", {}, h("b", {}, `Game ${id}`), ` ${mediumDate(day)}`, h("span.small.block", {}, problem ?? words)),
    status && h("div.row", {}, status !== "game-over" && link("play", "Resume"), link("review", "Review")),
  );
}

export async function playSetup(root, signal) {
  const guarded = oneAtATime(root);
  const settings = { strength: setting("strength", "expert"), tutor: setting("tutor", true), ...ownTerms() };
  const [terms, first] = await Promise.all([readTerms(settings, signal), call("games", undefined, signal)]);
  const onTerms = ({ rules, table }) => Object.assign(settings, { rules, table });
  const termsControls = termsEditor(signal, onTerms);
  termsControls.draw(terms);
  onTerms(terms);

  const onStart = guarded(async () => {
    await termsControls.settled();
    for (const name of ["strength", "tutor"]) keepSetting(name, settings[name]);
    location.hash = `play?game=${(await call("games", settings, signal)).id}`;
  });
  const form = panel(
    "A new game",
    h("p", {}, `${first.seating} The game is saved as you go.`),
    select("The other players", STRENGTHS, settings.strength, (value) => (settings.strength = value)),
    checkbox("A tutor offers a rethink before a mistake", settings.tutor, (value) => (settings.tutor = value)),
    termsControls.element,
    h("div.row", {}, button("Deal", onStart, { class: "primary" })),
  );

  const past = h("div.stack");
  function list(games, hasMore) {
    const onMore = guarded(async () => {
      const earlier = await call(`games?skip=${games.length}`, undefined, signal);
      list([...games, ...earlier.games], earlier.more);
    });
    const more = hasMore && h("div.row", {}, button("Earlier games", onMore, { class: "quiet" }));
    show(past, games.length > 0 && panel("Your games", h("ul.past", {}, games.map(pastGame)), more));
  }
  list(first.games, first.more);
  show(root, h("div.narrow.stack", {}, form, past));
}
