import { existsSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { pairedPage } from '../browser/paired-page';
import { expect, test } from '../support/test';
import { Repo } from './repo';
import { baselineTaken } from './steps';

test('a remote agent’s directory is not touched, even where this machine has one of that name', async ({
  world,
  panel,
}) => {
  test.skip(process.platform === 'win32', 'Windows has no socket to mount');
  Repo.create(world.project('shop'), world.userHome, { 'a.txt': 'local' });
  const { folder } = await world.command('remote.addContainer', { name: 'shop-dev' });
  symlinkSync(folder, join(world.project('container/.workflow-sync'), 'link'));
  const call = (await world.agent({ env: { HOME: world.project('container') } })).sync('Built');
  const { id: sessionId } = await world.waiting();

  await expect(panel.getByRole('button', { name: 'No checkpoints: remote agent' })).toBeVisible();
  await expect(world.command('checkpoint.list', { sessionId })).rejects.toThrow('on this machine');
  await expect(world.command('project.files', { sessionId, query: '' })).rejects.toThrow('runs on shop-dev');
  await world.reply('shop', 'Thanks');
  await call;
  expect(existsSync(join(world.home, 'checkpoints'))).toBe(false);
});

test('a browser reviews and comments, and is offered no restore', async ({ world }) => {
  const repo = Repo.create(world.project('shop'), world.userHome, { 'a.html': '<p>one</p>\n' });
  await world.startApp();
  const agent = await world.agent();
  await baselineTaken(world);
  repo.write({ 'a.html': '<img src=x onerror=alert(1)>\n' });
  const call = agent.sync('Changed the page');

  const page = await pairedPage(world);
  try {
    await page.locator('[data-card] [data-checkpoint]').click();
    const added = page.getByRole('gridcell').filter({ hasText: '<img src=x onerror=alert(1)>' });
    await added.getByRole('button', { name: 'Comment on line 1' }).click();
    await page.keyboard.type('Put the paragraph back');
    await expect(page.getByRole('button', { name: /^Restore/ })).toHaveCount(0);
    await page.getByRole('button', { name: 'Send comments' }).click();
    expect((await call).texts[0]).toContain('a.html:1\n```\n<img src=x onerror=alert(1)>\n```\nPut the paragraph back');
  } finally {
    await page.context().browser()!.close();
  }
});
