import { execFileSync, spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { fdatasyncSync, openSync, writeFileSync, writeSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { setTimeout as delay } from 'node:timers/promises';
import type { StdioServerParameters } from '@modelcontextprotocol/sdk/client/stdio.js';
import { memoryOf } from '../support/processes';
import { Ours } from './apps';
import type { Content } from './content';
import { atMost, below, faster, interleave, record, timed } from './results';
import { peerServer, plainServer, startPeer, startPlain } from './rivals';

const clientInfo = { name: 'copilot-cli', version: '1' };
const INITIALIZE = JSON.stringify({
  jsonrpc: '2.0',
  id: 1,
  method: 'initialize',
  params: { protocolVersion: '2025-06-18', capabilities: {}, clientInfo },
});
/** Lets each contestant finish what it does after a result, so that it does not slow the next. */
const SETTLE_MS = 80;

async function timeToInitialize({ command, args = [], env, cwd }: StdioServerParameters): Promise<number> {
  const began = performance.now();
  const child = spawn(command, args, { env, cwd, stdio: ['pipe', 'pipe', 'ignore'] });
  child.stdin.write(`${INITIALIZE}\n`);
  for await (const line of createInterface(child.stdout)) if (line.includes('"result"')) break;
  const elapsed = performance.now() - began;
  child.kill('SIGKILL');
  await once(child, 'exit');
  return elapsed;
}

/** All that goes through MCP or the command line, with no window in the measure. */
export async function benchBridge(content: Content): Promise<void> {
  await using ours = await Ours.create();
  const { world } = ours;
  const agent = await world.agent({ env: { COPILOT_AGENT_SESSION_ID: 'bench' } });
  const plain = await startPlain(world);
  const privateMemory = () => ({
    ours: [memoryOf([agent.pid], 'Anonymous')],
    plain: [memoryOf([plain.agent.pid], 'Anonymous')],
  });
  const cli =
    (args: string[], input = '') =>
    async () => {
      await delay(SETTLE_MS);
      return timed(async () => {
        const { code, stderr } = await world.cli(args, { input });
        if (code !== 0) throw new Error(stderr);
      });
    };

  await delay(2000);
  record('Bridge: private memory 2 s after its start, MB', privateMemory(), atMost(0.6, 'plain'));

  const first = agent.sync('Hello');
  const { id: sessionId } = await world.waiting();
  const send = (text: string, to = 'default', id = sessionId) =>
    world.command('reply.send', { id: randomUUID(), sessionId: id, to, text });
  await send('Hello');
  await first;

  const bareScript = join(world.userHome, 'bare.cjs');
  writeFileSync(bareScript, `process.stdin.on('data', () => process.stdout.write('"result"\\n'));`);
  const starts = await interleave(20, {
    ours: () => timeToInitialize({ command: world.build.bridge, args: ['mcp'], env: world.env }),
    hook: cli(['hook', 'copilot'], JSON.stringify({ sessionId: 'bench', stop_hook_active: false })),
    plain: () => timeToInitialize(plainServer(world)),
    peer: () => timeToInitialize(peerServer(world)),
    'bare Node': () => timeToInitialize({ command: process.execPath, args: [bareScript], env: world.env }),
  });
  const { hook, ...servers } = starts;
  record('Bridge: spawn to `initialize` result, ms', servers, faster(4, 'plain'), faster(10, 'peer'));
  record(
    'Hook: spawn to exit, ms',
    { ours: hook!, plain: starts.plain!, peer: starts.peer! },
    faster(4, 'plain'),
    faster(10, 'peer'),
  );
  record('Bridge: private memory after 20 s or more idle, MB', privateMemory(), atMost(0.6, 'plain'));
  record(
    '`tools/list`, bytes',
    { ours: [Buffer.byteLength(JSON.stringify(await agent.client.listTools()))] },
    below(1000),
  );

  const fromQueue = (who: typeof agent, enqueue: (text: string) => Promise<unknown>, pause: number) => async () => {
    await enqueue(content.reply());
    const report = content.report();
    await delay(pause);
    return timed(() => who.sync(report));
  };
  const queueRounds = (pause: number) => ({
    ours: fromQueue(agent, (text) => send(text, 'queue'), pause),
    plain: fromQueue(plain.agent, plain.reply, pause),
  });
  record(
    'Call to result from the queue, checkpoints off, ms',
    await interleave(1000, queueRounds(12)),
    atMost(5, 'plain'),
  );
  await delay(20_000);
  record('Bridge: private memory after 1,000 rounds, MB', privateMemory(), atMost(0.6, 'plain'));

  execFileSync('git', ['init', '-q', world.project('repository')], { env: world.env });
  const inRepository = await world.agent({ project: 'repository' });
  void inRepository.sync('Hello');
  const { id: repositoryId } = await world.waiting('repository');
  await send('Hello', 'default', repositoryId);
  const withCheckpoints = fromQueue(inRepository, (text) => send(text, 'queue', repositoryId), SETTLE_MS);
  record('The same with checkpoints on, in a small repository, ms', await interleave(30, { ours: withCheckpoints }));

  const openAtPeer = await startPeer(world);
  const answered = async (answer: (text: string) => Promise<unknown>): Promise<number> => {
    const text = content.reply();
    await delay(SETTLE_MS * 2);
    return timed(() => answer(text));
  };
  const scratch = openSync(join(world.userHome, 'scratch'), 'w');
  const replies = await interleave(60, {
    ours: async () => {
      const result = agent.sync(content.report());
      await world.waiting();
      return answered((text) => (void send(text), result));
    },
    peer: async () => answered(await openAtPeer(content.report())),
    // What no durable reply can avoid, after the same pause.
    'a bare full sync': () => answered(async (text) => (writeSync(scratch, text), fdatasyncSync(scratch))),
    'a bare MCP ping': () => answered(() => agent.client.ping()),
  });
  record('Reply submitted to tool result, ms', replies, faster(2, 'peer'));

  const commands = {
    status: cli(['status', '--json']),
    send: cli(['send', 'shop', 'Go on']),
    'export of 2,000 messages': cli(['export', 'shop']),
  };
  record('Command line: spawn to exit, ms', await interleave(15, commands));
}
