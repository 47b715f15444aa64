import type { Profile } from './profile';

export const cursor: Profile = {
  id: 'cursor',
  label: 'Cursor',
  clientName: /^cursor/i,
  defaultWait: 25,
  resultLimit: { bytes: 20_480 },
};
