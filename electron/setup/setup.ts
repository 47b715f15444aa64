import type { Handlers } from '../contract/commands/define';
import type { setupCommands } from '../contract/setup';
import type { Parts } from '../parts';

export function setupHandlers(_parts: Parts): Handlers<typeof setupCommands> {
  return {};
}
