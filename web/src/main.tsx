import "./styles/index.css";

import { render } from "preact";

import { engineModule, wholeEngine } from "./engine/assets";
import { startApp } from "./state/app";
import { keepOffline, offerNewVersions } from "./state/offline";
import { App } from "./ui/App";

async function main(root: HTMLElement): Promise<void> {
  try {
    // The page is laid out and the storage is read while the engine downloads.
    const downloaded = engineModule();
    root.replaceChildren();
    render(<App />, root);
    offerNewVersions();
    await Promise.all([downloaded, startApp()]);
  } catch {
    render(null, root);
    root.replaceChildren();
    render(
      <p class="plain-message">hanoi could not start. Check your connection, and load this page again.</p>,
      root,
    );
    return;
  }
  // Where it is refused, the settings say that the site needs a connection.
  await wholeEngine()
    .then(keepOffline)
    .catch(() => undefined);
}

const root = document.getElementById("app");
// Otherwise `support.ts` has said why not.
if (root && "supported" in document.documentElement.dataset) void main(root);
