// Giving the course's model answers by pressing.

import { fixture } from "./native";
import type { Tab } from "./tab";

export const ANSWERS: Record<string, { task: string; typed: string }[]> = JSON.parse(
  fixture("course-answers.json"),
);

async function isShowing(tab: Tab, selector: string) {
  return (await tab.stage.locator(selector).count()) > 0;
}

export async function pressOption(tab: Tab, letter: string) {
  await tab.pressAgain(tab.stage.locator(`.options button:has(.letter:text-is("${letter}"))`));
}

async function pressPath(tab: Tab, names: string[]) {
  const isDrawn = await isShowing(tab, "[data-node]");
  // A position is typed with slashes and drawn with spaces, but the jugs' states keep theirs.
  const node = (name: string) => tab.node(name).or(tab.node(name.replaceAll("/", " ")));
  for (const name of names.slice(1)) await tab.press(isDrawn ? node(name) : name);
}

async function submit(tab: Tab, code: string) {
  await tab.write(code);
  await tab.press("Submit");
}

async function give(tab: Tab, line: string) {
  const [verb, ...words] = line.split(" ");
  const answer = words.join(" ");
  if (verb === "move") return tab.move(words[0]!, words[1]!);
  if (verb === "use") {
    await tab.press(new RegExp(`^(a tower of )?${words[0]}$`));
    await tab.move(words[1]!, words[2]!);
    return tab
      .button("1 disk")
      .isVisible()
      .then((isThere) => isThere && tab.press("1 disk"));
  }
  if (verb === "keep") return tab.press("Keep");
  if (verb === "new")
    return tab.pressAgain(tab.stage.getByRole("button", { name: `${answer} disks` }).last());
  if (!["answer", "try", "guess"].includes(verb!)) return tab.type(line);

  if (await isShowing(tab, ".proof-builder, .several")) {
    for (const letter of words) await pressOption(tab, letter);
    return tab.press("Check");
  }
  if (await isShowing(tab, ".options")) return pressOption(tab, answer);
  if (await isShowing(tab, "textarea")) {
    await tab.page.getByLabel("Your answer").fill(answer);
    return tab.pressAgain("Check");
  }
  if (await isShowing(tab, ".board")) return tab.move(words[0]!, words[1]!);
  if (await isShowing(tab, ".search")) {
    const isList = await isShowing(tab, ".building");
    for (const name of words.filter((word) => word !== "-")) await tab.pressAgain(tab.node(name));
    return isList && tab.pressAgain(/^(Check|Nobody joins)$/);
  }
  return answer === "none" ? tab.press("No path") : pressPath(tab, answer.replaceAll('"', "").split(" -> "));
}

/** The task must be open. */
export async function answer(tab: Tab, lesson: string, id: string) {
  const { typed } = ANSWERS[lesson]!.find(({ task }) => task === id)!;
  if (typed.endsWith("submit")) await submit(tab, typed.replace(/submit$/, ""));
  else if (await isShowing(tab, ".code-pane")) await tab.press("Try it");
  else for (const line of typed.split(/\n|; /)) await give(tab, line);
}
