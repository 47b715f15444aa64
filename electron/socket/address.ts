import { randomUUID } from 'node:crypto';
import { mkdtempSync } from 'node:fs';
import { join } from 'node:path';

/** The shorter of the limits on a socket's path: macOS's. */
const MAX_PATH_BYTES = 103;

/** Where to listen. Peers learn the address from their key, so it need not be predictable. */
export function socketAddress(runFolder: string, platform: NodeJS.Platform = process.platform): string {
  if (platform === 'win32') return `\\\\.\\pipe\\workflow-sync-${randomUUID()}`;
  const inHome = join(runFolder, 'socket');
  return Buffer.byteLength(inHome) <= MAX_PATH_BYTES ? inHome : join(mkdtempSync('/tmp/workflow-sync-'), 'socket');
}
