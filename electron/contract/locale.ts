export type Language = 'en' | 'zh';

/** Text made in one process for a reader whose language only another process knows. */
export type Localized = Record<Language, string>;

/** English fixes the keys and their parameters, so a missing translation fails the type check. */
export function defineStrings<Table>(tables: { en: Table; zh: NoInfer<Table> }): Record<Language, Table> {
  return tables;
}

export function resolveLanguage(choice: Language | 'system', systemLocale: string): Language {
  if (choice !== 'system') return choice;
  return systemLocale.toLowerCase().startsWith('zh') ? 'zh' : 'en';
}
