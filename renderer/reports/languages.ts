/** Each bundled grammar, with the other fence names and file extensions that it serves. */
const ALIASES = {
  c: ['h'],
  cpp: ['c++', 'cc', 'cxx', 'hpp'],
  csharp: ['cs', 'c#'],
  css: [],
  dart: [],
  docker: ['dockerfile'],
  go: ['golang'],
  graphql: ['gql'],
  hcl: ['tf', 'terraform'],
  html: ['htm', 'vue', 'svelte'],
  ini: ['cfg', 'conf', 'env', 'properties'],
  java: [],
  jsonc: ['json', 'json5', 'jsonl'],
  kotlin: ['kt', 'kts'],
  lua: [],
  make: ['makefile', 'mk'],
  markdown: ['md', 'mdx'],
  php: [],
  powershell: ['ps1', 'pwsh'],
  proto: ['protobuf'],
  python: ['py', 'pyi'],
  ruby: ['rb'],
  rust: ['rs'],
  scss: ['less'],
  shellscript: ['sh', 'bash', 'zsh', 'shell', 'console'],
  sql: [],
  swift: [],
  toml: [],
  tsx: ['js', 'jsx', 'mjs', 'cjs', 'javascript'],
  typescript: ['ts', 'mts', 'cts'],
  xml: ['svg', 'plist', 'csproj'],
  yaml: ['yml'],
} satisfies Record<string, string[]>;

export type Grammar = keyof typeof ALIASES;

const GRAMMARS = new Map(
  Object.entries(ALIASES).flatMap(([grammar, aliases]) =>
    [grammar, ...aliases].map((name) => [name, grammar as Grammar] as const),
  ),
);

export function grammarOf(language: string): Grammar | undefined {
  return GRAMMARS.get(
    language
      .toLowerCase()
      .split(/[./\\]/)
      .at(-1) ?? '',
  );
}
