import { useEffect, useState } from 'react';
import type { CommandInput, CommandName, CommandOutput } from '../../electron/contract/commands';
import type { Localized } from '../../electron/contract/locale';
import { describeError, Refusal } from '../../electron/contract/refusal';
import type { SetupReport } from '../../electron/contract/setup';
import { run } from '../state/commands';
import { showError } from '../state/toasts';
import { readAgain, useSetupView } from './screen';

export interface Query<Value> {
  /** The last answer, kept while a newer one is on its way. */
  value?: Value;
  error?: Localized;
  loading: boolean;
}

/** Asks main, and again whenever the input changes or set-up has written. A null input asks nothing. */
export function useQuery<Name extends CommandName>(
  name: Name,
  input: CommandInput<Name> | null,
): Query<CommandOutput<Name>> {
  const revision = useSetupView((view) => view.revision);
  const question = input && JSON.stringify([input, revision]);
  const [answer, setAnswer] = useState<Omit<Query<CommandOutput<Name>>, 'loading'> & { question?: string }>({});
  useEffect(() => {
    if (!question) return undefined;
    let isWanted = true;
    run(name, (JSON.parse(question) as [CommandInput<Name>])[0]).then(
      (value) => isWanted && setAnswer({ question, value }),
      (error: unknown) => isWanted && setAnswer({ question, error: describeError(error) }),
    );
    return () => {
      isWanted = false;
    };
  }, [name, question]);
  return question ? { ...answer, loading: answer.question !== question } : { loading: false };
}

/** Runs a request that writes files. Whatever could not be done is shown as a toast; `then` gets the report. */
export function useWrite(): [boolean, (request: Promise<SetupReport>, then?: (report: SetupReport) => void) => void] {
  const [busy, setBusy] = useState(false);
  const write = (request: Promise<SetupReport>, then?: (report: SetupReport) => void): void => {
    setBusy(true);
    void request
      .then((report) => {
        for (const { problem } of report.steps) if (problem) showError(new Refusal(problem.en, problem.zh));
        then?.(report);
      })
      .catch(showError)
      .finally(() => {
        setBusy(false);
        readAgain();
      });
  };
  return [busy, write];
}
