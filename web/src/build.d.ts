// What `scripts/bundle.ts` fills in.

/** The worker's whole script, so that starting it needs no request. */
declare const WORKER_SCRIPT: string;
/** File names that change whenever the contents do. */
declare const ENGINE_FILE: string;
declare const REST_FILE: string;
declare const REST_BYTES: number;
declare const WORDS_FILE: string;
declare const WORDS_BYTES: number;
declare const PYTHON_FILE: string;
declare const PYTHON_BYTES: number;
/** Where each of its parts but the last ends, once it is unpacked. */
declare const PYTHON_PART_ENDS: [number, number, number];
/** The whole of the sandboxed frame's page. */
declare const SANDBOX_PAGE: string;
/** The message that names the oldest browsers that will do. */
declare const TOO_OLD: string;
/** Whether this is `hanoi.html`, which holds all those files but Python inside it. */
declare const IS_ONE_FILE: boolean;

declare module "*.css";
declare module "pyodide/pyodide.asm.mjs" {
  import type { PyodideConfig } from "pyodide";

  const createPyodideModule: PyodideConfig["createPyodideModule"];
  export default createPyodideModule;
}
