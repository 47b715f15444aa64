/** Whether an option is given, as `-p`, in a cluster such as `-cp`, or as `--name` or `--name=value`. */
export function hasOption(args: string[], letter: string, name: string): boolean {
  const option = new RegExp(`^(-[a-z]{0,2}${letter}[a-z]?|--${name})(=|$)`);
  const end = args.indexOf('--');
  return args.slice(0, end === -1 ? undefined : end).some((arg) => option.test(arg));
}

/** The first word that is neither an option nor an option's value. */
export function subcommand(args: string[], optionWithValue: RegExp): string {
  return args.find((arg, index) => !arg.startsWith('-') && !optionWithValue.test(args[index - 1] ?? '')) ?? '';
}
