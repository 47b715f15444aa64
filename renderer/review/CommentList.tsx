import { useRef, type ReactElement } from 'react';
import type { LineComment } from '../../electron/contract/checkpoints';
import { useStrings } from '../state/language';
import { badgeStrings } from './badge-strings';
import { placeOf } from './comment-text';
import { CommentBox } from './CommentBox';
import { strings } from './strings';

/** Every comment that will be sent, whichever step or file it was written on. */
export function CommentList({ sessionId, comments }: { sessionId: string; comments: LineComment[] }): ReactElement {
  const t = useStrings(strings);
  const { unsent } = useStrings(badgeStrings);
  const list = useRef<HTMLUListElement>(null);
  return (
    <ul
      ref={list}
      tabIndex={-1}
      aria-label={unsent(comments.length)}
      className="max-h-[45%] shrink-0 divide-y overflow-y-auto border-t bg-surface outline-none"
    >
      {comments.map((comment) => (
        <li key={comment.id} className="flex flex-col gap-1 px-3 py-2 text-xs">
          <span className="font-medium wrap-anywhere">
            {placeOf(comment)} {comment.removed && <span className="font-normal text-muted">{t.removedLines}</span>}
          </span>
          <code className="line-clamp-3 wrap-anywhere whitespace-pre-wrap text-muted">{comment.code}</code>
          <CommentBox sessionId={sessionId} comment={comment} onDone={() => list.current?.focus()} />
        </li>
      ))}
    </ul>
  );
}
