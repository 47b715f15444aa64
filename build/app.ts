import { spawn, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { watch } from 'node:fs';
import { join } from 'node:path';
import { sandboxFlags } from '../electron/contract/home';
import { build } from './build';
import type { Runtime } from './runtime';
import { ROOT, TaskFailure } from './shell';

export function openApp(runtime: Runtime, args: string[]): ChildProcess {
  if (process.platform === 'linux' && !process.env.DISPLAY && !process.env.WAYLAND_DISPLAY) {
    throw new TaskFailure('The app is built, but there is no display to open it on. Run this from a desktop.');
  }
  const { ELECTRON_RUN_AS_NODE: _asNode, NODE_OPTIONS: _options, ...env } = process.env;
  return spawn(runtime.executable, [ROOT, ...sandboxFlags(process.getuid?.()), ...args], { env, stdio: 'inherit' });
}

/** Rebuilds and restarts on every change. Agents that are waiting carry over. */
export function develop(runtime: Runtime, args: string[]): void {
  let app = openApp(runtime, args);
  let queue = Promise.resolve();
  const refresh = async (): Promise<void> => {
    if ((await build(runtime)).length === 0) return;
    if (app.kill()) await once(app, 'exit');
    app = openApp(runtime, args);
  };
  for (const folder of ['electron', 'renderer', 'mcp-bridge']) {
    watch(join(ROOT, folder), { recursive: true }, () => void (queue = queue.then(refresh).catch(console.error)));
  }
}
