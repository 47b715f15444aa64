import { expect, test } from '../support/test';

test.beforeEach(({ world }) => world.startApp());

test('two calls on one bridge are answered in reverse order', async ({ world }) => {
  const agent = await world.agent();
  const [first, second] = [agent.sync('First'), agent.sync('Second')];
  const { calls } = await world.waiting('shop', 2);
  expect(calls.map(({ summary }) => summary)).toEqual(['First', 'Second']);

  expect(await world.cli(['send', 'shop', '--call', calls[1].id, 'two'])).toMatchObject({ code: 0 });
  expect((await second).texts).toEqual(['two', expect.stringContaining('command line')]);
  const twice = await world.cli(['send', 'shop', '--call', calls[1].id, 'again']);
  expect(twice).toMatchObject({ code: 1, stderr: expect.stringContaining('answered meanwhile') });
  await world.reply('shop', 'one');
  expect((await first).said).toEqual(['one']);
});

test("VS Code's two conversations on one bridge are two sessions", async ({ world }) => {
  const agent = await world.agent({ client: 'Visual Studio Code' });
  const inChat = (id) => agent.sync(`From ${id}`, { meta: { 'vscode.conversationId': id } });
  const [a, b] = [inChat('a'), inChat('b')];
  expect((await world.waiting('shop 2')).calls[0].summary).toBe('From b');
  await world.reply('shop 2', 'For b');
  await world.reply('shop 2', 'Queued for b');
  await world.reply('shop', 'For a');
  expect([(await a).said, (await b).said]).toEqual([['For a'], ['For b']]);

  void inChat('a');
  await world.waiting('shop');
  expect((await inChat('b')).said).toEqual(['Queued for b']);
});

test("two bridges in one directory never get each other's replies", async ({ world }) => {
  // An id inherited from an outer client is not this client's own.
  const options = { client: 'opencode', env: { COPILOT_AGENT_SESSION_ID: 'outer' } };
  const [one, two] = [await world.agent(options), await world.agent(options)];
  const first = one.sync('One');
  await world.waiting('shop');
  const second = two.sync('Two');
  await world.waiting('shop 2');
  for (const number of [1, 2, 3]) for (const name of ['shop 2', 'shop']) await world.reply(name, `${name}/${number}`);

  for (const [agent, name, pending] of [
    [one, 'shop', first],
    [two, 'shop 2', second],
  ] as const) {
    const results = [await pending, await agent.sync('Next'), await agent.sync('Next')];
    expect(results.map(({ said }) => said.join())).toEqual([`${name}/1`, `${name}/2`, `${name}/3`]);
  }
});

test('a resumed conversation gets its history and queue back, across a restart; a new one gets neither', async ({
  world,
}) => {
  const inConversation = (id) => world.agent({ env: { COPILOT_AGENT_SESSION_ID: id } });
  const before = await inConversation('one');
  const result = before.sync('Before');
  await world.waiting();
  await world.reply('shop', 'Answer');
  await result;
  await before.close();
  await world.session('shop', ({ state }) => state === 'disconnected');
  await world.reply('shop', 'For later');
  await world.killApp();

  void (await inConversation('two')).sync('Another');
  await world.waiting('shop 2');
  expect((await (await inConversation('one')).sync('After')).said).toEqual(['For later']);
  expect((await world.history()).map((message) => message.summary ?? message.text)).toEqual([
    'Before',
    'Answer',
    'After',
    'For later',
  ]);
});

test('a queued "yes" does not pass for the answer to a question', async ({ world }) => {
  const agent = await world.agent();
  void agent.sync('Started');
  await world.waiting();
  await world.reply('shop', 'Go on');
  await world.reply('shop', 'yes');
  const { said } = await agent.sync({
    summary: 'Migrated',
    questions: 'Drop the users table?',
    options: ['yes', 'no'],
  });
  expect(said).toEqual([
    expect.stringMatching(/^The user has not seen your question\..*not the answer.*ask again/),
    'yes',
  ]);
  expect((await world.history()).at(-2)).toMatchObject({ questions: 'Drop the users table?', status: 'unanswered' });
});

test('a paused queue, or a head that is being edited, keeps the agent waiting', async ({ world }) => {
  const agent = await world.agent();
  const first = agent.sync('First');
  const { id: sessionId } = await world.waiting();
  await world.command('queue.pause', { sessionId, paused: true });
  const replyId = await world.reply('shop', 'Draft', 'queue');
  await world.command('queue.hold', { replyId, held: true });
  await world.command('queue.pause', { sessionId, paused: false });
  expect(await world.statusOf(replyId)).toBe('queued');
  await world.command('queue.edit', { replyId, text: 'Final' });
  expect((await first).said).toEqual(['Final']);
});

test("End lets one agent go, its next call reopens the session, and a dead session's queue moves only on request", async ({
  world,
}) => {
  const [shop, blog] = [await world.agent(), await world.agent({ project: 'blog' })];
  const ended = shop.sync('Waiting');
  const other = blog.sync('Waiting too');
  const [{ id: sessionId }, { id: toSessionId }] = [await world.waiting(), await world.waiting('blog')];
  await world.command('session.end', { sessionId });
  expect((await ended).said[0]).toContain('Finish your turn');
  await world.session('shop', ({ state }) => state === 'stopped');

  const reopened = shop.sync('Back');
  await world.waiting();
  await world.reply('shop', 'Work');
  await reopened;
  await world.command('session.end', { sessionId });
  expect((await shop.sync('Worked')).said[0]).toContain('Finish your turn');

  await world.reply('shop', 'Left over');
  await shop.close();
  await world.session('shop', ({ state, queue }) => state === 'disconnected' && queue.length === 1);
  await world.waiting('blog');
  await world.command('queue.move', { sessionId, toSessionId });
  expect((await other).said).toEqual(['Left over']);
});
