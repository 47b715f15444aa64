import { Background, useResult } from './background';
import type { CodeLine, HighlightJob } from './highlight.worker';
import { grammarOf } from './languages';
import './reports.css';

export type { CodeLine };

const highlighter = new Background<HighlightJob, CodeLine[]>(
  () => new Worker(new URL('./highlight.worker.ts', import.meta.url), { type: 'module' }),
);

/** `language` is a fence's name, an extension or a file name. Null when it is unknown. */
export async function highlight(code: string, language: string): Promise<CodeLine[] | null> {
  const grammar = grammarOf(language);
  return grammar ? highlighter.run({ code, grammar }) : null;
}

export function useHighlighted(code: string, language: string): CodeLine[] | null | undefined {
  const grammar = grammarOf(language);
  return useResult(highlighter, grammar ? { code, grammar } : null);
}
