import type { Line, Row } from './rows';

/** The rows from `anchor` to `row` are selected. */
export interface Cursor {
  row: number;
  anchor: number;
  column: number;
}

function cellsOf(row: Row | undefined): (Line | undefined)[] {
  return row?.kind === 'lines' ? row.cells : [];
}

/** On `former`, a line from another layout of the same file; else on the first change, and on the new side. */
export function cursorIn(rows: Row[], former?: Line): Cursor {
  const find = (wanted: (line: Line) => boolean): Cursor | undefined => {
    const isWanted = (line: Line | undefined): boolean => !!line && wanted(line);
    const row = rows.findIndex((each) => cellsOf(each).some(isWanted));
    return row < 0 ? undefined : { row, anchor: row, column: cellsOf(rows[row]).findLastIndex(isWanted) };
  };
  return (
    (former && find(({ oldNumber, newNumber }) => oldNumber === former.oldNumber && newNumber === former.newNumber)) ??
    find(({ sign }) => sign !== ' ') ?? { row: 0, anchor: 0, column: 0 }
  );
}

/** Beside an empty cell, the cursor stands on the other. */
export function columnIn(row: Row | undefined, { column }: Cursor): number {
  return cellsOf(row)[column] ? column : 1 - column;
}

/** The selection runs down the column in which it began. */
export function selectedLines(rows: Row[], cursor: Cursor): Line[] {
  const { row, anchor } = cursor;
  const column = columnIn(rows[anchor], cursor);
  return rows.slice(Math.min(row, anchor), Math.max(row, anchor) + 1).flatMap((each) => cellsOf(each)[column] ?? []);
}
