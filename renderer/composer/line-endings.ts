/** A text field turns every line ending into `\n`. The draft keeps those that were pasted, so they arrive as they were. */
export function shownText(text: string): string {
  return text.replaceAll(/\r\n?/g, '\n');
}

/** Puts `piece` in place of a range of the shown text. */
export function splice(text: string, start: number, end: number, piece: string): string {
  const [head, tail] = [text.slice(0, offsetIn(text, start)), text.slice(offsetIn(text, end))];
  return joined(joined(head, piece), tail);
}

/** The draft, after an edit that left the field showing `shown`. */
export function withEdit(text: string, shown: string): string {
  if (!text.includes('\r')) return shown;
  const before = shownText(text);
  const shortest = Math.min(before.length, shown.length);
  let head = 0;
  while (head < shortest && before[head] === shown[head]) head++;
  let tail = 0;
  while (tail < shortest - head && before.at(-1 - tail) === shown.at(-1 - tail)) tail++;
  return splice(text, head, before.length - tail, shown.slice(head, shown.length - tail));
}

function offsetIn(text: string, shownOffset: number): number {
  let offset = shownOffset;
  for (const { index } of text.matchAll(/\r\n/g)) {
    if (index >= offset) break;
    offset++;
  }
  return offset;
}

/** A lone CR that met an LF would turn two line breaks into one. */
function joined(left: string, right: string): string {
  return left.endsWith('\r') && right.startsWith('\n') ? `${left}\n${right}` : left + right;
}
