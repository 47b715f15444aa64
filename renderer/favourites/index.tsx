import type { ReactNode } from 'react';

/** The row of favourites and standing notes above a composer. */
export function FavouritesBar(_props: { sessionId: string }): ReactNode {
  return null;
}

/** Mounted once: its actions, and the editor when open. */
export function Favourites(): ReactNode {
  return null;
}
