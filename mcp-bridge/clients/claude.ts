import type { Profile } from './profile';

export const claude: Profile = {
  id: 'claude',
  label: 'Claude Code',
  clientName: /^claude-code$/,
  conversationId: () => process.env.CLAUDE_CODE_SESSION_ID,
  // After 120 s its terminal moves the call to the background, and the reply no longer counts as the user's.
  defaultWait: 110,
  resultLimit: { bytes: 48_000 },
};
