import { create } from 'zustand';
import { applyChanges, type Change, type PanelState } from '../../electron/contract/state';
import type { Push } from '../../electron/contract/transport';

interface Replica {
  /** Null until the first snapshot. */
  state: PanelState | null;
  /** Counts snapshots. Whatever was read page by page must be read again when it rises. */
  epoch: number;
  offline: Extract<Push, { type: 'offline' }>['reason'] | null;
}

/** A copy of main's state. It changes only through `receive`. */
export const useReplica = create<Replica>(() => ({ state: null, epoch: 0, offline: null }));

const listeners = new Set<(changes: Change[]) => void>();

export function receive(push: Exclude<Push, { type: 'focus' }>): void {
  if (push.type === 'offline') useReplica.setState({ offline: push.reason });
  else if (push.type === 'snapshot')
    useReplica.setState(({ epoch }) => ({ state: push.state, epoch: epoch + 1, offline: null }));
  else {
    useReplica.setState({ state: applyChanges(panelState(), push.changes) });
    for (const listener of listeners) listener(push.changes);
  }
}

/** For what the replica does not hold, such as histories. Gives the function that unsubscribes. */
export function onChanges(listener: (changes: Change[]) => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

export function panelState(): PanelState {
  return loaded(useReplica.getState());
}

/** For components, which render only after the first snapshot. */
export function usePanel<Value>(select: (state: PanelState) => Value): Value {
  return useReplica((replica) => select(loaded(replica)));
}

function loaded({ state }: Replica): PanelState {
  if (!state) throw new Error('The state was read before the first snapshot');
  return state;
}
