export interface ReviewRequest {
  sessionId: string;
  /** The step to show; the latest by default. */
  reportId?: string;
  /** Goes straight on to a restore, by default of all files to before that step. */
  restore?: { checkpoint?: number; paths?: string[] };
  /** Opens the review afresh, which is how a restore is undone. */
  reopen: (request: Omit<ReviewRequest, 'reopen'>) => void;
}
