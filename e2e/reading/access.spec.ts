import { expectAccessible, resize } from '../panel/look';
import { expect, test } from '../support/test';
import { fillHistory, visitScreens } from './screens';

test('every screen passes axe in each theme, and fits 360 px', async ({ world, opened }) => {
  test.slow();
  const { page } = opened;
  await fillHistory(world);
  await resize(opened, 360);
  await visitScreens(page, async (screen) => {
    await test.step(screen, () => expectAccessible(world, page));
    const overflows = await page
      .locator('[role=log], [role=dialog], [role=tabpanel], [role=listbox]')
      .evaluateAll((all) => all.filter((each) => each.scrollWidth > each.clientWidth).map(({ role }) => role));
    expect(overflows, screen).toEqual([]);
  });
});
