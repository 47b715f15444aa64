import type { projectCommands } from '../contract/checkpoints';
import type { Handlers } from '../contract/commands/define';
import type { Parts } from '../parts';

export function startProjects(_parts: Parts): Handlers<typeof projectCommands> {
  return { 'project.files': () => [] };
}
