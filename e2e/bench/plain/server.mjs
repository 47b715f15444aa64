// The common do-it-yourself design: an unbundled SDK server, a queue in memory, and a page that polls.
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import * as z from 'zod';

const PAGE = `<!doctype html><meta charset="utf-8"><pre></pre><script>
setInterval(async () => (document.querySelector('pre').textContent = await (await fetch('/report')).text()), 2500);
</script>`;
const queue = [];
const waiting = [];
let report = '';

createServer((request, response) => {
  if (request.method === 'POST') {
    void text(request).then((reply) => {
      if (waiting.length > 0) waiting.shift()(reply);
      else queue.push(reply);
      response.end();
    });
  } else response.setHeader('Content-Type', 'text/html; charset=utf-8').end(request.url === '/report' ? report : PAGE);
}).listen(Number(process.env.PORT), '127.0.0.1');

const server = new McpServer({ name: 'plain', version: '1.0.0' });
server.registerTool(
  'sync',
  { description: 'Report and wait', inputSchema: { summary: z.string() } },
  async ({ summary }) => {
    report = summary;
    return {
      content: [{ type: 'text', text: queue.shift() ?? (await new Promise((resolve) => waiting.push(resolve))) }],
    };
  },
);
process.stdin.on('end', () => process.exit());
await server.connect(new StdioServerTransport());
