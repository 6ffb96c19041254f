// Hosts as they really are: a new version takes the old files away, a folder is listed, or the link is plain http.

import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { networkInterfaces } from "node:os";
import { test, type TestContext } from "node:test";

import sirv from "sirv";

import { fingerprint, serviceWorker } from "../scripts/pieces";
import { serve } from "../scripts/serve";
import { model } from "./support/native";
import { ANOTHER_MACHINE, copyOfSite, newProfile, openTab, siteAddress, visit } from "./support/site";
import type { Tab } from "./support/tab";

const ENTRANCES = ["hanoi.html", "index.html", "service-worker.js"];
const NEW_VERSION = "There is a new version of hanoi.";

/** Puts in a version whose every file has another name, and whose title is `title`. */
async function redeploy(folder: string, title: string) {
  const names = readdirSync(folder).filter((name) => !ENTRANCES.includes(name));
  const renamed = (name: string) => name.replace(".", "0.");
  const rewrite = (file: string) => {
    const text = readFileSync(`${folder}/${file}`, "utf8").replace(/<title>[^<]*/, `<title>${title}`);
    writeFileSync(
      `${folder}/${file}`,
      names.reduce((all, name) => all.replaceAll(name, renamed(name)), text),
    );
  };
  ["index.html", ...names.filter((name) => name.endsWith(".js"))].forEach(rewrite);
  for (const name of names) renameSync(`${folder}/${name}`, `${folder}/${renamed(name)}`);
  const kept = names.filter((name) => !/^(python|words)-.*\.bin/.test(name)).map(renamed);
  const files = new Map(kept.map((name) => [name, readFileSync(`${folder}/${name}`)]));
  const page = readFileSync(`${folder}/index.html`, "utf8");
  writeFileSync(`${folder}/service-worker.js`, await serviceWorker(page, files));
}

async function takeNewVersion(tab: Tab) {
  await tab.sees(NEW_VERSION);
  await Promise.all([tab.page.waitForEvent("load"), tab.button("Reload").click()]);
  await tab.ready();
  assert.equal(await tab.page.title(), "newer");
}

/** Waits until the service worker has looked for a successor, and any that it found has taken over or failed. */
async function lookForUpdate(tab: Tab) {
  await tab.page.evaluate("navigator.serviceWorker.ready.then((own) => own.update()).then(() => undefined)");
  const isSettled = "navigator.serviceWorker.ready.then((own) => !own.installing && !own.waiting)";
  await tab.comesTo(() => tab.page.evaluate(isSettled), true);
}

test("every file but the ways in is named for its contents", () => {
  // The bundler names scripts and styles in its own way.
  const isNamed = (name: string) =>
    /-[A-Z0-9]{8}\.(js|css)$/.test(name) || name.includes(fingerprint(readFileSync(`dist/${name}`)));
  assert.deepEqual(
    readdirSync("dist").filter((name) => !isNamed(name)),
    ENTRANCES,
  );
});

test("a new version of the site is offered, and keeps the work", async (t) => {
  const { folder, address } = await copyOfSite(t);
  const tab = await visit(address);
  await tab.untilKept();
  await tab.type("learn game; 0 1; 0 2; 1 2");
  await redeploy(folder, "newer");
  await tab.reload();
  await tab.sees(NEW_VERSION);
  // Its own editor is still to be had.
  await tab.button("Teach").click();
  await tab.page.getByRole("textbox", { name: "Lesson text" }).waitFor();
  await tab.press("Lesson");
  await takeNewVersion(tab);
  await tab.reaches("Task 2 of 8");
});

for (const serviceWorkers of ["allow", "block"] as const) {
  const which = serviceWorkers === "allow" ? "with" : "without";
  test(`a page ${which} a service worker, whose Python has left the host, recovers with all its work`, async (t) => {
    const { folder, address } = await copyOfSite(t);
    const tab = await openTab(await newProfile({ serviceWorkers }), address);
    if (serviceWorkers === "allow") await tab.untilKept();
    await tab.type("learn game; 0 1; 0 2; 1 2");
    // An editor fetches Python as it opens, and this one must not get it.
    const python = `${folder}/${readdirSync(folder).find((name) => /^python.*bin$/.test(name))}`;
    renameSync(python, `${python}.away`);
    await tab.type("learn writing; task factorial");
    await tab.write(model("writing", "factorial"));
    assert.match(await tab.type("call 1"), /Python has not been downloaded/);
    renameSync(`${python}.away`, python);
    await redeploy(folder, "newer");

    assert.match(await tab.type("submit"), /Python has moved, as there is a new version/);
    await tab.prompt.fill("half typed");
    await takeNewVersion(tab);
    assert.equal(await tab.prompt.inputValue(), "half typed");
    assert.match(await tab.type("submit"), /Correct/);
    assert.equal(await tab.tasksDone(), 2);
  });
}

test("a page that has started Python goes on through a new version", async (t) => {
  const { folder, address } = await copyOfSite(t);
  const tab = await visit(address);
  assert.match(await tab.type("call 1 + 1"), /returns 2/);
  await redeploy(folder, "newer");
  await lookForUpdate(tab);
  assert.match(await tab.type("call 2 + 2"), /returns 4/);
});

test("an editor that cannot be fetched is explained, and no reload loses work unasked", async (t) => {
  const { folder, address } = await copyOfSite(t);
  const profile = await newProfile({ serviceWorkers: "block" });
  const [tab, other] = [await openTab(profile, address), await openTab(profile, address)];
  await other.page.route("**/lesson-*.js", (route) => route.abort());
  await other.button("Teach").click();
  await other.sees("The editor could not be fetched.");

  await redeploy(folder, "newer");
  await tab.setStorageBroken(true);
  await tab.type("learn game; 0 1; 0 2; 1 2");
  await tab.button("Teach").click();
  await tab.button("Reload").click();
  await tab.sees("Reload, and lose work?");
  await tab.press("Cancel");
  assert.equal(await tab.tasksDone(), 1);
});

test("a stored page whose script has gone says to load it again", async () => {
  const page = await (await newProfile()).newPage();
  await page.route("**/main-*.js", (route) => route.fulfill({ status: 404 }));
  await page.goto(siteAddress());
  assert.match(await page.locator("body").innerText(), /^hanoi could not start/);
});

/** A host that answers its folder's address with a list of files. */
async function listingHost(t: TestContext) {
  const files = sirv("dist", { dev: true });
  const server = createServer((request, response) => {
    if (request.url === "/")
      response.writeHead(200, { "Content-Type": "text/html" }).end("<h1>Index of /</h1>");
    else files(request, response);
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  const close = () => server.close().closeAllConnections();
  t.after(close);
  return { address: `http://localhost:${(server.address() as AddressInfo).port}/`, close };
}

test("a host's list of files is never taken for the app", async (t) => {
  const host = await listingHost(t);
  const tab = await visit(`${host.address}index.html`);
  await tab.untilKept();
  await tab.reload();
  host.close();
  await tab.reload();
  assert.match(await tab.type("move 0 1"), /1 move made/);
});

test("nor is a version that has not all arrived, until it has", async (t) => {
  const { folder, address } = await copyOfSite(t);
  const tab = await visit(address);
  await tab.untilKept();
  await redeploy(folder, "newer");
  const script = `${folder}/${readdirSync(folder).find((name) => /^main.*js$/.test(name))}`;
  renameSync(script, `${script}.late`);
  writeFileSync(script, "<p>Sign in to the school's network</p>");
  await lookForUpdate(tab);
  await tab.reload();
  assert.equal(await tab.page.title(), "hanoi");

  renameSync(`${script}.late`, script);
  // A look that began before the file came may still be under way.
  await tab.comesTo(() => lookForUpdate(tab).then(() => tab.button("Reload").isVisible()), true);
  await takeNewVersion(tab);
});

test("over plain http from another machine, all but opening offline works", async () => {
  const tab = await visit(siteAddress().replace("localhost", ANOTHER_MACHINE));
  assert.equal(await tab.page.evaluate("isSecureContext"), false);
  assert.match(await tab.type("path Jewish Jamaican"), /3 steps/);
  assert.match(await tab.type("call 1 + 1"), /returns 2/);
  await tab.prompt.fill("diameter");
  await tab.prompt.press("Enter");
  await tab.press("Stop");
  await tab.switchTo("Ann");
  await tab.type("learn game; 0 1; 0 2; 1 2");
  await tab.reload();
  assert.equal(await tab.tasksDone(), 1);
  assert.match(await tab.handIn("Ann Lee"), /hanoi-handin/);
  await tab.openSettings();
  await tab.sees("it needs a connection to open");
  await tab.press("Close");

  await tab.button("Teach").click();
  await tab.button("Share").click();
  await tab.comesTo(async () => (await tab.page.getByLabel("Link").inputValue()) !== "", true);
  await tab.button("Copy the link").click();
  await tab.sees("Copied.");
  await tab.button("Close").click();
  await tab.prompt.press("ControlOrMeta+v");
  const pupil = await visit(await tab.prompt.inputValue());
  await pupil.reaches("Task 1 of");
  await pupil.sees("Move all three disks");
});

const RUN = ["--import", "tsx", "scripts/run.ts"];

test("web/run serves the network only with --lan, and then prints the addresses to type", async (t) => {
  const own = await serve("dist");
  own.close();
  assert.deepEqual(own.lanAddresses, []);

  const run = spawn(process.execPath, [...RUN, "--lan", "0"]);
  t.after(() => run.kill());
  const [local, ...others] = String(await once(run.stdout, "data")).match(/http:\S+/g)!;
  const networks = Object.values(networkInterfaces()).flat();
  const expected = networks.filter((each) => each?.family === "IPv4" && !each.internal);
  assert.deepEqual(
    others,
    expected.map((each) => local.replace("localhost", each!.address)),
  );
  for (const address of [local, ...others]) assert.match(await (await fetch(address)).text(), /<title>hanoi/);

  const refused = spawnSync(process.execPath, [...RUN, "--phone"], { encoding: "utf8" });
  assert.equal(refused.status, 1);
  assert.match(refused.stderr, /does not take --phone/);
});
