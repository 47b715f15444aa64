import { randomUUID } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '../support/test';

test('a container’s folder holds a socket and a token, and outlasts a restart', async ({ world }) => {
  test.skip(process.platform === 'win32', 'Windows has no socket to mount');
  const { folder } = JSON.parse((await world.cli(['remote', '--container', 'shop-dev', '--json'])).stdout);
  expect(readdirSync(folder).toSorted()).toEqual(['agent.json', 'socket']);
  expect((await world.cli(['remote', '--container', '../run'])).stderr).toContain('Name the container');

  // A link stands in for the mount.
  const home = world.project('container/.workflow-sync');
  symlinkSync(folder, join(home, 'link'));
  const agent = await world.agent({ env: { HOME: world.project('container') } });
  const call = agent.sync('Built in the container');
  await world.waiting();
  expect(await world.command('session.find', { query: 'shop' })).toMatchObject({ host: 'shop-dev' });

  await world.killApp();
  await world.startApp();
  const { id: sessionId } = await world.waiting();
  const path = join(world.userHome, 'notes.txt');
  writeFileSync(path, 'From the desktop');
  const files = [path, world.project('a folder')].map((each) =>
    world.command('attachment.link', { sessionId, path: each }),
  );
  const attachments = (await Promise.all(files)).map(({ id }) => id);
  await world.command('reply.send', { id: randomUUID(), sessionId, to: 'default', text: 'Read this', attachments });
  const copy = join(home, 'delivered', sessionId, attachments[0], 'notes.txt');
  const { texts } = await call;
  expect(texts[1]).toContain(`The user attached a file: ${copy}\n`);
  expect(texts[1]).toContain('a folder, but it could not be copied here');
  expect(readFileSync(copy, 'utf8')).toBe('From the desktop');

  await world.cli(['remote', 'shop-dev', '--remove']);
  await world.session('shop', ({ state }) => state === 'disconnected');
  expect(existsSync(folder)).toBe(false);
});
