import { init } from "wuzi/core";
import { browserLanguage, WORDS } from "./words";

// The rest of the page asks the engine as it loads, and so is loaded after it.
init()
  .then(() => import("./ui/start"))
  .then(({ start }) => start())
  .catch((error: unknown) => {
    const splash = document.querySelector(".splash");
    splash?.setAttribute("role", "alert");
    splash?.replaceChildren(WORDS[browserLanguage()].cannotStart(String(error)));
  });
