import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createConnection } from 'node:net';
import { dirname, resolve } from 'node:path';
import {
  createMessageConnection,
  SocketMessageReader,
  SocketMessageWriter,
  type MessageConnection,
} from 'vscode-jsonrpc/node';
import { keySchema } from '../../electron/contract/home';
import {
  PROTOCOL_VERSION,
  type AgentRequest,
  type AgentRequestName,
  type AgentResults,
  type Welcome,
} from '../../electron/contract/protocol';
import { unwrap, type Answer } from '../../electron/contract/refusal';
import { homePath, isLinked } from '../home';
import { VERSION } from '../version';

const HELLO_MS = 3000;

export interface Connection {
  rpc: MessageConnection;
  closed: Promise<void>;
  close(): void;
}

export class ProtocolMismatch extends Error {
  constructor(app: Welcome) {
    const remedy =
      app.protocol > PROTOCOL_VERSION
        ? 'Restart the agent client, so that it starts the new bridge.'
        : 'Quit Workflow Sync and start the newer version.';
    super(`Workflow Sync ${app.version} and its bridge ${VERSION} speak different protocols. ${remedy}`);
  }
}

export function agentKeyFile(): string {
  return homePath(isLinked() ? 'linkKey' : 'agentKey');
}

/** Undefined when no app answers. `prepare` registers handlers before anything can arrive. */
export async function connect(
  keyFile: string,
  prepare?: (rpc: MessageConnection) => void,
): Promise<Connection | undefined> {
  let connection: Connection | undefined;
  let deadline: NodeJS.Timeout | undefined;
  try {
    const key = keySchema.parse(JSON.parse(readFileSync(keyFile, 'utf8')));
    const socket = createConnection(resolve(dirname(keyFile), key.address));
    await once(socket, 'connect');
    const reader = new SocketMessageReader(socket);
    reader.partialMessageTimeout = 0;
    const rpc = createMessageConnection(reader, new SocketMessageWriter(socket));
    // Messages are dispatched a tick after they are read; disposing at once would drop the last ones.
    const closed = new Promise<void>((done) => socket.on('close', () => setTimeout(done, 5))).then(() => rpc.dispose());
    connection = { rpc, closed, close: () => void socket.destroy() };
    deadline = setTimeout(() => socket.destroy(), HELLO_MS);
    rpc.listen();

    const welcome = await rpc.sendRequest<Welcome>('hello', { token: key.token, protocol: PROTOCOL_VERSION });
    if (welcome.proof !== key.proof) throw new Error('Another program holds the address');
    if (welcome.protocol !== PROTOCOL_VERSION) throw new ProtocolMismatch(welcome);
    prepare?.(rpc);
    return connection;
  } catch (error) {
    connection?.close();
    if (error instanceof ProtocolMismatch) throw error;
    return undefined;
  } finally {
    clearTimeout(deadline);
  }
}

/** Throws a `Refusal` when the app turns the request down, and another error when the connection is lost. */
export async function ask<Name extends AgentRequestName>(
  { rpc }: Connection,
  name: Name,
  request: AgentRequest<Name>,
): Promise<AgentResults[Name]> {
  return unwrap(await rpc.sendRequest<Answer<AgentResults[Name]>>(name, request));
}
