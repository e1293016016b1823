// The hosted page keeps a copy of itself, for when there is no network. The single file needs none.

import { notify } from "./notices";

export function keepOffline(): void {
  // Browsers offer service workers only over https, and on the device's own address.
  if (!document.querySelector("link[rel=manifest]") || !navigator.serviceWorker) return;
  let isInstalled = navigator.serviceWorker.controller !== null;
  navigator.serviceWorker.addEventListener("controllerchange", () => {
    if (isInstalled) notify({ phrase: (words) => words.updateReady, kind: "news", topic: "offline" });
    isInstalled = true;
  });
  navigator.serviceWorker.register("service-worker.js").catch((error: unknown) => {
    if (!isInstalled) notify({ phrase: (words) => words.notOffline(String(error)), kind: "news", topic: "offline" });
  });
}
