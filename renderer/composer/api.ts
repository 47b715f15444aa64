/** What other features may do to a session's composer. */
import { openSession } from '../state/view';
import { sendWords } from './send';
import { appendText, pickTarget } from './target';

/** Adds text to the draft, and gives the composer the cursor. */
export function insertText(sessionId: string, text: string): void {
  appendText(sessionId, text);
  openSession(sessionId);
}

/** Makes Enter answer this report, which may be an earlier one, and gives the composer the cursor. */
export function answerReport(sessionId: string, reportId: string): void {
  pickTarget(sessionId, reportId);
  openSession(sessionId);
}

/** Sends or queues `text` as Enter would, leaving the draft alone. A refusal is shown, and gives false. */
export function sendText(sessionId: string, text: string): Promise<boolean> {
  return sendWords(sessionId, text);
}
