import { randomUUID } from 'node:crypto';
import { RawAgent } from '../support/raw-agent';
import { expect, test } from '../support/test';

test.beforeEach(({ world }) => world.startApp());

test('a reply after a cancellation goes with the next call, naming its question', async ({ world }) => {
  const agent = await RawAgent.start(world);
  const cancelled = agent.call({ summary: 'Ready', questions: 'Redis or SQLite?' });
  await world.waiting();
  agent.cancel(cancelled);
  await world.waiting('shop', 0);
  const reply = await world.reply('shop', 'SQLite');
  expect(await world.statusOf(reply)).toBe('queued');

  const [note, words] = await agent.said(agent.call('Carried on'));
  expect(note).toMatch(/late answer.*"Redis or SQLite\?"/);
  expect(words).toBe('SQLite');
  expect(agent.responses(cancelled)).toEqual([]);
  await expect.poll(() => world.statusOf(reply)).toBe('sent');
});

test('a call that Gemini abandons is closed by its next one', async ({ world }) => {
  const agent = await RawAgent.start(world, { client: 'gemini-cli-mcp-client' });
  agent.call({ summary: 'First', questions: 'Old question?' });
  await world.waiting();
  const second = agent.call('Second');
  await world.session('shop', ({ calls }) => calls.length === 1 && calls[0].summary === 'Second');
  await world.reply('shop', 'For the second');
  expect(await agent.said(second)).toEqual(['For the second']);
  expect((await world.history())[0]).toMatchObject({ summary: 'First', status: 'unanswered' });
});

test('a reply written to a silently abandoned call can be sent again', async ({ world }) => {
  const agent = await RawAgent.start(world, { client: 'gemini-cli-mcp-client' });
  const abandoned = agent.call({ summary: 'First', questions: 'Ship it?' });
  await world.waiting();
  const replyId = await world.reply('shop', 'Ship it');
  await agent.response(abandoned);

  const again = { id: randomUUID(), replyId };
  await world.command('reply.sendAgain', again);
  await world.command('reply.sendAgain', again);
  expect(await agent.said(agent.call('Next turn'))).toEqual([expect.stringContaining('"Ship it?"'), 'Ship it']);
  expect((await world.session()).queue).toEqual([]);
});

test("opencode's cancellation after every success casts no doubt, but its timeout does", async ({ world }) => {
  const agent = await RawAgent.start(world, { client: 'opencode' });
  const round = async (reason) => {
    const call = agent.call('Step');
    await world.waiting();
    const reply = await world.reply('shop', 'Go on');
    await agent.response(call);
    agent.cancel(call, reason);
    return reply;
  };
  const routine = await round('AbortError: The operation was aborted.');
  const timedOut = await round('McpError: MCP error -32001: Request timed out');
  await expect.poll(() => world.statusOf(timedOut)).toBe('uncertain');
  expect(await world.statusOf(routine)).toBe('sent');
  expect((await world.session()).queue).toEqual([]);
});

test('a cancellation that races the reply leaves it queued or uncertain, never "sent"', async ({ world }) => {
  const agent = await RawAgent.start(world);
  const outcomes = new Set();
  for (let round = 0; round < 30; round++) {
    const call = agent.call(`Step ${round}`);
    const { id: sessionId, calls } = await world.waiting();
    const id = randomUUID();
    const send = () => world.command('reply.send', { id, sessionId, to: calls[0].id, text: 'Race' });
    // The cancellation comes before the reply, with it, just after its commit, and after its write.
    if (round % 4 === 0) agent.cancel(call);
    const sent = send();
    if (round % 4 >= 2) await sent;
    if (round % 4 === 3) await agent.response(call);
    agent.cancel(call);
    await Promise.all([sent, agent.ping()]);

    const expected = agent.responses(call).length === 1 ? 'uncertain' : 'queued';
    await expect.poll(() => world.statusOf(id)).toBe(expected);
    outcomes.add(expected);
    await world.command('queue.remove', { replyIds: [id] });
  }
  expect(outcomes.size).toBe(2);
});
