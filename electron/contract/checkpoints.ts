import * as z from 'zod';
import { command, id } from './commands/define';

/** What a report's card shows of its checkpoint. */
export interface CheckpointSummary {
  files: number;
  added: number;
  removed: number;
}

export interface CheckpointSlices {
  /** The git branch, by session id. */
  branches: Record<string, string>;
}

export const projectCommands = {
  /** Best matches first, relative to the session's directory. Refused, with the reason, for a remote session. */
  'project.files': command<string[]>()('any', { sessionId: id, query: z.string().max(500) }),
};

export const checkpointCommands = {};
