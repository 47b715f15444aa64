import { create } from 'zustand';

interface View {
  /** The session that has the keyboard. */
  activeId: string | null;
  /** Rises whenever the active session's composer should take the cursor. */
  focusRequests: number;
}

export const useView = create<View>(() => ({ activeId: null, focusRequests: 0 }));

/** Shows a session, or stays on the current one, with the cursor in its composer. */
export function openSession(sessionId: string | null): void {
  useView.setState(({ activeId, focusRequests }) => ({
    activeId: sessionId ?? activeId,
    focusRequests: focusRequests + 1,
  }));
}
