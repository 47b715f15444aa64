/** All that differs between clients. */
export interface Profile {
  id: string;
  /** The name that users see. */
  label: string;
  /** Matches `clientInfo.name`. */
  clientName: RegExp;
  /** The client's own id of the conversation. `meta` is the call's, and is absent before the first call. */
  conversationId?(meta: Record<string, unknown> | undefined): unknown;
  /** One bridge can serve several conversations at once. */
  parallelConversations?: boolean;
  /** Seconds that a call may wait under the client's default settings; 0 for no limit. */
  defaultWait: number;
  /** There is no limit only because progress resets the client's timer. */
  needsProgress?: boolean;
  /** The client cuts a result's text past this. */
  resultLimit: { bytes: number; lines?: number };
  /** The client can drop a call without cancelling it, so a new call closes the older ones. */
  abandonsCalls?: boolean;
  /** A cancellation after a result is routine, and casts no doubt on it. */
  cancelsAfterSuccess?: boolean;
}
