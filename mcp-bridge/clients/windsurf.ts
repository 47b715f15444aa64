import type { Profile } from './profile';

export const windsurf: Profile = {
  id: 'windsurf',
  label: 'Windsurf',
  clientName: /^(windsurf|devin)/i,
  defaultWait: 50,
  resultLimit: { bytes: 20_480 },
};
