import { spawn, type ChildProcessWithoutNullStreams } from 'node:child_process';
import { createInterface } from 'node:readline';
import { withoutSourceNote } from './agent';
import { until } from './until';
import type { AgentOptions, World } from './world';

interface Message {
  id?: number;
  method?: string;
  params?: { message?: string };
  result?: { content: { text: string }[]; isError?: boolean };
}

/** A client that writes the protocol line by line, to do what the SDK's never would and to see all that comes back. */
export class RawAgent {
  readonly process: ChildProcessWithoutNullStreams;
  /** Parsing fails the test when the bridge writes anything but protocol. */
  readonly received: Message[] = [];
  #lastId = 0;

  /** `command` replaces the built bridge. */
  static async start(world: World, options: AgentOptions = {}, command = [world.build.bridge]): Promise<RawAgent> {
    const agent = new RawAgent(world, options, command);
    const clientInfo = { name: options.client ?? 'copilot-cli', version: '1' };
    agent.send({
      id: 0,
      method: 'initialize',
      params: { protocolVersion: '2025-06-18', capabilities: {}, clientInfo },
    });
    await agent.response(0);
    agent.send({ method: 'notifications/initialized' });
    return agent;
  }

  private constructor(
    world: World,
    { project = 'shop', args = [], env = {} }: AgentOptions,
    [program, ...leading]: string[],
  ) {
    this.process = spawn(program!, [...leading, 'mcp', ...args], {
      cwd: world.project(project),
      env: world.envWith(env),
    });
    this.process.stdin.on('error', () => {});
    world.onDispose(() => this.process.kill('SIGKILL'));
    createInterface(this.process.stdout).on('line', (line) => this.received.push(JSON.parse(line)));
  }

  send(message: object): void {
    this.process.stdin.write(`${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`);
  }

  call(report: unknown): number {
    const id = ++this.#lastId;
    const given = typeof report === 'string' ? { summary: report } : report;
    this.send({ id, method: 'tools/call', params: { name: 'sync', arguments: given, _meta: { progressToken: id } } });
    return id;
  }

  cancel(requestId: number, reason = 'The user pressed Esc'): void {
    this.send({ method: 'notifications/cancelled', params: { requestId, reason } });
  }

  /** Resolves once the bridge has handled all that was sent before. */
  async ping(): Promise<void> {
    const id = ++this.#lastId;
    this.send({ id, method: 'ping' });
    await this.response(id);
  }

  responses(id: number): Message[] {
    return this.received.filter((message) => message.id === id);
  }

  response(id: number): Promise<Message> {
    return until(`request ${id} is answered`, () => this.responses(id)[0]);
  }

  async said(id: number): Promise<string[]> {
    return withoutSourceNote((await this.response(id)).result!.content.map(({ text }) => text));
  }
}
