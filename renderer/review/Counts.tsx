import type { ReactElement } from 'react';

export function Counts({ added, removed }: { added: number; removed: number }): ReactElement {
  return (
    <span className="shrink-0 whitespace-nowrap tabular-nums">
      <span className="text-ok">+{added}</span> <span className="text-danger">−{removed}</span>
    </span>
  );
}
