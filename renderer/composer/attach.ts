import { create } from 'zustand';
import { LIMITS, MIB } from '../../electron/contract/limits';
import type { Attachment } from '../../electron/contract/model';
import { run, transport } from '../state/commands';
import { currentLanguage } from '../state/language';
import { showError } from '../state/toasts';
import { draftOf } from './drafts';
import { strings } from './strings';
import { editDraft, pickTarget, targetOf } from './target';

/** By session, while files are on their way to main. Settles with whether all of them arrived. */
export const useUploads = create<Record<string, Promise<boolean> | undefined>>(() => ({}));

export function attachFiles(sessionId: string, files: File[]): void {
  pickTarget(sessionId, targetOf(sessionId));
  const uploads = attachAfter(useUploads.getState()[sessionId], sessionId, files).finally(() => {
    if (useUploads.getState()[sessionId] === uploads) useUploads.setState({ [sessionId]: undefined });
  });
  useUploads.setState({ [sessionId]: uploads });
}

export function chooseFiles(sessionId: string): void {
  const input = Object.assign(document.createElement('input'), { type: 'file', multiple: true });
  input.addEventListener('change', () => attachFiles(sessionId, [...(input.files ?? [])]));
  input.click();
}

export function detach(sessionId: string, attachmentId: string): void {
  editDraft(sessionId, { attachments: draftOf(sessionId).attachments.filter(({ id }) => id !== attachmentId) });
}

async function attachAfter(earlier: Promise<boolean> | undefined, sessionId: string, files: File[]): Promise<boolean> {
  let complete = (await earlier) ?? true;
  for (const file of files) {
    try {
      const attachment = await store(sessionId, file);
      editDraft(sessionId, { attachments: [...draftOf(sessionId).attachments, attachment] });
    } catch (error) {
      complete = false;
      showError(error);
    }
  }
  return complete;
}

async function store(sessionId: string, file: File): Promise<Attachment> {
  const t = strings[currentLanguage()];
  if (draftOf(sessionId).attachments.length >= LIMITS.attachments) throw new Error(t.tooMany(LIMITS.attachments));
  const path = transport.pathOf(file);
  if (path) return run('attachment.link', { sessionId, path });
  if (file.size > LIMITS.attachmentBytes) throw new Error(t.tooLarge(file.name, LIMITS.attachmentBytes / MIB));
  return run('attachment.upload', { sessionId, name: file.name, data: await base64(file) });
}

function base64(file: File): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.addEventListener('load', () => resolve((reader.result as string).split('base64,')[1] ?? ''));
    reader.addEventListener('error', () => reject(reader.error));
    reader.readAsDataURL(file);
  });
}
