import type { ReactNode } from 'react';

/** Mounted once, in a browser: notifications and the count in the title. */
export function BrowserTab(): ReactNode {
  return null;
}

/** The whole page while a browser is not paired. */
export function Unpaired(): ReactNode {
  return null;
}
