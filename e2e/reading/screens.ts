import type { Page } from 'playwright';
import { expect } from '../support/test';
import type { World } from '../support/world';
import { RICH_REPORT, round } from './support';

/** One closed session, and an open one with every kind of message. */
export async function fillHistory(world: World) {
  const docs = await world.agent({ project: 'handbook' });
  await round(
    world,
    docs,
    '已更新**令牌**刷新一节：token 过期前 5 分钟会自动刷新。',
    '好的，再补一个示例。',
    'handbook',
  );
  await world.command('session.close', { sessionId: (await world.session('handbook')).id });

  const agent = await world.agent();
  await round(world, agent, RICH_REPORT, 'Good. Revoke the token on sign-out too.');
  await world.command('note.save', { id: 'brief', name: 'Be brief', text: 'Keep your reports brief.', on: true });
  await world.reply('shop', '然后运行测试。');
  await agent.sync({
    summary: 'Sign-out revokes it now.',
    questions: 'Drop the old table?',
    options: ['Drop it', 'Keep it'],
  });
  await world.command('session.end', { sessionId: (await world.session()).id });
}

/** Opens each screen in turn. It finds things by keys and roles, so it works in either language. */
export async function visitScreens(page: Page, look: (screen: string) => Promise<void>) {
  const history = page.getByRole('log');
  const dialog = page.getByRole('dialog');
  async function visit(screen: string, open: () => Promise<unknown>) {
    await open();
    await expect(dialog).toBeVisible();
    await look(screen);
    await page.keyboard.press('Escape');
    await expect(dialog).toHaveCount(0);
  }
  const press = (keys: string) => () => page.keyboard.press(`ControlOrMeta+${keys}`);
  const click = (name: RegExp) => () => page.getByRole('button', { name }).click();

  await history.press('Home');
  await expect(history.locator('img')).toBeAttached();
  await expect(history.locator('[style*=keyword]').first()).toBeAttached();
  await look('report');
  await history.press('End');
  await expect(page.locator('[data-message=notice]')).toBeInViewport();
  await click(/^(Standing notes|常驻备注)/)();
  await look('history');
  await visit('notes', click(/^(Edit standing notes|编辑常驻备注)/));
  await visit('favourites', click(/^(Edit favourites|编辑常用语)/));
  await visit('settings', press('Comma'));
  await visit('palette', press('K'));
  await visit('shortcuts', press('Slash'));
  await visit('archive', async () => {
    await press('Shift+O')();
    await expect(dialog.getByRole('listitem')).toBeVisible();
  });
  await visit('search', async () => {
    await press('F')();
    await dialog.getByRole('combobox').fill('token');
    await expect(dialog.getByRole('option')).toHaveCount(3);
  });
}
