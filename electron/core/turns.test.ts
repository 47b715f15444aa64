import { beforeEach, expect, test } from 'vitest';
import { openDatabase } from '../storage/database';
import { SqliteStore } from '../storage/sqlite-store';
import { Core } from '.';

const GRANT = { id: 'local', host: null };
let core, store, ids;

beforeEach(() => {
  ids = 0;
  store = new SqliteStore(openDatabase(':memory:').database);
  core = new Core({ store, now: () => ids, newId: () => `id${++ids}`, publish: () => {} });
});

function attach(conversation, oneConversation = true) {
  const identity = { bridgeId: `bridge${++ids}`, profile: 'test', client: 'Test', cwd: '/shop', parentPid: 7 };
  const request = { ...identity, conversations: [conversation], oneConversation, openCallIds: [], settlements: [] };
  return core.agents.attach(GRANT, request, () => {});
}
const call = (bridge, conversationId) =>
  core.agents.call(bridge, {
    id: `call${++ids}`,
    conversationId,
    report: { summary: 'Done', questions: '', options: [], form: [] },
  });
const sessions = () => core.sessions.list('open');
const send = (to) =>
  core.replies.send(`reply${++ids}`, sessions()[0].id, to, {
    text: 'Go',
    attachments: [],
    notes: [],
    source: 'window',
  });
const endTurn = (conversationId, changes = {}, grant = GRANT) =>
  core.endTurn(grant, {
    profile: 'test',
    conversationId,
    ancestors: [],
    lastMessage: 'Bye',
    mayNudge: true,
    ...changes,
  });

test('an agent is sent back once since its last call, and then counts as stopped', () => {
  const bridge = attach('a');
  expect(endTurn('a')).toBe(true);
  expect(sessions()).toEqual([]);
  expect([endTurn('a'), endTurn('a')]).toEqual([false, false]);
  expect(sessions()).toMatchObject([{ state: 'stopped' }]);
  expect(store.lastSeq(sessions()[0].id)).toBe(1);

  call(bridge, 'a');
  expect(endTurn('a')).toBe(false);
  send('default');
  expect(endTurn('a')).toBe(true);
});

test('it may go after End, after a failed call, and when nudges are off', () => {
  call(attach('a'), 'a');
  core.sessions.end(sessions()[0].id);
  expect(endTurn('a')).toBe(false);
  attach('b').lastCallFailed = true;
  expect(endTurn('b')).toBe(false);
  attach('c');
  expect(endTurn('c', { mayNudge: false })).toBe(false);
});

test("a subagent, another client or another host's token matches no bridge", () => {
  attach('a');
  expect(endTurn('subagent')).toBe(false);
  expect(endTurn('a', { profile: 'other', ancestors: [7] })).toBe(false);
  expect(endTurn('a', {}, { id: 'remote', host: 'box' })).toBe(false);
});

test('a turn in a new conversation ends the old session, which keeps its queue', () => {
  call(attach('a'), 'a');
  send('default');
  send('queue');
  expect([endTurn('b', { ancestors: [7] }), endTurn('b')]).toEqual([true, false]);
  expect(sessions().map(({ id, state }) => [state, store.replies(id, 'queued').length])).toEqual([
    ['disconnected', 1],
    ['stopped', 0],
  ]);
});

test('among the bridges of one process, an unknown conversation belongs to the one that has named none', () => {
  attach('a', false);
  core.agents.createSession(attach(null, false).id);
  send('queue');
  expect([endTurn('b', { ancestors: [7] }), endTurn('b')]).toEqual([true, false]);
  expect(sessions().map(({ id, state }) => [state, store.replies(id, 'queued').length])).toEqual([['stopped', 1]]);

  attach(null, false);
  attach(null, false);
  expect(endTurn('c', { ancestors: [7] })).toBe(false);
});
