import { useMemo, type ReactNode } from 'react';
import { Folded } from './Folded';
import './reports.css';
import { nextSlice, type Slice } from './slices';

/** Text exactly as it was written. It folds when very long. */
export function PlainText({ text }: { text: string }): ReactNode {
  const first = useMemo(() => nextSlice({ rest: text }), [text]);
  return (
    <div className="wrap-anywhere whitespace-pre-wrap">
      <Folded first={first} next={nextSlice} shown={1} View={SliceView} />
    </div>
  );
}

function SliceView({ part }: { part: Slice }): ReactNode {
  return part.source;
}
