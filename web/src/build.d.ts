// What `scripts/bundle.ts` fills in.

/** The worker's whole script, so that starting it needs no request. */
declare const WORKER_SCRIPT: string;
/** File names that change whenever the contents do. */
declare const ENGINE_FILE: string;
declare const WORDS_FILE: string;
declare const WORDS_BYTES: number;
/** Whether this is `hanoi.html`, which holds those files inside it. */
declare const IS_ONE_FILE: boolean;

declare module "*.css";
