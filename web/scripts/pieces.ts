// Bundling one script, and naming what comes of it.

import { createHash } from "node:crypto";
import { basename } from "node:path";

import { build, type BuildOptions, type OutputFile } from "esbuild";

export type Contents = string | Uint8Array;

const BROWSERS = ["chrome111", "firefox114", "safari16.4"];

export function fingerprint(contents: Contents): string {
  return createHash("sha256").update(contents).digest("hex").slice(0, 12);
}

/** As a content security policy names an inline script or style. */
export function allowed(text: string): string {
  return `'sha256-${createHash("sha256").update(text).digest("base64")}'`;
}

export async function bundle(
  entry: string,
  values: object,
  options: BuildOptions = {},
): Promise<OutputFile[]> {
  const define = Object.fromEntries(
    Object.entries(values).map(([name, value]) => [name, JSON.stringify(value)]),
  );
  const { outputFiles } = await build({
    entryPoints: [`src/${entry}`],
    outdir: "dist",
    bundle: true,
    minify: true,
    target: BROWSERS,
    define,
    ...options,
    write: false,
  });
  return outputFiles;
}

export function only(files: OutputFile[], pattern: RegExp): OutputFile {
  const found = files.find((file) => pattern.test(basename(file.path)));
  if (!found) throw new Error(`The bundle has no file like ${pattern}.`);
  return found;
}
