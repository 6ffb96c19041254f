// Keeping the site on this device, and saying when there is a newer one.

import { signal } from "@preact/signals";

import { notify } from "./notices";

/** Whether the site would open with no network. */
export const isKeptOffline = signal(IS_ONE_FILE);

export async function keepOffline(): Promise<void> {
  // Only a secure site may have a service worker.
  if (IS_ONE_FILE || !("serviceWorker" in navigator)) return;
  const workers = navigator.serviceWorker;
  let hasVersion = workers.controller !== null;
  workers.addEventListener("controllerchange", () => {
    if (hasVersion)
      notify("There is a new version of hanoi.", { label: "Reload", run: () => location.reload() });
    hasVersion = true;
  });
  // With no network this fails, and the copy that is here goes on serving.
  workers.register("service-worker.js").catch(() => undefined);
  await workers.ready;
  isKeptOffline.value = true;
}
