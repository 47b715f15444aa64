import { split } from 'shlex';
import { expect, test } from 'vitest';
import { profileById } from '.';

test.each([
  ['claude', '-p fix', true],
  ['claude', '-cp fix', true],
  ['claude', '--model opus --print', true],
  ['claude', '"explain mkdir -p"', false],
  ['claude', '--permission-mode plan -- -p', false],
  ['copilot', '--prompt=fix', true],
  ['copilot', '-i fix --plan', false],
  ['gemini', '/usr/bin/gemini -y -p fix', true],
  ['gemini', '/usr/bin/gemini --prompt-interactive fix', false],
  ['codex', '-m o3 -c a=b exec fix', true],
  ['codex', 'review', true],
  ['codex', '-p review "exec this"', false],
  ['codex', 'app-server', false],
  ['opencode', '--log-level INFO run fix', true],
  ['opencode', '--prompt run', false],
])('%s %s is scripted: %s', (client, line, scripted) => {
  expect(profileById(client).isScripted(split(line))).toBe(scripted);
});
