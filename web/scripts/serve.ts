// A static host for this machine only, as plain as the ones that the site is published on.

import { createServer } from "node:http";
import type { AddressInfo } from "node:net";

import sirv from "sirv";

export interface Host {
  /** Of the site, ending in a slash. */
  address: string;
  close(): void;
}

/** Serves a folder under `path`. Port 0 is any that is free. */
export async function serve(folder: string, port = 0, path = "/"): Promise<Host> {
  const files = sirv(folder, { dev: true, etag: true });
  const server = createServer((request, response) => {
    if (!request.url?.startsWith(path)) return void response.writeHead(404).end();
    request.url = request.url.slice(path.length - 1);
    files(request, response);
  });
  await new Promise<void>((isListening, hasFailed) =>
    server.on("error", hasFailed).listen(port, "127.0.0.1", isListening),
  );
  return {
    address: `http://localhost:${(server.address() as AddressInfo).port}${path}`,
    close() {
      server.close();
      server.closeAllConnections();
    },
  };
}
