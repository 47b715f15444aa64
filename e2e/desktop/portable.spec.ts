import { expect, test } from '../support/test';

// Uses nothing of X or of /proc, so that it can also run on macOS and Windows.
test('a round through the built bridge, the window and the command line', async ({ world, opened }) => {
  const agent = await world.agent();
  const first = agent.sync({ summary: 'Ready', questions: '继续吗？' });
  await expect(opened.page.locator('[data-card]')).toContainText('继续吗？');
  const composer = opened.page.getByRole('textbox', { name: 'Reply' });
  await composer.fill('继续');
  await composer.press('Enter');
  expect((await first).texts).toEqual(['继续']);

  expect(await world.cli(['send', 'shop', 'Queued'])).toMatchObject({ code: 0, stdout: 'Queued for shop.\n' });
  expect((await agent.sync('Next')).said).toEqual(['Queued']);
  await opened.app.close();
});
