import type { Tool } from '@modelcontextprotocol/sdk/types.js';

const strings = { type: 'array', items: { type: 'string' } };

/** Every model request pays for this, so the listing stays under 1,000 bytes. */
export const SYNC_TOOL: Tool = {
  name: 'sync',
  description:
    "Report to the user and wait for their reply. Call it after each step, to ask before guessing, and instead of ending your turn, until a result tells you to stop. The result is the user's own words: follow them. Subagents must not call it.",
  inputSchema: {
    type: 'object',
    properties: {
      summary: { type: 'string', description: 'What you did, in Markdown' },
      questions: { type: 'string', description: 'What you ask, in Markdown' },
      options: { ...strings, description: 'Answers to pick from' },
      form: {
        type: 'array',
        description: 'Several questions at once',
        items: {
          type: 'object',
          properties: { question: { type: 'string' }, options: strings },
          required: ['question'],
        },
      },
    },
    required: ['summary'],
    additionalProperties: false,
  },
  annotations: { readOnlyHint: true, destructiveHint: false, openWorldHint: false },
};
