import { ImageOff } from 'lucide-react';
import type { Token } from 'markdown-it';
import { createElement, Fragment, type ReactNode } from 'react';
import { useStrings } from '../state/language';
import { CodeBlock } from './CodeBlock';
import { strings } from './strings';

const TASK = /^\[([ xX])\] /;
const ALERT = /^\[!(note|tip|important|warning|caution)\]$/i;

type AlertKind = keyof (typeof strings)['en']['alerts'];

/** Builds elements from the parser's tokens. No text of a report is ever read as HTML. */
export function elementsOf(tokens: Token[], inLink = false): ReactNode {
  const root: ReactNode[] = [];
  const open: { token: Token; children: ReactNode[] }[] = [];
  for (const [index, token] of tokens.entries()) {
    if (token.nesting === 1) {
      open.push({ token, children: [] });
      continue;
    }
    const closed = token.nesting === -1 ? open.pop() : undefined;
    const linked = inLink || open.some((each) => each.token.tag === 'a');
    const node = closed ? container(closed.token, closed.children) : leaf(token, tokens[index - 2], linked);
    (open.at(-1)?.children ?? root).push(node);
  }
  return createElement(Fragment, null, ...root);
}

function container(token: Token, children: ReactNode[]): ReactNode {
  const content = createElement(Fragment, null, ...children);
  if (token.hidden) return content;
  switch (token.tag) {
    case 'a':
      return link(String(token.attrGet('href')), content);
    case 'ol':
      return <ol start={Number(token.attrGet('start') ?? 1)}>{content}</ol>;
    case 'table':
      return (
        // oxlint-disable-next-line jsx-a11y/no-noninteractive-tabindex -- it scrolls, so the keyboard must reach it
        <div className="table-frame" tabIndex={0}>
          <table>{content}</table>
        </div>
      );
    case 'th':
    case 'td':
      return createElement(token.tag, { align: String(token.attrGet('style') ?? ':left').split(':')[1] }, content);
    default:
      return createElement(token.tag, null, content);
  }
}

function leaf(token: Token, grandparent: Token | undefined, inLink: boolean): ReactNode {
  switch (token.type) {
    case 'inline':
      return inline(token, grandparent);
    case 'fence':
    case 'code_block':
      return (
        <CodeBlock code={token.content.replace(/\r?\n$/, '')} language={/[\w+#.-]{1,30}/.exec(token.info)?.[0] ?? ''} />
      );
    case 'code_inline':
      return <code>{token.content}</code>;
    case 'softbreak':
    case 'hardbreak':
      return <br />;
    case 'hr':
      return <hr />;
    case 'image': {
      const source = String(token.attrGet('src'));
      const label = <UnloadedImage name={token.content || source.slice(0, 80)} />;
      return inLink ? label : link(source, label);
    }
    default:
      return token.content;
  }
}

/** The first words of a list item may make it a task, and those of a quotation an alert. */
function inline({ children, content }: Token, parent: Token | undefined): ReactNode {
  const [first, ...others] = children ?? [];
  if (!first) return null;
  const task = parent?.type === 'list_item_open' && TASK.test(content) && TASK.exec(first.content);
  if (task) {
    return (
      <>
        <TaskBox done={task[1] !== ' '} />
        {first.content.slice(task[0].length)}
        {elementsOf(others)}
      </>
    );
  }
  const alert = parent?.type === 'blockquote_open' && first.type === 'text' && ALERT.exec(first.content)?.[1];
  return (
    <>
      {alert && <AlertTitle kind={alert.toLowerCase() as AlertKind} />}
      {elementsOf(alert ? others : [first, ...others])}
    </>
  );
}

/** Only web addresses open. Any other target, such as a file, is named in a tooltip. */
function link(target: string, label: ReactNode): ReactNode {
  if (!/^https?:\/\//i.test(target)) return <span title={target}>{label}</span>;
  return (
    <a href={target} title={target} target="_blank" rel="noopener noreferrer">
      {label}
    </a>
  );
}

function UnloadedImage({ name }: { name: string }): ReactNode {
  const t = useStrings(strings);
  return (
    <>
      <ImageOff aria-label={t.imageNotLoaded} className="mr-1 inline align-text-bottom" />
      {name}
    </>
  );
}

function TaskBox({ done }: { done: boolean }): ReactNode {
  const t = useStrings(strings);
  return <input type="checkbox" checked={done} disabled aria-label={done ? t.done : t.toDo} />;
}

function AlertTitle({ kind }: { kind: AlertKind }): ReactNode {
  return <strong data-alert={kind}>{useStrings(strings).alerts[kind]}</strong>;
}
