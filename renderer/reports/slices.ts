/** As much text as can be parsed and laid out well within a frame. */
const SLICE = { characters: 3000, lines: 150 };

/** The first slice of a text. It ends with a line where it can, else with a word, and never inside a character. */
export function head(text: string): string {
  const start = text.slice(0, SLICE.characters);
  const lines = start.split('\n', SLICE.lines + 1);
  if (lines.length > SLICE.lines) return `${lines.slice(0, SLICE.lines).join('\n')}\n`;
  if (start.length === text.length) return text;
  const end = start.lastIndexOf('\n') + 1 || start.lastIndexOf(' ') + 1;
  return end > 0 ? start.slice(0, end) : start.replace(/[\uD800-\uDBFF]$/, '');
}

export interface Slice {
  source: string;
  rest: string;
}

export function nextSlice({ rest }: Pick<Slice, 'rest'>): Slice {
  const source = head(rest);
  return { source, rest: rest.slice(source.length) };
}
