import type { Socket } from 'node:net';
import {
  createMessageConnection,
  SocketMessageReader,
  SocketMessageWriter,
  type MessageConnection,
} from 'vscode-jsonrpc/node';
import { LIMITS } from '../contract/limits';
import { helloSchema, PROTOCOL_VERSION, type Welcome } from '../contract/protocol';
import type { Keyring, Role } from './keys';

const HELLO = { bytes: 4096, timeoutMs: 10_000 };

export interface Peer {
  role: Role;
  connection: MessageConnection;
  gone: AbortSignal;
}

export type RequestHandler = (method: string, params: unknown) => unknown;

/** Says nothing to a socket until it presents a token, and drops it on garbage or an oversized frame. */
export function guard(socket: Socket, keyring: Keyring, version: string, serve: (peer: Peer) => RequestHandler): void {
  const drop = (): void => void socket.destroy();
  const closed = new AbortController();
  const deadline = setTimeout(drop, HELLO.timeoutMs);
  let handle: RequestHandler | undefined;
  let frameBytes = 0;

  socket.on('data', (chunk: Buffer) => {
    frameBytes += chunk.length;
    if (frameBytes > (handle ? LIMITS.frameBytes : HELLO.bytes)) drop();
  });
  const reader = new SocketMessageReader(socket);
  reader.partialMessageTimeout = 0;
  const connection = createMessageConnection(reader, new SocketMessageWriter(socket), undefined, {
    messageStrategy: {
      handleMessage(message, next) {
        frameBytes = 0;
        // The library would answer anything malformed with an error, which is more than a stranger may hear.
        if (handle || (message as { method?: unknown } | null)?.method === 'hello') return next(message);
        return drop();
      },
    },
  });
  connection.onError(drop);
  socket.on('close', () => {
    clearTimeout(deadline);
    connection.dispose();
    closed.abort();
  });

  connection.onRequest((method, params) => {
    if (socket.destroyed) return null;
    if (handle) return handle(method, params);
    const hello = helloSchema.safeParse(params).data;
    const admission = hello && keyring.identify(hello.token);
    if (!admission) return drop();
    admission.revoked.addEventListener('abort', drop, { signal: closed.signal });
    // After a mismatch the peer reads the welcome, tells its user what to restart, and hangs up.
    if (hello.protocol === PROTOCOL_VERSION) {
      clearTimeout(deadline);
      handle = serve({ role: admission.role, connection, gone: closed.signal });
    }
    return { proof: admission.proof, protocol: PROTOCOL_VERSION, version } satisfies Welcome;
  });
  connection.listen();
}
