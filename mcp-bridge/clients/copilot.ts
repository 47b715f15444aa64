import type { Profile } from './profile';

export const copilot: Profile = {
  id: 'copilot',
  label: 'Copilot CLI',
  clientName: /^copilot-cli$/,
  conversationId: () => process.env.COPILOT_AGENT_SESSION_ID,
  defaultWait: 0,
  needsProgress: true,
  resultLimit: { bytes: 20_480 },
};
