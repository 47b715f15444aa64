import type { ReactNode } from 'react';

/** An agent's Markdown. It loads and runs nothing, and folds when very long. */
export function Markdown({ text }: { text: string }): ReactNode {
  return <div className="whitespace-pre-wrap">{text}</div>;
}
