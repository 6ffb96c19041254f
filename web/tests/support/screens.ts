// Every screen of the page, and how to reach it as a new student.

import { fixture, model } from "./native";
import type { Tab } from "./tab";

async function teach(tab: Tab, button?: string) {
  await tab.button("Teach").click();
  await tab.button("Write and present").click();
  await tab.page.getByLabel("New lesson").selectOption("bfs");
  await tab.page.locator(".preview .hanoi-picture").first().waitFor();
  if (button) await tab.button(button).click();
}

export const SCREENS: Record<string, (tab: Tab) => Promise<unknown>> = {
  landing: async () => undefined,
  refusal: async (tab) => {
    await tab.move(0, 1);
    await tab.move(0, 1);
  },
  help: (tab) => tab.type("help"),
  solve: (tab) => tab.type("solve"),
  trace: async (tab) => {
    await tab.press("Step through");
    await tab.type("step 9");
  },
  proof: (tab) => tab.type("proof"),
  words: (tab) => tab.type("style words; move 0 1"),
  graph: (tab) => tab.type("graph example"),
  search: (tab) => tab.type("graph example; trace bfs A; step 4"),
  maze: async (tab) => {
    await tab.type("graph maze 7 9");
    await tab.press("Draw");
  },
  triangle: (tab) => tab.type("move 0 1; graph hanoi 3"),
  path: (tab) => tab.type("path Jewish Jamaican"),
  course: (tab) => tab.press("Course"),
  settings: async (tab) => {
    await tab.openSettings();
    await tab.page.getByText(/^Rename or remove/).click();
  },
  prose: (tab) => tab.type("learn recursion"),
  win: async (tab) => {
    await tab.openTask("game", "two");
    for (const [from, to] of ["01", "02", "12"]) await tab.move(from!, to!);
  },
  story: async (tab) => {
    await tab.type("learn puzzles");
    await tab.press(/^Task 10/);
  },
  "kept towers": (tab) => tab.openTask("recursion", "climb"),
  "board task": (tab) => tab.openTask("game", "four-clear"),
  "choice task": (tab) => tab.openTask("bfs", "whose-turn"),
  "number task": (tab) => tab.openTask("counting", "five"),
  "choices task": async (tab) => {
    await tab.openTask("game", "legal");
    await tab.stage.locator(".options button").first().click();
  },
  "picture task": (tab) => tab.openTask("bfs", "lists"),
  "lists task": (tab) => tab.openTask("bfs", "how-far"),
  "code task": (tab) => tab.openTask("recursion", "read-stack"),
  "triangle task": (tab) => tab.openTask("triangle", "hardest"),
  "worked instance": async (tab) => {
    await tab.openTask("counting", "rule");
    for (const line of ["answer 1", "", "answer 2"]) await tab.type(line);
  },
  practice: async (tab) => {
    await tab.press("Course");
    await tab.press("Start practising");
  },
  "path task": (tab) => tab.openTask("bfs", "by-eye"),
  "word task": (tab) => tab.openTask("words", "rabbit"),
  "recursion task": (tab) => tab.openTask("recursion", "write-helper"),
  "solver quiz": (tab) => tab.openTask("recursion", "predict"),
  "search quiz": async (tab) => {
    await tab.openTask("bfs", "run-bfs");
    for (const name of "Q") await tab.press(tab.node(name));
  },
  "proof task": async (tab) => {
    await tab.openTask("induction", "enough");
    for (let lines = 0; lines < 2; lines += 1) await tab.stage.locator(".options button").first().click();
  },
  "own proof": async (tab) => {
    await tab.openTask("proving", "odd-numbers");
    await tab.type("1; S(k+1) = (k+1)^2; = S(k) + 2k + 1");
  },
  "function task": async (tab) => {
    await tab.openTask("searching", "ben");
    await tab.press("Submit");
  },
  versions: async (tab) => {
    await tab.openTask("writing", "factorial");
    for (const code of [
      "def factorial(n):\n    return n * factorial(n - 1)\n",
      "def factorial(n): return 1",
    ]) {
      await tab.type(code);
    }
    await tab.button("Earlier versions").click();
    await tab.button("Bring back").waitFor();
  },
  "another's hand-in": async (tab) => {
    await tab.drop({ "one.json": fixture("stored/handin-1.json") });
    await tab.sees("Whose work is this?");
  },
  "own search": async (tab) => {
    await tab.type(`${model("searching", "distances")}trace call distances(graph, 'A'); step 5`);
  },
  "own tree": (tab) =>
    tab.type("def fib(n): return n if n < 2 else fib(n-1) + fib(n-2)\ntrace call fib(5); step 9"),
  "own solver": (tab) => tab.type(`${model("writing", "towers")}trace call move_tower(3, 0, 2); step 12`),
  "own quiz": (tab) => tab.type(`${model("writing", "factorial")}quiz call factorial(3); answer 2`),
  "lesson end": async (tab) => {
    for (const line of ["learn game", "task five-first", "skip"]) await tab.type(line);
    await tab.goOn();
  },
  "test end": async (tab) => {
    await tab.type("learn final; task 3; skip");
    await tab.sees("Go back to");
  },
  editor: (tab) => teach(tab),
  "your lessons": async (tab) => {
    await teach(tab);
    await tab.page.getByLabel("File name").fill("week1.md");
    await tab.button("Your lessons").click();
    await tab.button("Delete week1.md").waitFor();
  },
  share: (tab) => teach(tab, "Share"),
  handout: async (tab) => {
    await teach(tab, "Handout");
    await tab.page.frameLocator("dialog iframe").locator("h1").waitFor();
  },
  slide: async (tab) => {
    await teach(tab, "Present");
    await tab.page.locator(".slide .lesson-text").waitFor();
  },
  grades: async (tab) => {
    await tab.button("Teach").click();
    await tab.button("Grade").click();
    await tab.drop({
      "sample.md": fixture("stored/lesson-1.md"),
      "one.json": fixture("stored/handin-1.json"),
    });
    await tab.page.locator(".report").waitFor();
  },
};
