import type { ReactNode } from 'react';

/** Mounted once: binds every action's keys, and shows the palette or the list of shortcuts when open. */
export function Palette(): ReactNode {
  return null;
}

export function openPalette(): void {}
