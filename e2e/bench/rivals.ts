import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync } from 'node:fs';
import { request } from 'node:http';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import type { StdioServerParameters } from '@modelcontextprotocol/sdk/client/stdio.js';
import { Agent } from '../support/agent';
import { until } from '../support/until';
import { ROOT, type World } from '../support/world';
import { freePort } from './apps';

const PEER_FOLDER = join(ROOT, 'node_modules/.cache/workflow-sync/peer');
const PEER_MAIN = join(PEER_FOLDER, 'node_modules/mcp-feedback-collector/dist/cli.js');

/** Needs the network, so it runs before the benchmark enters its namespace. */
export function installPeer(): void {
  if (existsSync(PEER_MAIN)) return;
  mkdirSync(PEER_FOLDER, { recursive: true });
  const packages = ['mcp-feedback-collector@2.1.3', 'socket.io-client@4'];
  execFileSync('npm', ['install', '--prefix', PEER_FOLDER, '--ignore-scripts', '--loglevel=error', ...packages], {
    stdio: 'inherit',
  });
}

export function plainServer(world: World, port = freePort()): StdioServerParameters {
  return {
    command: process.execPath,
    args: [join(import.meta.dirname, 'plain/server.mjs')],
    env: { ...world.env, PORT: String(port) },
  };
}

export function peerServer(world: World, port = freePort()): StdioServerParameters {
  const env = { ...world.env, BROWSER: '/bin/true', MCP_WEB_PORT: String(port), MCP_CLEANUP_PORT_ON_START: 'false' };
  return { command: process.execPath, args: [PEER_MAIN], env, cwd: world.userHome, stderr: 'ignore' };
}

async function connected(world: World, server: StdioServerParameters): Promise<Agent> {
  const agent = new Agent('copilot-cli', server);
  world.onDispose(() => agent.close());
  await agent.client.connect(agent.transport);
  return agent;
}

export async function startPlain(world: World) {
  const port = freePort();
  const url = `http://127.0.0.1:${port}/`;
  const reply = (text: string): Promise<unknown> =>
    new Promise((done) => request(url, { method: 'POST' }, (response) => response.resume().on('end', done)).end(text));
  return { agent: await connected(world, plainServer(world, port)), url, reply };
}

/** The peer, with its user played over Socket.IO. */
export async function startPeer(world: World) {
  const port = freePort();
  const agent = await connected(world, peerServer(world, port));
  const { io } = createRequire(PEER_MAIN)('socket.io-client');
  const socket = io(`http://127.0.0.1:${port}`, { transports: ['websocket'], reconnectionDelay: 100 });
  world.onDispose(() => socket.close());
  let assigned: string | undefined;
  socket.on('session_assigned', ({ session_id: id }: { session_id: string }) => (assigned = id));

  /** Opens a call, and gives the function that answers it and waits for the result. */
  return async (summary: string): Promise<(text: string) => Promise<unknown>> => {
    const before = assigned;
    const result = agent.client.callTool({ name: 'collect_feedback', arguments: { work_summary: summary } });
    const sessionId = await until(
      'the peer has a session',
      () => socket.connected && socket.emit('request_session') && assigned !== before && assigned,
    );
    return async (text) => {
      socket.emit('submit_feedback', { sessionId, text, images: [], timestamp: Date.now() });
      if (!JSON.stringify(await result).includes(text)) throw new Error('The peer gave another result');
    };
  };
}
