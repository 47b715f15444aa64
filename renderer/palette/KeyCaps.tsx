import type { ReactNode } from 'react';
import { keyNames } from './key-names';

export function KeyCaps({ keys }: { keys: string }): ReactNode {
  return (
    <span className="inline-flex shrink-0 gap-0.5">
      {keyNames(keys, /Mac|iP/.test(navigator.platform)).map((name) => (
        <kbd
          key={name}
          className="min-w-5 rounded border bg-surface px-1 text-center font-sans text-xs leading-[18px] text-muted"
        >
          {name}
        </kbd>
      ))}
    </span>
  );
}
