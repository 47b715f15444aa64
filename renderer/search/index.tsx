import type { ReactNode } from 'react';

/** Mounted once: its action, and the search when open. */
export function Search(): ReactNode {
  return null;
}

export function openSearch(): void {}
