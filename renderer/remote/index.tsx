import { lazy, Suspense, type ReactNode } from 'react';

const BrowserPage = lazy(() => import('./BrowserPage'));
const RemotesPage = lazy(() => import('./RemotesPage'));

/** A page of Settings, for the window only. */
export function BrowserSettings(): ReactNode {
  return (
    <Suspense>
      <BrowserPage />
    </Suspense>
  );
}

/** A page of Settings, for the window only. */
export function RemoteSettings(): ReactNode {
  return (
    <Suspense>
      <RemotesPage />
    </Suspense>
  );
}
