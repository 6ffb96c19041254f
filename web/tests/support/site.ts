// The real build, served from a folder of a host, and visitors who each have a browser profile of their own.

import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { cpSync } from "node:fs";
import { after, afterEach, before, type TestContext } from "node:test";

import type { Browser, BrowserContext, BrowserContextOptions } from "playwright-core";

import { launchChromium } from "../../scripts/browser";
import { serve, type Host } from "../../scripts/serve";
import { scratchFolder } from "./native";
import { Tab } from "./tab";

export const DESKTOP = { viewport: { width: 1280, height: 720 } };
export const PHONE = { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true };

/** A name for this machine that the browser does not know to be its own, and so takes for insecure. */
export const ANOTHER_MACHINE = "laptop.test";
const RESOLVING = ["--no-proxy-server", `--host-resolver-rules=MAP ${ANOTHER_MACHINE} 127.0.0.1`];

let browser: Browser;
let host: Host;
let profiles: BrowserContext[] = [];
/** Uncaught errors, breaches of the page's policy, and requests to other sites. Any of them fails the test. */
let faults: string[] = [];
let areBreachesExpected = false;

before(async () => {
  [browser, host] = await Promise.all([launchChromium(RESOLVING), serve("dist", { path: "/class/hanoi/" })]);
});

afterEach(async () => {
  const found = faults;
  await Promise.all(profiles.map((profile) => profile.close()));
  [profiles, faults, areBreachesExpected] = [[], [], false];
  assert.deepEqual(found, []);
});

after(async () => {
  await browser.close();
  host.close();
});

/** For a test of what the policy forbids. */
export function expectBreaches(): void {
  areBreachesExpected = true;
}

export function siteAddress(): string {
  return host.address;
}

/** On a host of its own, for a test that changes the site or takes it away. */
export async function copyOfSite(t: TestContext): Promise<Host & { folder: string }> {
  const folder = scratchFolder();
  cpSync("dist", folder, { recursive: true });
  const own = await serve(folder);
  t.after(() => own.close());
  return { ...own, folder };
}

export async function newProfile(options: BrowserContextOptions = DESKTOP): Promise<BrowserContext> {
  const profile = await browser.newContext({ reducedMotion: "reduce", ...options });
  profile.setDefaultTimeout(30_000);
  profile.on("weberror", (error) => faults.push(String(error.error().stack)));
  profile.on(
    "console",
    (message) =>
      !areBreachesExpected && /Content Security Policy/.test(message.text()) && faults.push(message.text()),
  );
  profile.on("request", (request) => {
    const { protocol, hostname } = new URL(request.url());
    const isOurs =
      ["blob:", "data:", "file:"].includes(protocol) || ["localhost", ANOTHER_MACHINE].includes(hostname);
    if (!isOurs) faults.push(request.url());
  });
  profiles.push(profile);
  return profile;
}

let tabsOpened = 0;

/** Its numbers differ for each tab and each reload, and are the same in every run. A test may set its own. */
function repeatableEntropy(): string {
  const first = createHash("sha256").update(`${process.env.HANOI_TEST_ENTROPY} ${++tabsOpened}`).digest();
  return `if (window === top && !Object.hasOwn(crypto, "getRandomValues")) {
    // A window's name outlasts a reload, and is there when storage is not.
    crypto.getRandomValues = (numbers) => numbers.fill(${first.readUInt32LE()} + ++window.name);
  }`;
}

/** `address` is relative to the site's. */
export async function openTab(profile: BrowserContext, address = ""): Promise<Tab> {
  const tab = new Tab(await profile.newPage());
  await tab.page.addInitScript(repeatableEntropy());
  await tab.page.goto(new URL(address, host.address).href);
  await tab.ready();
  return tab;
}

export async function visit(address = "", options?: BrowserContextOptions): Promise<Tab> {
  return openTab(await newProfile(options), address);
}
