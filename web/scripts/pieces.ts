// Bundling one script, and naming what comes of it.

import { createHash } from "node:crypto";
import { basename } from "node:path";

import { build, type BuildOptions, type OutputFile } from "esbuild";

export type Contents = string | Uint8Array;

/** `tests/browsers.test.ts` works these out from the features that the site uses. */
export const OLDEST_BROWSERS = { chrome: 109, edge: 109, firefox: 113, safari: 16.4, ios: 16.4 };

/** In the order in which a handout includes them. */
export const HANDOUT_SHEETS = [
  "../src/render/html/blocks.css",
  "../src/render/html/document.css",
  "../src/course/handout/style.css",
];

export function fingerprint(contents: Contents): string {
  return createHash("sha256").update(contents).digest("hex").slice(0, 12);
}

function integrity(contents: Contents): string {
  return `sha256-${createHash("sha256").update(contents).digest("base64")}`;
}

/** As a content security policy names an inline script or style. */
export function allowed(text: string): string {
  return `'${integrity(text)}'`;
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
    target: Object.entries(OLDEST_BROWSERS).map(([name, version]) => `${name}${version}`),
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

/** The service worker that holds `page`, and keeps `files`. */
export async function serviceWorker(page: string, files: Map<string, Contents>): Promise<string> {
  const values = {
    SITE_PAGE: page,
    SITE_VERSION: fingerprint(page),
    SITE_FILES: [...files].map(([name, contents]) => ({ name, integrity: integrity(contents) })),
  };
  return only(await bundle("service-worker.ts", values), /\.js$/).text;
}
