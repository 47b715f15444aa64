/* oxlint-disable jsx-a11y/prefer-tag-over-role -- the native elements cannot be virtualised */
import { clsx } from 'clsx';
import { memo, type MouseEvent, type ReactElement } from 'react';
import type { CodeLine } from '../reports/highlight';
import { useStrings } from '../state/language';
import { changedSpan, type Line } from './rows';
import { strings } from './strings';

const TINTS = { ' ': '', '+': 'bg-ok/8', '-': 'bg-danger/8' };
const EMPHASES = { ' ': '', '+': 'bg-ok/14', '-': 'bg-danger/14' };

interface LineCellProps {
  id: string;
  line: Line;
  /** Those to show in the gutter. */
  numbers: (number | null)[];
  colours: CodeLine | undefined;
  selected: boolean;
  onPoint: (event: MouseEvent) => void;
  onComment: () => void;
}

export function LineCell({ id, line, numbers, colours, selected, onPoint, onComment }: LineCellProps): ReactElement {
  const t = useStrings(strings);
  const { sign } = line;
  return (
    // oxlint-disable-next-line jsx-a11y/interactive-supports-focus -- the grid keeps the focus, and names its active cell
    <div
      id={id}
      role="gridcell"
      aria-selected={selected}
      data-sign={sign}
      onMouseDown={onPoint}
      className={clsx(
        'flex min-w-0 flex-1 basis-0',
        TINTS[sign],
        selected && 'group-focus:outline-2 group-focus:-outline-offset-2 group-focus:outline-accent-ink',
      )}
    >
      <button
        type="button"
        tabIndex={-1}
        aria-label={t.commentOn(line.newNumber ?? line.oldNumber!, sign === '-')}
        title={t.commentOn(line.newNumber ?? line.oldNumber!, sign === '-')}
        onClick={onComment}
        className={clsx(
          'flex shrink-0 cursor-pointer items-start pr-1.5 select-none hover:bg-accent hover:text-on-accent',
          selected ? 'bg-accent-ink/15 text-ink' : 'text-muted',
        )}
      >
        {numbers.map((number, index) => (
          <span
            key={index}
            data-number={number}
            className="w-[calc(var(--digits)*1ch+10px)] text-right before:content-[attr(data-number)]"
          />
        ))}
      </button>
      <span className="w-4 shrink-0 text-center text-muted select-none">{sign === '-' ? '−' : sign}</span>
      <Code line={line} colours={colours} />
    </div>
  );
}

/** Memoised, since every row in view is rendered again at each key. */
const Code = memo(function Code({ line, colours }: Pick<LineCellProps, 'line' | 'colours'>): ReactElement {
  const t = useStrings(strings);
  const { sign, text, ending, counterpart } = line;
  const span = changedSpan(line);
  return (
    <span className="min-w-0 flex-1 pr-2 wrap-anywhere whitespace-pre-wrap [tab-size:4]">
      {piecesOf(colours ?? [{ content: text }], span).map(({ content, color, changed }, index) => (
        <span key={index} style={{ color }} className={changed ? EMPHASES[sign] : undefined}>
          {content}
        </span>
      ))}
      {ending === '' && sign !== ' ' && <Mark text={t.noNewline} />}
      {ending && counterpart?.ending && counterpart.ending !== ending && (
        <Mark text={ending === '\n' ? 'LF' : 'CRLF'} />
      )}
    </span>
  );
});

function Mark({ text }: { text: string }): ReactElement {
  return <span className="ml-2 rounded border px-1 font-sans whitespace-nowrap text-muted select-none">{text}</span>;
}

/** Cuts the tokens where the changed span begins and ends. */
function piecesOf(tokens: CodeLine, [from, to] = [0, 0]): (CodeLine[number] & { changed: boolean })[] {
  let offset = 0;
  return tokens.flatMap(({ content, color }) => {
    const [start, end] = [Math.max(from - offset, 0), Math.max(to - offset, 0)];
    offset += content.length;
    return [content.slice(0, start), content.slice(start, end), content.slice(end)]
      .map((piece, index) => ({ content: piece, color, changed: index === 1 }))
      .filter((piece) => piece.content !== '');
  });
}
