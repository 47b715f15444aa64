/** What other features may do to a session's composer. */

/** Adds text to the draft, and gives the composer the cursor. */
export function insertText(_sessionId: string, _text: string): void {}

/** Makes Enter answer this report, which may be an earlier one, and gives the composer the cursor. */
export function answerReport(_sessionId: string, _reportId: string): void {}

/** Sends or queues `text` as Enter would, leaving the draft alone. A refusal is shown, and gives false. */
export function sendText(_sessionId: string, _text: string): Promise<boolean> {
  return Promise.resolve(false);
}
