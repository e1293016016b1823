// The script of the pages that `wuzi review --html` and `wuzi report --html` write.

import { showReview } from "./review";
import { showTournament } from "./tournament";

if (document.body.id === "review") showReview();
else showTournament();
