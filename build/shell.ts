import { spawnSync, type SpawnSyncOptions } from 'node:child_process';
import { join, resolve } from 'node:path';

export const ROOT = resolve(import.meta.dirname, '..');
export const OUT = join(ROOT, 'out');
/** Downloads and stamps; gone with `node_modules`. */
export const CACHE = join(ROOT, 'node_modules', '.cache', 'workflow-sync');

/** A failure whose message says all that the user needs. */
export class TaskFailure extends Error {}

/** Runs a command in the checkout, showing its output. */
export function run(command: string, args: string[], options: SpawnSyncOptions = {}): void {
  const { status, error } = spawnSync(command, args, { cwd: ROOT, stdio: 'inherit', ...options });
  if (status !== 0) throw new TaskFailure(`${[command, ...args].join(' ')} failed${error ? `: ${error.message}` : ''}`);
}
