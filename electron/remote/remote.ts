import type { Handlers } from '../contract/commands/define';
import type { remoteCommands } from '../contract/remote';
import type { Parts } from '../parts';
import type { Endpoint } from '../socket/endpoint';

export function startRemotes(_parts: Parts, _endpoint: Endpoint): Handlers<typeof remoteCommands> {
  return {};
}
