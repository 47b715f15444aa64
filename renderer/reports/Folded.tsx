import { ChevronDown, ChevronUp } from 'lucide-react';
import { createContext, use, useEffect, useMemo, useState, type ComponentType, type ReactNode } from 'react';
import { useStrings } from '../state/language';
import { Button } from '../ui/Button';
import type { Slice } from './slices';
import { strings } from './strings';

/** A remainder this short is not worth a click. */
const SHORT_REST = 500;

/** Text that must be in view, such as a search hit: whatever hides it is unfolded. */
export const Revealed = createContext('');

interface FoldedProps<Part extends Slice> {
  /** Memoise it: the text starts over when it changes. */
  first: Part;
  next: (previous: Part) => Part;
  /** How many parts are shown while folded. */
  shown: number;
  View: ComponentType<{ part: Part; index: number }>;
}

/** A long text: its first part at once, the others one a frame, and those past the fold only when asked for. */
export function Folded<Part extends Slice>({ first, next, shown, View }: FoldedProps<Part>): ReactNode {
  const t = useStrings(strings);
  const revealed = use(Revealed);
  const [choice, setChoice] = useState<boolean>();
  const [read, setRead] = useState([first]);
  const parts = useMemo(() => (read[0] === first ? read : [first]), [read, first]);

  const hidden = parts[shown - 1]?.rest ?? '';
  const foldable = hidden.length > SHORT_REST;
  const hidesHit = useMemo(
    () => revealed !== '' && hidden.toLowerCase().includes(revealed.toLowerCase()),
    [hidden, revealed],
  );
  const open = !foldable || (choice ?? hidesHit);

  useEffect(() => {
    const last = parts.at(-1);
    if (!last?.rest || !open) return undefined;
    const frame = requestAnimationFrame(() => setRead([...parts, next(last)]));
    return () => cancelAnimationFrame(frame);
  }, [parts, open, next]);

  return (
    <>
      {(open ? parts : parts.slice(0, shown)).map((part, index) => (
        <div key={index} className={index < shown ? 'part' : 'part part-unfolded'}>
          <View part={part} index={index} />
        </div>
      ))}
      {foldable && (
        <Button className="mt-2 font-sans text-xs" aria-expanded={open} onClick={() => setChoice(!open)}>
          {open ? <ChevronUp aria-hidden /> : <ChevronDown aria-hidden />}
          {open ? t.showLess : t.showAll(hidden.length)}
        </Button>
      )}
    </>
  );
}
