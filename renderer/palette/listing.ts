import { useMemo } from 'react';
import { useActionLists, type Action } from '../state/actions';
import { strings } from './strings';

export const GROUPS = Object.keys(strings.en.groups) as Action['group'][];

export interface Listed extends Action {
  /** An action that is offered twice, with different keys, is listed once. */
  allKeys: string[];
}

export function useListedActions(): Listed[] {
  const lists = useActionLists();
  return useMemo(() => {
    const listed = new Map<string, Listed>();
    for (const action of Object.values(lists).flat()) {
      const entry = listed.get(action.id) ?? { ...action, allKeys: [] };
      if (action.keys && !entry.allKeys.includes(action.keys)) entry.allKeys.push(action.keys);
      listed.set(action.id, entry);
    }
    return GROUPS.flatMap((group) => [...listed.values()].filter((action) => action.group === group));
  }, [lists]);
}
