import type { Handlers } from '../contract/commands/define';
import type { webCommands } from '../contract/remote';
import type { Parts } from '../parts';

export function startWeb(_parts: Parts): Handlers<typeof webCommands> {
  return {};
}
