import { readFile } from 'node:fs/promises';

/** Node's `fetch` takes no `file:` address. */
export function read(url: URL): Promise<BufferSource | Response> {
  return url.protocol === 'file:' ? readFile(url) : fetch(url);
}
