import type { ReactNode } from 'react';

/** A session's messages, without those that are still cards. It fills the space that its flex column gives it. */
export function History(_props: { sessionId: string }): ReactNode {
  return null;
}
