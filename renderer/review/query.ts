import { startTransition, useEffect, useState } from 'react';
import type { CommandInput, CommandName, CommandOutput } from '../../electron/contract/commands';
import type { Localized } from '../../electron/contract/locale';
import { describeError } from '../../electron/contract/refusal';
import { run } from '../state/commands';
import { useLanguage } from '../state/language';

interface Query<Value> {
  value?: Value;
  error?: string;
}

/** A command's answer for this very input, or nothing yet. A new `revision` asks again, and keeps the answer meanwhile. */
export function useQuery<Name extends CommandName>(
  name: Name,
  input: CommandInput<Name> | null,
  revision = 0,
): Query<CommandOutput<Name>> {
  const language = useLanguage();
  const key = JSON.stringify(input);
  const [answer, setAnswer] = useState<{ key: string; value?: CommandOutput<Name>; error?: Localized }>();
  useEffect(() => {
    const asked = JSON.parse(key) as CommandInput<Name> | null;
    if (asked === null) return undefined;
    let wanted = true;
    run(name, asked).then(
      (value) => wanted && startTransition(() => setAnswer({ key, value })),
      (error: unknown) => wanted && setAnswer({ key, error: describeError(error) }),
    );
    return () => void (wanted = false);
  }, [name, key, revision]);
  return answer?.key === key ? { value: answer.value, error: answer.error?.[language] } : {};
}
