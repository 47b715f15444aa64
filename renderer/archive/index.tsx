import type { ReactNode } from 'react';

/** Mounted once: export and delete actions, and the list of closed sessions when open. */
export function Archive(): ReactNode {
  return null;
}

export function openArchive(): void {}

export function exportSession(_sessionId: string, _format: 'markdown' | 'json'): void {}

/** Asks first. */
export function deleteSession(_sessionId: string): void {}
