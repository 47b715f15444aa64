import type { Origin } from '../contract/model';
import type { Delivery } from '../contract/protocol';

/** Whom an agent token stands for. */
export interface Grant {
  id: string;
  /** Null for this machine. */
  host: string | null;
}

export type Handover = Omit<Delivery, 'images'>;

/** A bridge that is attached now. Nothing of it is stored. */
export interface Bridge {
  /** Unique across tokens, and the same after a reconnect. */
  key: string;
  id: string;
  grant: Grant;
  profile: string;
  origin: Origin;
  parentPid: number;
  oneConversation: boolean;
  conversations: Set<string | null>;
  /** Conversations that a hook has sent back since their last call. */
  nudged: Set<string | null>;
  lastCallFailed: boolean;
  deliver(handover: Handover): void;
}

export function sessionKey(bridge: Bridge, conversationId: string | null): string {
  return JSON.stringify([bridge.grant.id, bridge.profile, conversationId ?? { bridge: bridge.id }]);
}

export function sessionKeys(bridge: Bridge): string[] {
  return [...bridge.conversations].map((conversationId) => sessionKey(bridge, conversationId));
}
