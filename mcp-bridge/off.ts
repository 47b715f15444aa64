import { existsSync } from 'node:fs';
import { homePath } from './home';

/** True when this run of the client is to be left alone for good. */
export function isRunOff(): boolean {
  return process.env.WORKFLOW_SYNC?.toLowerCase() === 'off';
}

export function isSwitchOff(): boolean {
  return existsSync(homePath('off'));
}
