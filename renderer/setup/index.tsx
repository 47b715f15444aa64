import type { ReactNode } from 'react';

/** Mounted once, in the window: its actions, and the first-run and doctor screens when open. */
export function Setup(): ReactNode {
  return null;
}

/** A page of Settings. */
export function ClientSettings(): ReactNode {
  return null;
}

export function openSetup(): void {}
