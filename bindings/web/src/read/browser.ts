export function read(url: URL): Promise<BufferSource | Response> {
  return fetch(url);
}
