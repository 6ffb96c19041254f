// Serves web/dist until it is stopped.

import { serve } from "./serve";

const port = Number(process.argv[2] ?? 8000);
try {
  console.log(`hanoi is at ${(await serve("dist", port)).address} until you press Ctrl-C.`);
} catch (error) {
  console.error(`Port ${port} cannot be used (${String(error)}). Try another, as in: web/run 8001`);
  process.exitCode = 1;
}
