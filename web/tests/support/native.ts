// The `hanoi` command, which `cargo test` has built, in a folder of its own.

import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { after } from "node:test";

const root = mkdtempSync(join(tmpdir(), "hanoi-"));
after(() => rmSync(root, { recursive: true }));

export function fixture(name: string): string {
  return readFileSync(join("../tests/fixtures", name), "utf8");
}

/** The code that does one of the course's tasks. */
export function model(lesson: string, id: string): string {
  const tasks: { task: string; typed: string }[] = JSON.parse(fixture("course-answers.json"))[lesson];
  return tasks.find(({ task }) => task === id)!.typed.replace(/submit$/, "");
}

export function scratchFolder(): string {
  return mkdtempSync(join(root, "lab-"));
}

export class Native {
  private readonly folder = scratchFolder();

  constructor(
    files: Record<string, string | Buffer> = {},
    private readonly timeZone = "UTC",
  ) {
    for (const [name, text] of Object.entries(files)) writeFileSync(join(this.folder, name), text);
  }

  run(args: string[], input = ""): string {
    const env = { ...process.env, HANOI_HOME: join(this.folder, "home"), TZ: this.timeZone };
    return execFileSync(resolve("../target/debug/hanoi"), args, {
      cwd: this.folder,
      env,
      input,
      encoding: "utf8",
      stdio: "pipe",
    });
  }

  path(name: string): string {
    return join(this.folder, name);
  }

  read(name: string): string {
    return readFileSync(join(this.folder, name), "utf8");
  }
}
