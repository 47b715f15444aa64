import { run } from '../state/commands';
import { newId } from '../state/ids';
import { showError } from '../state/toasts';
import { clearDraft, draftOf, putDraft } from './drafts';
import { forgetPick, targetOf } from './target';

export async function sendDraft(sessionId: string): Promise<void> {
  const draft = draftOf(sessionId);
  if (draft.text.trim() === '') return;
  const sending = run('reply.send', { id: newId(), sessionId, to: draft.to, text: draft.text, clearDraft: true });
  clearDraft(sessionId, sending);
  forgetPick(sessionId);
  await sending.catch((error) => {
    putDraft(sessionId, draft);
    showError(error);
  });
}

export function sendWords(sessionId: string, text: string, to = targetOf(sessionId)): Promise<boolean> {
  return run('reply.send', { id: newId(), sessionId, to, text }).then(
    () => true,
    (error) => (showError(error), false),
  );
}
