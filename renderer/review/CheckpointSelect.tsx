import type { ReactElement } from 'react';
import type { Checkpoint } from '../../electron/contract/checkpoints';
import { useLanguage, useStrings } from '../state/language';
import { Select } from '../ui/fields';
import { strings } from './strings';

interface CheckpointSelectProps {
  label: string;
  /** All of the session's, oldest first, by which steps are numbered. */
  checkpoints: Checkpoint[];
  offers: (checkpoint: Checkpoint, index: number) => boolean;
  value: number | undefined;
  onChange: (id: number) => void;
}

/** Newest first. */
export function CheckpointSelect({ label, checkpoints, offers, value, onChange }: CheckpointSelectProps): ReactElement {
  const t = useStrings(strings);
  const language = useLanguage();
  const lastDay = new Date(checkpoints.at(-1)!.at).toDateString();
  const time = new Intl.DateTimeFormat(language, { timeStyle: 'short' });
  const dayAndTime = new Intl.DateTimeFormat(language, { dateStyle: 'short', timeStyle: 'short' });
  const steps = new Map(checkpoints.filter(({ kind }) => kind === 'step').map(({ id }, index) => [id, index + 1]));
  const nameOf = ({ id, kind, title, at }: Checkpoint): string => {
    const when = (new Date(at).toDateString() === lastDay ? time : dayAndTime).format(at);
    if (kind === 'head') return t.kinds.head;
    return `${kind === 'step' ? t.step(steps.get(id)!, title) : t.kinds[kind]} · ${when}`;
  };
  return (
    <label className="flex max-w-lg min-w-0 flex-1 basis-56 items-center gap-2">
      <span className="min-w-9 shrink-0 text-xs text-muted">{label}</span>
      <Select className="w-0 flex-1 truncate" value={value} onChange={(event) => onChange(Number(event.target.value))}>
        {checkpoints
          .filter(offers)
          .toReversed()
          .map((checkpoint) => (
            <option key={checkpoint.id} value={checkpoint.id}>
              {nameOf(checkpoint)}
            </option>
          ))}
      </Select>
    </label>
  );
}
