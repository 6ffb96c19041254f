// WebKitGTK, over WebDriver, on a screen of its own. Playwright drives only its own build of WebKit.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, rm } from "node:fs/promises";
import { createServer, type AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as pause } from "node:timers/promises";

import { findProgram } from "../../scripts/browser";

/** Only so that a broken test ends. */
const PATIENCE_MS = 180_000;
const ENTER = "\uE007";

async function freePort(): Promise<number> {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  await once(server.close(), "close");
  return port;
}

async function send<T>(address: string, body?: object): Promise<T> {
  const response = await fetch(address, body && { method: "POST", body: JSON.stringify(body) });
  const { value } = await response.json();
  if (!response.ok) throw new Error(`${value.error}: ${value.message}`);
  return value;
}

/** Tries until it gives something, through the errors of a page that is still being drawn. */
async function eventually<T>(what: string, attempt: () => Promise<T>): Promise<T> {
  let cause: unknown;
  for (const deadline = Date.now() + PATIENCE_MS; Date.now() < deadline; await pause(50)) {
    const found = await attempt().catch((error: unknown) => void (cause = error));
    if (found) return found;
  }
  throw new Error(`WebKit never came to this: ${what}`, { cause });
}

export class WebKit {
  private constructor(
    private readonly session: string,
    readonly close: () => Promise<void>,
  ) {}

  static async launch(): Promise<WebKit> {
    const [port, home] = [await freePort(), await mkdtemp(join(tmpdir(), "hanoi-webkit-"))];
    const command = ["dbus-run-session", findProgram("WEBKIT_DRIVER", ["WebKitWebDriver"]), `--port=${port}`];
    const driver = spawn(findProgram("XVFB_RUN", ["xvfb-run"]), ["--auto-servernum", ...command], {
      // With no graphics card, compositing only costs time.
      env: {
        PATH: process.env["PATH"],
        HOME: home,
        TMPDIR: home,
        NO_AT_BRIDGE: "1",
        WEBKIT_DISABLE_COMPOSITING_MODE: "1",
      },
      // The screen, the bus and the browser are then one group, which is ended together.
      detached: true,
      stdio: "ignore",
    });
    const close = async () => {
      if (driver.exitCode === null) process.kill(-driver.pid!);
      // The browser may still be writing there.
      await rm(home, { recursive: true, force: true, maxRetries: 10 });
    };
    for (const signal of ["SIGINT", "SIGTERM"])
      process.once(signal, () => close().finally(() => process.exit(1)));
    try {
      const address = `http://127.0.0.1:${port}`;
      await eventually("its driver answers", () => send(`${address}/status`));
      const { sessionId } = await send<{ sessionId: string }>(`${address}/session`, {
        capabilities: { alwaysMatch: { timeouts: { script: PATIENCE_MS } } },
      });
      return new WebKit(`${address}/session/${sessionId}`, close);
    } catch (error) {
      await close();
      throw error;
    }
  }

  async open(address: string): Promise<void> {
    // Otherwise an address that differs only after its # would not be loaded.
    for (const url of ["about:blank", address]) await send(`${this.session}/url`, { url });
    await this.ready();
  }

  async reload(): Promise<void> {
    await send(`${this.session}/refresh`, {});
    await this.ready();
  }

  evaluate<T>(expression: string): Promise<T> {
    return send(`${this.session}/execute/sync`, { script: `return ${expression}`, args: [] });
  }

  until<T>(expression: string): Promise<T> {
    return eventually(expression, () => this.evaluate<T>(expression));
  }

  async sees(text: string): Promise<void> {
    await this.until(`document.body.innerText.includes(${JSON.stringify(text)})`);
  }

  /** Presses the button whose name begins so. */
  async press(name: string): Promise<void> {
    const isNamed = `(button.getAttribute("aria-label") ?? button.textContent).startsWith(${JSON.stringify(name)})`;
    const button = `[...document.querySelectorAll("button")].find((button) => button.offsetParent && ${isNamed})`;
    await eventually(`${name} is pressed`, async () => {
      await send(`${await this.element(button)}/click`, {});
      return true;
    });
    await this.ready();
  }

  /** Types a line at the prompt, and returns the reply's text. */
  async type(line: string): Promise<string> {
    const prompt = await this.element(`document.querySelector("[aria-label=Command]")`);
    await send(`${prompt}/value`, { text: line + ENTER });
    const last = `document.querySelector(".log > .entry:last-of-type")`;
    await this.until(`${last}?.querySelector(".command")?.textContent.endsWith(${JSON.stringify(line)})`);
    await this.ready();
    return this.evaluate(`${last}.textContent`);
  }

  private async ready(): Promise<void> {
    await this.until(`document.querySelector('[data-ready="true"]') !== null`);
  }

  private async element(expression: string): Promise<string> {
    const [id] = Object.values(await this.until<Record<string, string>>(expression));
    return `${this.session}/element/${id}`;
  }
}
