/** `crypto.randomUUID` is missing from a page served over plain HTTP. */
export function newId(): string {
  return crypto.getRandomValues(new Uint32Array(4)).join('-');
}
