import got, { HTTPError, RequestError, TimeoutError, type BeforeRequestHook, type Response } from 'got';
import { RequestFilteringHttpAgent, RequestFilteringHttpsAgent } from 'request-filtering-agent';

export interface DownloadOptions {
  /** Seconds for which a host may stay silent. */
  timeout: number;
  /** Whether a host may be on this machine or its network, in a download that began at `first`. */
  isTrusted: (hostname: string, first: string) => boolean;
}

export type Answer = Pick<Response<Buffer>, 'statusCode' | 'headers' | 'body'>;

const RETRIES = 2;
/** got has a code of its own for a connection that breaks short of the declared length, and does not retry it. */
const RETRIED_ERRORS = [...(got.defaults.options.retry.errorCodes ?? []), 'ERR_HTTP_CONTENT_LENGTH_MISMATCH'];
/** A whole download may take this many time-outs, so that a trickle cannot hold a run up for ever. */
const TIMEOUTS_A_DOWNLOAD = 15;
const FAILURES_IN_A_ROW = 8;
const ANY_HOST = { http: undefined, https: undefined };
const PUBLIC_ONLY = {
  http: new RequestFilteringHttpAgent({ keepAlive: true }),
  https: new RequestFilteringHttpsAgent({ keepAlive: true }),
};

/** GET with time-outs, retries and a size cap. A failure's message gives its cause, for the shop's owner to read. */
export class Downloader {
  readonly #options: DownloadOptions;
  readonly #failures = new Map<string, number>();

  constructor(options: DownloadOptions) {
    this.#options = options;
  }

  async get(url: string, mostBytes: number, headers: Record<string, string | undefined>): Promise<Answer> {
    const { host, hostname } = new URL(url);
    const failures = (): number => this.#failures.get(host) ?? 0;
    // Waiting out every retry of thousands of pictures would take hours.
    if (failures() >= FAILURES_IN_A_ROW) throw new Error(`${host} has stopped answering`);

    const silence = this.#options.timeout * 1000;
    const tooLarge = new AbortController();
    // Called for each redirect too. The agent checks the address that a name resolves to as it connects.
    const guard: BeforeRequestHook = (options) => {
      options.agent = this.#options.isTrusted((options.url as URL).hostname, hostname) ? ANY_HOST : PUBLIC_ONLY;
    };
    try {
      const request = got(url, {
        headers: { 'user-agent': 'weft-catalog', ...headers },
        responseType: 'buffer',
        // The cap counts bytes as they arrive, so they must not grow afterwards.
        decompress: false,
        timeout: { lookup: silence, connect: silence, socket: silence, request: TIMEOUTS_A_DOWNLOAD * silence },
        retry: { limit: RETRIES, errorCodes: RETRIED_ERRORS },
        signal: tooLarge.signal,
        hooks: { beforeRequest: [guard] },
      });
      void request.on('downloadProgress', ({ transferred, total = 0 }) => {
        if (Math.max(transferred, total) > mostBytes) tooLarge.abort();
      });
      const response = await request;
      this.#failures.delete(host);
      const { buffer, byteOffset, byteLength } = response.body;
      return {
        statusCode: response.statusCode,
        headers: response.headers,
        body: Buffer.from(buffer, byteOffset, byteLength),
      };
    } catch (cause) {
      if (tooLarge.signal.aborted) throw new Error(`it is over ${mostBytes / 1e6} MB`, { cause });
      if (cause instanceof RequestError && cause.request?.retryCount === RETRIES) {
        this.#failures.set(host, failures() + 1);
      }
      throw new Error(explain(cause as Error, host), { cause });
    }
  }
}

function explain(error: Error, host: string): string {
  if (error instanceof HTTPError) return `${host} answered ${error.response.statusCode}`;
  if (error instanceof TimeoutError) return `${host} timed out`;
  if (/(private|meta) IP address/.test(error.message)) {
    return 'it is at a private address. If that is your own server, give --allow-private-hosts';
  }
  return `${host} could not be reached (${error.message})`;
}
