import type { FileDiff, Hunk } from '../../electron/contract/checkpoints';

/** Past this a line is cut, since a minified file would otherwise fill the page with one row. */
const LONGEST_LINE = 2000;

export interface Line {
  sign: ' ' | '-' | '+';
  /** Without its ending. */
  text: string;
  ending: '\n' | '\r\n' | '';
  oldNumber: number | null;
  newNumber: number | null;
  /** The line that it replaces, or that replaces it. */
  counterpart?: Line;
}

export type Row =
  | { kind: 'gap'; heading: string }
  /** One cell in the unified layout; two side by side, of which one may be empty. */
  | { kind: 'lines'; cells: (Line | undefined)[] };

/** A list of lines for each hunk. */
export function linesOf({ hunks }: FileDiff): Line[][] {
  return hunks.map((hunk) => {
    const lines = numbered(hunk);
    for (const [before, after] of paired(lines)) {
      if (before && after && before !== after) [before.counterpart, after.counterpart] = [after, before];
    }
    return lines;
  });
}

export function rowsOf(hunks: Line[][], sideBySide: boolean): Row[] {
  return hunks.flatMap((lines): Row[] => {
    const rows = (sideBySide ? paired(lines) : lines.map((line) => [line])).map((cells): Row => ({
      kind: 'lines',
      cells,
    }));
    const { oldNumber, newNumber } = lines[0]!;
    return (oldNumber ?? newNumber) === 1
      ? rows
      : [{ kind: 'gap', heading: `@@ −${oldNumber} +${newNumber} @@` }, ...rows];
  });
}

/** The part of a line that differs from its counterpart, where the two are mostly alike. */
export function changedSpan({ text, counterpart }: Line): [number, number] | undefined {
  if (!counterpart) return undefined;
  const [own, other] = [wordsOf(text), wordsOf(counterpart.text)];
  const shorter = Math.min(own.length, other.length);
  let head = 0;
  while (head < shorter && own[head] === other[head]) head++;
  let tail = 0;
  while (tail < shorter - head && own.at(-1 - tail) === other.at(-1 - tail)) tail++;
  const [start, end] = [own.slice(0, head).join('').length, own.slice(0, own.length - tail).join('').length];
  const alike = text.trim().length - (end - start);
  return alike * 3 >= Math.max(text.trim().length, counterpart.text.trim().length) ? [start, end] : undefined;
}

function wordsOf(text: string): string[] {
  return text.match(/\w+|./gsu) ?? [];
}

function numbered({ oldStart, newStart, lines }: Hunk): Line[] {
  let [oldNumber, newNumber] = [oldStart, newStart];
  return lines.map((raw) => {
    const sign = raw[0] as Line['sign'];
    const ending = raw.endsWith('\r\n') ? '\r\n' : raw.endsWith('\n') ? '\n' : '';
    const text = raw.slice(1, raw.length - ending.length);
    return {
      sign,
      ending,
      text: text.length > LONGEST_LINE ? `${text.slice(0, LONGEST_LINE)}…` : text,
      oldNumber: sign === '+' ? null : oldNumber++,
      newNumber: sign === '-' ? null : newNumber++,
    };
  });
}

/** Removed lines come before the added ones that replace them. */
function paired(lines: Line[]): (Line | undefined)[][] {
  const pairs: (Line | undefined)[][] = [];
  let unmatched = 0;
  for (const line of lines) {
    if (line.sign === '-') pairs.push([line, undefined]);
    else if (line.sign === ' ') unmatched = pairs.push([line, line]);
    else (pairs[unmatched++] ??= [undefined, undefined])[1] = line;
  }
  return pairs;
}
