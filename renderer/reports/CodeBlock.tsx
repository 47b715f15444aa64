import { Code } from 'lucide-react';
import { createContext, memo, use, useMemo, useState, type ReactNode } from 'react';
import { useStrings } from '../state/language';
import { IconButton } from '../ui/Button';
import { CopyButton } from './CopyButton';
import { Diagram } from './Diagram';
import { Folded } from './Folded';
import { useHighlighted } from './highlight';
import { nextSlice, type Slice } from './slices';
import { strings } from './strings';

/** Later slices stay plain: colours for a whole megabyte would take more memory than the rest of the app. */
const COLOURED_SLICES = 10;

const Language = createContext('');

export function CodeBlock({ code, language }: { code: string; language: string }): ReactNode {
  const t = useStrings(strings);
  const [showSource, setShowSource] = useState(false);
  const first = useMemo(() => nextSlice({ rest: code }), [code]);
  const name = language.toLowerCase();
  const source = (
    // oxlint-disable-next-line jsx-a11y/no-noninteractive-tabindex -- it scrolls, so the keyboard must reach it
    <pre tabIndex={0}>
      <Language value={name}>
        <Folded first={first} next={nextSlice} shown={1} View={CodeSlice} />
      </Language>
    </pre>
  );
  return (
    <div className="code-block">
      <div className="flex items-center pt-1 pr-1 pl-3 text-xs text-muted select-none">
        <span className="flex-1">{language}</span>
        {name === 'mermaid' && (
          <IconButton
            icon={Code}
            label={t.showSource}
            className="small-icon"
            aria-pressed={showSource}
            onClick={() => setShowSource(!showSource)}
          />
        )}
        <CopyButton text={code} label={t.copyCode} />
      </div>
      {name === 'mermaid' && !showSource ? <Diagram code={code}>{source}</Diagram> : source}
    </div>
  );
}

const CodeSlice = memo(({ part, index }: { part: Slice; index: number }): ReactNode => {
  const language = use(Language);
  const isDiff = language === 'diff' || language === 'patch';
  const lines = useHighlighted(part.source, isDiff || index >= COLOURED_SLICES ? '' : language);
  if (isDiff) {
    return part.source.split(/(?<=\n)/).map((line, row) => (
      <span key={row} data-diff={diffKind(line)}>
        {line}
      </span>
    ));
  }
  if (!lines) return part.source;
  return lines.flatMap((line, row) => [
    row > 0 && '\n',
    ...line.map(({ content, color }, column) => (
      <span key={`${row}:${column}`} style={{ color }}>
        {content}
      </span>
    )),
  ]);
});

function diffKind(line: string): string {
  if (/^(?:@@|diff |index |\+\+\+ |--- )/.test(line)) return 'heading';
  if (line.startsWith('+')) return 'added';
  return line.startsWith('-') ? 'removed' : 'context';
}
