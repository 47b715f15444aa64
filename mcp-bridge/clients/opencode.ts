import type { Profile } from './profile';

export const opencode: Profile = {
  id: 'opencode',
  label: 'opencode',
  clientName: /^opencode$/,
  defaultWait: 0,
  needsProgress: true,
  resultLimit: { bytes: 48_000, lines: 1900 },
  cancelsAfterSuccess: true,
};
