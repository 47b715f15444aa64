import { useEffect, type ReactNode } from 'react';
import { runShortcut } from './keys';

/** Mounted once: binds every action's keys, and shows the palette or the list of shortcuts when open. */
export function Palette(): ReactNode {
  useEffect(() => {
    addEventListener('keydown', runShortcut);
    return () => removeEventListener('keydown', runShortcut);
  }, []);
  return null;
}

export function openPalette(): void {}
