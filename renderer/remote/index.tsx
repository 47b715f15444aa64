import type { ReactNode } from 'react';

/** A page of Settings. */
export function BrowserSettings(): ReactNode {
  return null;
}

/** A page of Settings. */
export function RemoteSettings(): ReactNode {
  return null;
}
