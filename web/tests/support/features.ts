// The features that the site uses, by their names in MDN's compatibility data, and when each browser got them.

import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";

import type { BrowserName, Identifier } from "@mdn/browser-compat-data";
import ts from "typescript";

import { HANDOUT_SHEETS } from "../../scripts/pieces";

const data: Identifier = createRequire(import.meta.url)("@mdn/browser-compat-data");

function entry(feature: string): Identifier | undefined {
  return feature.split(".").reduce<Identifier | undefined>((parent, name) => parent?.[name], data);
}

const isKnown = (feature: string) => entry(feature)?.__compat !== undefined;

/** The first version with it, even in part, or with the prefix that the styles also give it. */
export function firstVersion(feature: string, browser: BrowserName): number {
  const prefixed = `-webkit-${feature.split(".")[2]}:`;
  const versions = [entry(feature)!.__compat!.support[browser] ?? []]
    .flat()
    .filter(({ flags, alternative_name }) => !flags && !alternative_name)
    .filter(({ version_removed, partial_implementation }) => !version_removed || partial_implementation)
    .filter(({ prefix }) => !prefix || (prefix === "-webkit-" && styles.includes(prefixed)))
    .map(({ version_added }) => parseFloat(String(version_added).replace("≤", "")) || Infinity);
  return Math.min(...versions);
}

function filesIn(folder: string, pattern: RegExp): string[] {
  const names = readdirSync(folder, { recursive: true, encoding: "utf8" });
  return names.filter((name) => pattern.test(name)).map((name) => `${folder}/${name}`);
}

function found(text: string, pattern: RegExp): string[] {
  return [...text.matchAll(pattern)].map(([, name]) => name!);
}

const styles = [...filesIn("dist", /\.css$/), ...HANDOUT_SHEETS]
  .map((file) => readFileSync(file, "utf8"))
  .join("\n");

export function styleFeatures(): string[] {
  const declarations = [...styles.matchAll(/[{;]\s*([a-z-]+):([^;{}]*)(?=[;}])/g)];
  const units = {
    viewport_percentage_units_dynamic: /\ddv[hw]/,
    container_query_length_units: /\dcq[hw]/,
    lh: /\dlh/,
  };
  return [
    ...declarations.flatMap(([, name, value]) => [
      `css.properties.${name}`,
      ...found(value!, /([a-z-]+)/g).map((word) => `css.properties.${name}.${word}`),
    ]),
    ...found(styles, /:([a-z][a-z-]*)(?=[^;{}]*\{)/g).map((name) => `css.selectors.${name}`),
    ...found(styles, /@([a-z-]+)/g).map((name) => `css.at-rules.${name}`),
    ...found(styles, /([a-z-]+)\(/g).flatMap((name) => [`css.types.${name}`, `css.types.color.${name}`]),
    ...Object.entries(units).flatMap(([name, unit]) => (unit.test(styles) ? `css.types.length.${name}` : [])),
  ].filter(isKnown);
}

/** Every name in our own scripts that TypeScript's library declares. Syntax is the bundler's to lower. */
export function scriptFeatures(): string[] {
  const { options } = ts.convertCompilerOptionsFromJson(
    { ...JSON.parse(readFileSync("tsconfig.json", "utf8")).compilerOptions, types: [] },
    ".",
  );
  const files = filesIn("src", /\.tsx?$/);
  const program = ts.createProgram(files, options);
  const checker = program.getTypeChecker();
  const features = new Set<string>();
  const visit = (node: ts.Node): void => {
    if (ts.isTypeNode(node)) return;
    const declared = ts.isIdentifier(node) && checker.getSymbolAtLocation(node)?.declarations?.[0];
    if (declared && program.isSourceFileDefaultLibrary(declared.getSourceFile())) {
      const receiver =
        ts.isPropertyAccessExpression(node.parent) && node.parent.name === node && node.parent.expression;
      const owners = receiver
        ? [
            (declared.parent as ts.InterfaceDeclaration).name?.text,
            checker.getTypeAtLocation(receiver).symbol?.name,
            receiver.getText(),
          ]
        : ["Window"];
      const names = owners.map((owner) => `${owner?.replace(/^Readonly|Constructor$/, "")}.${node.text}`);
      for (const name of receiver ? names : [...names, node.text]) {
        for (const area of ["api", "javascript.builtins"])
          features.add(`${area}.${name}`).add(`${area}.${name}_static`);
      }
    }
    node.forEachChild(visit);
  };
  for (const file of files) visit(program.getSourceFile(file)!);
  return [...features].filter(isKnown);
}

/** By their names in Binaryen. */
const WASM_FEATURES: Record<string, string> = {
  "bulk-memory": "webassembly.bulk-memory-operations",
  "bulk-memory-opt": "webassembly.bulk-memory-operations",
  "call-indirect-overlong": "webassembly.reference-types",
  "exception-handling": "webassembly.exception-handling",
  multivalue: "webassembly.multi-value",
  "mutable-globals": "webassembly.api.Global",
  "nontrapping-float-to-int": "webassembly.non-trapping-float-to-int-conversions",
  "reference-types": "webassembly.reference-types",
  "sign-ext": "webassembly.sign-extension-operations",
  simd: "webassembly.fixed-width-SIMD",
};

/** Fails if the module needs, or says that it needs, any but those above. */
export function wasmFeatures(file: string): string[] {
  const flags = Object.keys(WASM_FEATURES).map((name) => `--enable-${name}`);
  const printed = execFileSync(
    "node_modules/.bin/wasm-opt",
    [file, "--quiet", "--print-features", ...flags],
    {
      encoding: "utf8",
    },
  );
  return found(printed, /--enable-(\S+)/g).map((name) => {
    if (!WASM_FEATURES[name]) throw new Error(`${file} needs ${name}.`);
    return WASM_FEATURES[name];
  });
}
