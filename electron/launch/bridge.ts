import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { INSTALL_COMMAND } from '../contract/home';
import type { Parts } from '../parts';

/** Keeps the command that clients register, in the home, the same build as this app. */
export async function installBridge({ shipped, home }: Parts): Promise<void> {
  const env = { ...process.env, WORKFLOW_SYNC_HOME: home.root };
  await promisify(execFile)(shipped.bridge, [INSTALL_COMMAND], { env, windowsHide: true });
}
