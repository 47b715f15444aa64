import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { expect, test } from '../support/test';
import { until } from '../support/until';
import { ROOT } from '../support/world';

/** Runs an npm script in a new clone of the last commit, with an empty npm cache. */
function npmInClone(world, script, desktop) {
  const cwd = join(world.userHome, 'clone');
  execFileSync('git', ['clone', '-q', `file://${ROOT}`, cwd]);
  // Only what it takes to reach the package registries is inherited.
  const network = Object.entries(process.env).filter(([name]) =>
    /proxy|cert|ca_bundle|ssl|mirror|registry/i.test(name),
  );
  const env = { ...Object.fromEntries(network), HOME: world.userHome, PATH: process.env.PATH, ...desktop };
  return spawn('npm', [script], { cwd, env, stdio: 'inherit' });
}

test('in a fresh clone, npm start alone opens the app', async ({ world, desktop }) => {
  const npm = npmInClone(world, 'start', desktop.env);
  const shown = () => desktop.run('xdotool', 'search', '--onlyvisible', '--name', '^Workflow Sync$');
  await until('the window shows', async () => npm.exitCode !== null || (await shown()), 600_000);
  expect(await world.sessions()).toEqual([]);
  const exit = once(npm, 'exit');
  await world.cli(['quit']);
  expect(await exit).toEqual([0, null]);
});

test('in a fresh clone with no display, npm test alone passes', async ({ world }) => {
  test.setTimeout(3_600_000);
  expect(await once(npmInClone(world, 'test', {}), 'exit')).toEqual([0, null]);
});
