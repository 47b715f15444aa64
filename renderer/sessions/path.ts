const HOME = /^(?:\/home\/[^/]+|\/Users\/[^/]+|\/root|[A-Z]:\\Users\\[^\\]+)(?=[\\/]|$)/i;
const LAST_TWO = /^.+[\\/].+([\\/][^\\/]+[\\/][^\\/]+)$/;

/** A directory's telling end. It may be on another system, whose home is known only by its look. */
export function shortPath(path: string): string {
  return path.replace(HOME, '~').replace(LAST_TWO, '…$1');
}
