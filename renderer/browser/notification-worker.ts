/** The little that this uses of a service worker's scope, whose types cannot be loaded beside the DOM's. */
interface WorkerScope {
  clients: {
    matchAll(
      options: object,
    ): Promise<{ frameType: string; focus(): Promise<unknown>; postMessage(data: unknown): void }[]>;
    openWindow(url: string): Promise<unknown>;
  };
  addEventListener(
    type: 'notificationclick',
    listener: (event: { notification: Notification; waitUntil(work: Promise<unknown>): void }) => void,
  ): void;
}

const scope = self as unknown as WorkerScope;

scope.addEventListener('notificationclick', (event) => {
  event.notification.close();
  event.waitUntil(showSession(event.notification.data as string));
});

async function showSession(sessionId: string): Promise<unknown> {
  const pages = await scope.clients.matchAll({ type: 'window', includeUncontrolled: true });
  const tab = pages.find(({ frameType }) => frameType === 'top-level');
  tab?.postMessage(sessionId);
  return tab?.focus() ?? scope.clients.openWindow('/');
}
