import { lazy, Suspense, type ReactNode } from 'react';

const Tab = lazy(async () => ({ default: (await import('./Tab')).Tab }));
const PairingPage = lazy(async () => ({ default: (await import('./Tab')).PairingPage }));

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
