import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import sirv from 'sirv';
import { HEADERS } from '../build/headers.ts';

export interface StaticServer {
  url: string;
  close(): void;
}

/** Serves a folder on a free loopback port. */
export async function serve(folder: string): Promise<StaticServer> {
  const files = sirv(folder, { setHeaders: (response) => response.setHeaders(new Map(Object.entries(HEADERS))) });
  const server = createServer(files).listen(0, '127.0.0.1');
  await once(server, 'listening');
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/`,
    close: () => {
      server.close().closeAllConnections();
    },
  };
}
