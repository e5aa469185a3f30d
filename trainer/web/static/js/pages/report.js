// The page that `review --html` writes.

import { h, show } from "../dom.js";
import { pageData, setUpFrame } from "../frame.js";
import { reviewView } from "../review.js";

setUpFrame();
const review = pageData();
show(
  document.querySelector("main"),
  h("h1.unseen", {}, document.title),
  reviewView(review, { load: (index) => review.games[index] }),
);
