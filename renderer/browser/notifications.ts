import { headline, oneLine } from '../../electron/contract/model';
import type { Change, PanelState } from '../../electron/contract/state';
import { currentLanguage } from '../state/language';
import { onChanges, panelState, useReplica } from '../state/replica';
import { openSession } from '../state/view';
// oxlint-disable-next-line import/default -- Vite gives the built file's address
import workerUrl from './notification-worker?worker&url';
import { strings } from './strings';

const BODY_LENGTH = 200;

/** A frame may not ask for permission. */
export const canNotify = window.top === window && 'Notification' in window && 'serviceWorker' in navigator;

/**
 * Announces new cards, and agents that stopped by themselves, while the tab is not in use. Phones show notifications
 * only through a service worker; this one handles clicks and nothing else. Gives the function that stops it.
 */
export function startNotifications(): () => void {
  const stopped = new AbortController();
  const worker = activeWorker();
  /** By tag: a card's id, or a stopped session's. The tag also makes one notification of several tabs'. */
  let current = tagsOf(panelState());

  const show = async (tag: string, sessionId: string, title: string, body: string): Promise<void> => {
    if (document.hasFocus() || panelState().settings.doNotDisturb) return;
    const registration = await worker;
    if (current.has(tag))
      await registration.showNotification(title, { tag, body, data: sessionId, icon: '/favicon.ico' });
  };
  const withdraw = async (): Promise<void> => {
    for (const notification of await (await worker).getNotifications()) {
      if (document.hasFocus() || !current.has(notification.tag)) notification.close();
    }
  };
  const followCards = (state: PanelState): void => {
    const before = current;
    current = tagsOf(state);
    for (const { id, name, cards } of Object.values(state.sessions)) {
      for (const card of cards) {
        if (card.status === 'open' && !before.has(card.id)) void show(card.id, id, name, headline(card, BODY_LENGTH));
      }
    }
    if ([...before].some((tag) => !current.has(tag))) void withdraw();
  };
  const followStop = (change: Change): void => {
    if (change.kind !== 'message' || change.message.kind !== 'notice' || change.message.event !== 'stopped') return;
    const session = panelState().sessions[change.message.sessionId];
    if (!session) return;
    const title = strings[currentLanguage()].stopped(session.name);
    void show(session.id, session.id, title, oneLine(change.message.text, BODY_LENGTH));
  };

  const subscriptions = [
    useReplica.subscribe(
      ({ state }, before) => state?.sessions !== before.state?.sessions && followCards(panelState()),
    ),
    onChanges((changes) => changes.forEach(followStop)),
  ];
  addEventListener('focus', () => void withdraw(), stopped);
  navigator.serviceWorker.addEventListener('message', ({ data }) => openSession(data as string), stopped);
  return () => {
    stopped.abort();
    for (const unsubscribe of subscriptions) unsubscribe();
  };
}

function tagsOf({ sessions }: PanelState): Set<string> {
  return new Set(
    Object.values(sessions).flatMap(({ id, state, cards }) => [
      ...cards.map((card) => card.id),
      ...(state === 'stopped' ? [id] : []),
    ]),
  );
}

/** `ready` never resolves for a page outside the worker's scope. */
async function activeWorker(): Promise<ServiceWorkerRegistration> {
  const registration = await navigator.serviceWorker.register(workerUrl);
  const starting = registration.installing ?? registration.waiting;
  while (starting && !registration.active) {
    await new Promise((changed) => starting.addEventListener('statechange', changed, { once: true }));
  }
  return registration;
}
