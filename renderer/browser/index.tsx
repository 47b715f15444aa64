import { lazy, Suspense, type ReactNode } from 'react';

const Tab = lazy(() => import('./Tab'));
const PairingPage = lazy(() => import('./PairingPage'));

/** Mounted once, in a browser: notifications and the count in the title. */
export function BrowserTab(): ReactNode {
  return (
    <Suspense>
      <Tab />
    </Suspense>
  );
}

/** The whole page while a browser is not paired. */
export function Unpaired(): ReactNode {
  return (
    <Suspense>
      <PairingPage />
    </Suspense>
  );
}
