import { installSelf } from '../install';

/** The program that set-up registers with clients. */
export function commandToRegister(): Promise<string> {
  return installSelf();
}
