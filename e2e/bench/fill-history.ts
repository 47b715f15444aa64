// Run on Electron's Node, which has node:sqlite. Arguments: the database, the number of messages, the seed.
import { randomUUID } from 'node:crypto';
import { openDatabase } from '../../electron/storage/database';
import { SqliteStore } from '../../electron/storage/sqlite-store';
import { Content } from './content';

const [file = '', count, seed] = process.argv.slice(2);
const { database } = openDatabase(file);
const store = new SqliteStore(database);
const content = new Content(Number(seed));
const sessions = store.sessions('open');
const seqs = sessions.map(({ id }) => store.lastSeq(id));

database.exec('PRAGMA cache_size = -500000');
store.transaction(() => {
  for (let round = 0; round < Number(count) / 2; round++) {
    const index = round % sessions.length;
    const stamp = () => ({ sessionId: sessions[index]!.id, seq: ++seqs[index]!, at: Date.now() });
    const [id, replyId] = [randomUUID(), randomUUID()];
    const call = { bridge: 'local/gone', replyId, ended: false, notices: [] };
    store.putMessage({
      kind: 'report',
      id,
      ...stamp(),
      summary: content.report(),
      questions: '',
      options: [],
      form: [],
      status: 'answered',
      call,
    });
    const words = { text: content.reply(), attachments: [], notes: [], source: 'window' as const };
    store.putMessage({
      kind: 'reply',
      id: replyId,
      ...stamp(),
      ...words,
      status: 'sent',
      position: 0,
      answers: id,
      takenBy: id,
      resent: false,
    });
  }
});
database.close();
