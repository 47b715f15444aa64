import type { Transport } from '../../electron/contract/transport';

export function createBrowserTransport(): Transport {
  throw new Error('No browser transport');
}
