// Uses the site in a frame as a busy player would, and tells the host when it has done.

const [HANDS, REVIEWS] = [12, 3]; // so many hands before each review
const frame = document.querySelector("iframe");
const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

async function find(selector, text = "") {
  for (;;) {
    const found = [...frame.contentDocument.querySelectorAll(selector)].find((each) => each.textContent.includes(text));
    if (found) return found;
    await pause(50);
  }
}

async function tap(selector, text) {
  (await find(selector, text)).click();
  await pause(100);
}

async function analyse(number) {
  const deck = [..."SHCD"].flatMap((suit) => [..."9TJQKA"].map((rank) => rank + suit));
  const step = number % 2 ? 5 : 7;
  for (let card = 0; card < 6; card += 1) await tap(`[data-key="deck ${deck[(number + card * step) % 24]}"]`);
  await find(".advice[data-state=done]");
  await tap("button", "New hand");
}

async function review(number) {
  frame.contentWindow.location.hash = "review?new";
  const [input, chosen] = [await find(".drop input[type=file]"), new DataTransfer()];
  chosen.items.add(new frame.contentWindow.File([await (await fetch(`game-${number}.txt`)).blob()], "game.txt"));
  input.files = chosen.files;
  input.dispatchEvent(new Event("change"));
  await find(".chart");
}

await find(".deck");
// A phone has more cores than the site uses, so this gives the most workers that it has on one.
Object.defineProperty(frame.contentWindow.navigator, "hardwareConcurrency", { value: 8 });
for (let game = 0; game < REVIEWS; game += 1) {
  await tap(".tabs a", "Analyse");
  for (let hand = 0; hand < HANDS; hand += 1) await analyse(HANDS * game + hand);
  await review(game);
  if (game) continue;
  await tap(".tabs a", "Quiz");
  await tap("button", "Start the quiz");
  await find(".stage");
}
await fetch("done");
