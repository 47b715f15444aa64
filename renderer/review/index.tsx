import type { ReactNode } from 'react';
import type { Report } from '../../electron/contract/model';

/** The "3 files +42 −7" of a report, on its card and in the history. Opens the review. */
export function CheckpointBadge(_props: { report: Report }): ReactNode {
  return null;
}

/** In a pane's head: opens the review, or says why there are no checkpoints. */
export function CheckpointStatus(_props: { sessionId: string }): ReactNode {
  return null;
}

/** Mounted once: its actions, and the review when open. */
export function Review(): ReactNode {
  return null;
}

/** A page of Settings. */
export function CheckpointSettings(): ReactNode {
  return null;
}
