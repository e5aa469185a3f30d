// The site's entry: the same page as the server's, with its requests answered in this browser.

import { answerLocally } from "../js/api.js";
import { answer, prepare } from "./host.js";
import { keepOffline } from "./offline.js";

answerLocally(answer);
prepare(keepOffline);
await import("../js/main.js");
