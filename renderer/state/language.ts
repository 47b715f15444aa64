import { resolveLanguage, type Language } from '../../electron/contract/locale';
import type { PanelState } from '../../electron/contract/state';
import { useReplica } from './replica';

function languageOf(state: PanelState | null): Language {
  const systemLocale = window.workflowSync && state ? state.desktop.systemLocale : navigator.language;
  return resolveLanguage(state?.settings.language ?? 'system', systemLocale);
}

export function currentLanguage(): Language {
  return languageOf(useReplica.getState().state);
}

export function useLanguage(): Language {
  return useReplica(({ state }) => languageOf(state));
}

/** Takes a feature's `defineStrings` table. */
export function useStrings<Table>(strings: Record<Language, Table>): Table {
  return strings[useLanguage()];
}
