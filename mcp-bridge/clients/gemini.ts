import type { Profile } from './profile';

export const gemini: Profile = {
  id: 'gemini',
  label: 'Gemini CLI',
  clientName: /^gemini-cli-mcp-client$/,
  defaultWait: 570,
  resultLimit: { bytes: 39_000 },
  abandonsCalls: true,
};
