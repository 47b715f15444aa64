import { once } from 'node:events';
import { createServer, type AddressInfo } from 'node:net';
import { chromium, type Browser } from 'playwright';
import which from 'which';

export const PHONE = { viewport: { width: 390, height: 844 }, isMobile: true, hasTouch: true };

const ARGS = [
  // Names under `.test` lead to loopback, and no others lead anywhere.
  '--host-resolver-rules=MAP *.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE localhost, EXCLUDE 127.0.0.1',
  '--no-proxy-server',
  // Replaces Playwright's list, which turns off the partitioned storage that users' frames have.
  '--disable-features=MediaRouter,PaintHolding,HttpsUpgrades,DestroyProfileOnBrowserClose,Translate',
];

/** The system's own, because Playwright's download is not always in reach. */
export function launchChromium(): Promise<Browser> {
  const names = ['chromium', 'chromium-browser', 'google-chrome'];
  const executablePath = names.map((name) => which.sync(name, { nothrow: true })).find(Boolean);
  if (!executablePath) throw new Error(`None of ${names.join(', ')} is on the PATH`);
  return chromium.launch({ executablePath, args: ARGS });
}

export async function freePort(): Promise<number> {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return port;
}
