import type { Profile } from './profile';

export const codex: Profile = {
  id: 'codex',
  label: 'Codex',
  clientName: /^codex-mcp-client$/,
  conversationId: (meta) => meta?.sessionId,
  parallelConversations: true,
  defaultWait: 280,
  resultLimit: { bytes: 40_000 },
};
