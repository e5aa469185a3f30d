// The site's entry: the same page as the server's, with its requests answered in this browser.

import { answerLocally } from "../js/api.js";
import { adviseOnInstalling } from "./installing.js";
import { answer, prepare } from "./host.js";

if (!window.isTooOld) {
  answerLocally(answer);
  prepare();
  adviseOnInstalling();
  await import("../js/main.js");
}
