import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport, type StdioServerParameters } from '@modelcontextprotocol/sdk/client/stdio.js';
import type { RequestOptions } from '@modelcontextprotocol/sdk/shared/protocol.js';
import type { CallToolResult } from '@modelcontextprotocol/sdk/types.js';

export interface SyncResult extends CallToolResult {
  /** The text blocks, in order. */
  texts: string[];
  /** The same, less the note that `World.reply` earns by using the command line's socket. */
  said: string[];
}

export function withoutSourceNote(texts: string[]): string[] {
  return texts.filter((text) => text !== '\n\nThe user sent this from the command line.');
}

/** The SDK's own client on the built bridge. */
export class Agent {
  readonly client: Client;
  readonly transport: StdioClientTransport;

  constructor(clientName: string, server: StdioServerParameters) {
    this.client = new Client({ name: clientName, version: '1.0.0' });
    this.transport = new StdioClientTransport(server);
  }

  get pid(): number {
    return this.transport.pid!;
  }

  /** A call that is never awaited does not fail the test when its bridge is closed. */
  sync(
    report: string | Record<string, unknown>,
    options: RequestOptions & { meta?: Record<string, unknown> } = {},
  ): Promise<SyncResult> {
    const call = {
      name: 'sync',
      arguments: typeof report === 'string' ? { summary: report } : report,
      _meta: options.meta,
    };
    const result = this.client
      .callTool(call, undefined, { timeout: 3_600_000, onprogress: () => {}, ...options })
      .then((raw) => {
        const { content } = raw as CallToolResult;
        const texts = content.flatMap((block) => (block.type === 'text' ? [block.text] : []));
        return { ...raw, content, texts, said: withoutSourceNote(texts) };
      });
    result.catch(() => {});
    return result;
  }

  close(): Promise<void> {
    return this.client.close();
  }
}
