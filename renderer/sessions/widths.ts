export const MIN_WIDTH = 340;

/** Moves the divider after pane `index`. The next pane gives or takes the difference; past its minimum, the row scrolls. */
export function moveDivider(widths: number[], index: number, by: number, room: number): number[] {
  const moved = widths.with(index, Math.max(MIN_WIDTH, (widths[index] ?? 0) + by));
  const next = widths[index + 1];
  if (next === undefined) return moved;
  const total = (list: number[]): number => list.reduce((sum, width) => sum + width, 0);
  const excess = total(moved) - Math.max(room, total(widths));
  const slack = room - total(moved);
  return moved.with(index + 1, Math.max(MIN_WIDTH, next - Math.max(0, excess) + Math.max(0, slack)));
}
