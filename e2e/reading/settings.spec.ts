import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '../support/test';
import { World } from '../support/world';
import { composer, round, runCommand } from './support';

test('theme, language and switches take effect, and survive a restart', async ({ world, opened: { app, page } }) => {
  const root = page.locator('html');
  await page.emulateMedia({ colorScheme: 'dark' });
  await expect(root).toHaveAttribute('data-theme', 'dark');
  await page.emulateMedia({ colorScheme: 'light' });
  await expect(root).toHaveAttribute('data-theme', 'light');

  await runCommand(page, 'Theme: Midnight');
  await expect(root).toHaveAttribute('data-theme', 'midnight');
  await page.keyboard.press('ControlOrMeta+Comma');
  await page.getByRole('switch', { name: /^Always on top/ }).click();
  await expect
    .poll(() => app.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0].isAlwaysOnTop()))
    .toBe(true);
  await page.getByRole('switch', { name: /^Off switch/ }).click();
  await expect.poll(() => existsSync(join(world.home, 'off'))).toBe(true);
  await page.getByRole('combobox', { name: 'Language' }).selectOption('zh');
  await expect(page.getByRole('dialog', { name: '设置' })).toBeVisible();

  await world.killApp('SIGTERM');
  const again = (await world.openApp()).page;
  await expect(again.locator('html')).toHaveAttribute('lang', 'zh-CN');
  // The first thing that the page draws is already in the chosen theme.
  await again.addInitScript(() => {
    const themes = new Set<string | undefined>();
    Object.assign(window, { themes });
    new MutationObserver(() => {
      const { theme } = document.documentElement.dataset;
      if (theme || document.querySelector('#root > *')) themes.add(theme);
    }).observe(document, { attributes: true, childList: true, subtree: true });
  });
  await again.reload();
  await expect.poll(() => again.evaluate('[...themes]')).toEqual(['midnight']);
});

test('plain keys wait while the user types or a dialog is open', async ({ world, panel }) => {
  await round(world, await world.agent(), 'Done', 'Thanks');
  await composer(panel).press('Shift+?');
  await expect(composer(panel)).toHaveValue('?');

  await panel.keyboard.press('ControlOrMeta+Comma');
  await expect(panel.getByRole('dialog', { name: 'Settings' })).toBeVisible();
  await panel.keyboard.press('Shift+?');
  await panel.keyboard.press('Escape');
  await expect(panel.getByRole('dialog')).toHaveCount(0);
  await expect(composer(panel)).toBeFocused();

  await panel.getByRole('log').press('Shift+?');
  await expect(panel.getByRole('dialog', { name: 'Keyboard shortcuts' })).toContainText('Search all sessions');
  await panel.keyboard.press('Escape');
  await runCommand(panel, 'Send favourite: Continue');
  expect((await world.session('shop', ({ queue }) => queue.length)).queue).toMatchObject([{ text: 'Continue.' }]);
});

test('a hotkey that another program holds is reported, and can be rebound', async ({ world, desktop }) => {
  test.skip(process.platform !== 'linux', 'It takes the hotkey of the whole desktop');
  const rival = new World(desktop);
  try {
    await rival.startApp();
    const { app, page } = await world.openApp();
    await page.getByRole('button', { name: 'Settings' }).click();
    const warning = page.getByRole('dialog').getByText('This hotkey does not work');
    await expect(warning).toBeVisible();

    const recorder = page.getByRole('button', { name: /^Hotkey/ });
    await recorder.click();
    await page.keyboard.press('J');
    await page.keyboard.press('Escape');
    await expect(recorder.locator('kbd')).toHaveText(['Alt', 'Shift', 'Space']);
    await recorder.click();
    await page.keyboard.press('Control+Alt+J');
    await expect(warning).toBeHidden();
    await world.command('window.hide', {});
    await desktop.press('ctrl+alt+j');
    await expect
      .poll(() => app.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0].isVisible()))
      .toBe(true);
  } finally {
    await rival.dispose();
  }
});

test('the chime sounds for a call and its reminder, unless it is off or do not disturb is on', async ({
  world,
  panel,
}) => {
  await panel.clock.install();
  const audio = await panel.evaluateHandle(() => {
    const made = { contexts: 0 };
    window.AudioContext = class extends AudioContext {
      constructor() {
        super();
        made.contexts++;
      }
    };
    return made;
  });
  const agent = await world.agent();
  async function chimesAfter(report: string) {
    void agent.sync(report);
    await expect(panel.locator('[data-card]', { hasText: report })).toBeAttached();
    await panel.clock.runFor(2000);
    return (await audio.jsonValue()).contexts;
  }

  expect(await chimesAfter('Sound is off')).toBe(0);
  await world.command('preferences.update', { sound: true, doNotDisturb: true });
  expect(await chimesAfter('Do not disturb')).toBe(0);
  await world.command('preferences.update', { doNotDisturb: false, remindAfter: 5 });
  expect(await chimesAfter('Sound is on')).toBe(1);
  await panel.clock.fastForward('05:00');
  await expect.poll(async () => (await audio.jsonValue()).contexts).toBe(2);
});
