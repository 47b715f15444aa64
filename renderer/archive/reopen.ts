import { run } from '../state/commands';
import { panelState } from '../state/replica';
import { openSession } from '../state/view';

/** Goes to a session, reopening it if it is closed. */
export async function showSession(sessionId: string): Promise<void> {
  if (!panelState().sessions[sessionId]) await run('session.reopen', { sessionId });
  openSession(sessionId);
}
