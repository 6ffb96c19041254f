// What a user can do in a tab, and see there.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";

import type { Locator, Page } from "playwright-core";

export class Tab {
  constructor(readonly page: Page) {}

  get prompt(): Locator {
    return this.page.getByRole("textbox", { name: "Command" });
  }

  get stage(): Locator {
    return this.page.getByRole("region", { name: "Stage" });
  }

  get editor(): Locator {
    return this.page.getByRole("textbox", { name: "Your code" });
  }

  /** Puts code in place of all that is in the editor. */
  async write(code: string): Promise<void> {
    await this.editor.press("ControlOrMeta+a");
    await this.page.keyboard.insertText(code);
  }

  async code(): Promise<string> {
    return (await this.editor.locator(".cm-line").allTextContents()).join("\n");
  }

  button(name: string | RegExp): Locator {
    return this.page.getByRole("button", { name, exact: true });
  }

  peg(number: number | string): Locator {
    return this.button(new RegExp(`^Peg ${number}`));
  }

  node(name: string): Locator {
    return this.stage.locator(`[data-node="${name}"]`);
  }

  /** Waits until the page has started, and every command has been answered. */
  async ready(): Promise<void> {
    const inFront = ":is(.presenter, #app:not(:has(.presenter)) .play-screen)";
    await this.page.locator(`${inFront}[data-ready="true"]`).waitFor({ state: "attached" });
  }

  async press(target: string | RegExp | Locator): Promise<void> {
    await (typeof target === "string" || target instanceof RegExp ? this.button(target) : target).click();
    await this.ready();
  }

  async move(from: number | string, to: number | string): Promise<void> {
    await this.peg(from).click();
    await this.press(this.peg(to));
  }

  /** Returns the reply's text. */
  async type(line: string): Promise<string> {
    if (!(await this.prompt.isVisible())) await this.button("Prompt").click();
    await this.prompt.fill(line);
    await this.prompt.press("Enter");
    await this.ready();
    return this.reply();
  }

  /** As one who taps would have it, with the prompt put away. */
  async openTask(lesson: string, id: string): Promise<void> {
    await this.type(`learn ${lesson}; task ${id}`);
    if (await this.prompt.isVisible()) await this.button("Prompt").click();
  }

  /** Past any verdict and text, to the next task or the end. */
  async goOn(): Promise<void> {
    while (await this.button(/^(Continue|Try again)$/).isVisible())
      await this.pressAgain(/^(Continue|Try again)$/);
  }

  /** Reads on as far as a task, such as "Task 2 of 8". */
  async reaches(task: string): Promise<void> {
    const heading = this.page.getByRole("heading", { name: task });
    await this.comesTo(async () => {
      await this.ready();
      if (!(await heading.isVisible())) await this.goOn();
      return heading.isVisible();
    }, true);
  }

  async reply(): Promise<string> {
    return (await this.page.locator(".log").last().locator("> .entry").last().textContent()) ?? "";
  }

  commands(): Promise<string[]> {
    return this.page.locator(".log").last().locator(".command").allTextContents();
  }

  /** Each peg's disks from the top, as a screen reader is told them: "12 0 -". */
  async position(): Promise<string> {
    const labels = await Promise.all([0, 1, 2].map((peg) => this.peg(peg).getAttribute("aria-label")));
    return labels.map((label) => label?.slice("Peg 0".length).replace(/\D/g, "") || "-").join(" ");
  }

  async sees(text: string | RegExp): Promise<void> {
    await this.page.getByText(text).filter({ visible: true }).first().waitFor();
  }

  /** Waits for something that no single event announces. */
  async comesTo<T>(read: () => Promise<T>, expected: T): Promise<void> {
    const deadline = Date.now() + 30_000;
    while (JSON.stringify(await read()) !== JSON.stringify(expected) && Date.now() < deadline) {
      await this.page.waitForTimeout(50);
    }
    assert.deepEqual(await read(), expected);
  }

  /** Makes every use of the database fail, until it is called again or the page reloads. */
  async setStorageBroken(isBroken: boolean): Promise<void> {
    await this.page.evaluate(`
      window.soundTransaction ??= IDBDatabase.prototype.transaction;
      IDBDatabase.prototype.transaction = ${isBroken} ? undefined : soundTransaction;
      undefined`);
  }

  async reload(): Promise<void> {
    await this.page.reload();
    await this.ready();
  }

  async download(button: string | RegExp): Promise<{ name: string; text: string }> {
    const [download] = await Promise.all([this.page.waitForEvent("download"), this.button(button).click()]);
    return { name: download.suggestedFilename(), text: await readFile(await download.path(), "utf8") };
  }

  async choose(button: string, files: Record<string, string | Buffer>): Promise<void> {
    const [chooser] = await Promise.all([this.page.waitForEvent("filechooser"), this.button(button).click()]);
    const chosen = Object.entries(files).map(([name, text]) => ({
      name,
      mimeType: "",
      buffer: Buffer.from(text),
    }));
    await chooser.setFiles(chosen);
  }

  async drop(files: Record<string, string>): Promise<void> {
    const dataTransfer = await this.page.evaluateHandle((entries) => {
      const transfer = new DataTransfer();
      for (const [name, text] of entries) transfer.items.add(new File([text], name));
      return transfer;
    }, Object.entries(files));
    await this.page.locator(".drop-zone:visible").dispatchEvent("drop", { dataTransfer });
  }

  /** A second press on the spot of an answer, with no key between, would be taken for a double tap. */
  async pressAgain(target: string | RegExp | Locator): Promise<void> {
    await this.page.keyboard.press("Shift");
    await this.press(target);
  }

  async openSettings(): Promise<void> {
    await this.button(/student and settings/).click();
  }

  async untilKept(): Promise<void> {
    await this.openSettings();
    await this.sees("Everything but Python is on this device");
    await this.button("Close").click();
  }

  async isWorkingAs(name: string): Promise<void> {
    await this.button(new RegExp(`^${name}: student`, "i")).waitFor();
    await this.ready();
  }

  async switchTo(name: string): Promise<void> {
    await this.openSettings();
    await this.page.getByLabel("New student").fill(name);
    await this.page.getByLabel("New student").press("Enter");
    await this.isWorkingAs(name);
  }

  /** How many tasks the Course screen says are done. It is left showing. */
  async tasksDone(): Promise<number> {
    await this.openCourse();
    return Number(/done (\d+) of/.exec((await this.page.locator(".course > p").textContent()) ?? "")?.[1]);
  }

  /** On a phone, a lesson has the whole screen until it is left. */
  async openCourse(): Promise<void> {
    const leave = this.button(/^(Leave the lesson|End the practice)$/);
    await this.press((await this.button("Course").isVisible()) ? "Course" : leave);
  }

  async handIn(name: string): Promise<string> {
    await this.openCourse();
    await this.page.getByLabel("Your name").fill(name);
    return (await this.download("Download hand-in")).text;
  }
}
