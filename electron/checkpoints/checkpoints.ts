import type { checkpointCommands } from '../contract/checkpoints';
import type { Handlers } from '../contract/commands/define';
import type { Parts } from '../parts';
import type { DeliveryGate } from '../socket/agent-requests';

export function startCheckpoints(_parts: Parts): { handlers: Handlers<typeof checkpointCommands>; gate: DeliveryGate } {
  return { handlers: {}, gate: () => undefined };
}
