// Steps of the build that are slow, and keeping what they make.

import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { readdir, readFile, rename, rm, writeFile } from "node:fs/promises";

import { fingerprint, type Contents } from "./pieces";

/** `web/build` has built it. */
const PACKER = "../target/glue/debug/examples/pack";

/** With xz. */
export function pack(plain: Uint8Array): Uint8Array {
  return execFileSync(PACKER, { input: plain, maxBuffer: Infinity });
}

/** What `make` gives, which is kept under the name of the sources that it was made from. */
export async function kept(
  kind: string,
  sources: Contents[],
  make: () => Promise<Uint8Array> | Uint8Array,
): Promise<Uint8Array> {
  const file = `generated/${kind}.${fingerprint(sources.map(fingerprint).join())}`;
  if (!existsSync(file)) {
    const older = (await readdir("generated")).filter((name) => name.startsWith(`${kind}.`));
    await Promise.all(older.map((name) => rm(`generated/${name}`)));
    // A build that is interrupted must not leave half of it.
    await writeFile(`${file}.part`, await make());
    await rename(`${file}.part`, file);
  }
  return readFile(file);
}
