import { Archive as ArchiveIcon, Command, Search as SearchIcon, Settings as SettingsIcon } from 'lucide-react';
import { useEffect, type ReactNode } from 'react';
import { Archive, openArchive } from '../archive';
import { BrowserTab, Unpaired } from '../browser';
import { Composer } from '../composer/Composer';
import { sendWords } from '../composer/send';
import { Favourites, FavouritesBar } from '../favourites';
import { History } from '../history/History';
import { openPalette, Palette } from '../palette';
import { Markdown } from '../reports/Markdown';
import { CheckpointBadge, CheckpointStatus, Review } from '../review';
import { openSearch, Search } from '../search';
import { openSettings, Settings, ThemeButton } from '../settings';
import { Setup } from '../setup';
import { act, inWindow } from '../state/commands';
import { useReplica } from '../state/replica';
import { openSession, orderedIds, useView } from '../state/view';
import { Button, IconButton } from '../ui/Button';
import { Toasts } from './Toasts';

export function App(): ReactNode {
  const { state, offline } = useReplica();
  const activeId = useView((view) => view.activeId);
  useEffect(() => {
    if (inWindow) act('window.viewing', { sessionIds: activeId ? [activeId] : [] });
  }, [activeId]);
  if (offline === 'unpaired') return <Unpaired />;
  if (!state) return null;
  const session = state.sessions[activeId ?? ''];
  return (
    <main className="flex h-full flex-col">
      <div className="flex border-b p-1">
        <div role="tablist" className="flex flex-1 gap-1">
          {orderedIds(state).map((id) => (
            <Button key={id} role="tab" aria-selected={id === activeId} onClick={() => openSession(id)}>
              {state.sessions[id]?.name}
            </Button>
          ))}
        </div>
        <IconButton icon={SearchIcon} label="Search" onClick={openSearch} />
        <IconButton icon={ArchiveIcon} label="Closed sessions" onClick={openArchive} />
        <IconButton icon={Command} label="Command palette" onClick={openPalette} />
        <ThemeButton />
        <IconButton icon={SettingsIcon} label="Settings" onClick={openSettings} />
      </div>
      {session && (
        <section key={session.id} aria-label={session.name} className="flex min-h-0 flex-1 flex-col">
          <div className="flex gap-2 border-b px-3 py-1">
            {session.state} · {session.client} · {session.host} {session.cwd} {state.branches?.[session.id]}
            <CheckpointStatus sessionId={session.id} />
            <Button onClick={() => act('session.end', { sessionId: session.id })}>End</Button>
          </div>
          <div className="flex min-h-0 flex-1 flex-col">
            <History sessionId={session.id} />
          </div>
          <div className="max-h-[55%] overflow-y-auto">
            {session.cards.map((card) => (
              <article key={card.id} data-card={card.id} className="m-3 rounded-lg border p-3">
                <CheckpointBadge report={card} />
                <Markdown text={card.summary} />
                <Markdown text={card.questions} />
                {card.options.map((option) => (
                  <Button key={option} onClick={() => void sendWords(session.id, option, card.id)}>
                    {option}
                  </Button>
                ))}
              </article>
            ))}
          </div>
          <ul className="px-3">
            {session.queue.map((reply) => (
              <li key={reply.id}>{reply.text}</li>
            ))}
          </ul>
          <FavouritesBar sessionId={session.id} />
          <Composer sessionId={session.id} />
        </section>
      )}
      <Toasts />
      <Settings />
      <Palette />
      <Search />
      <Archive />
      <Favourites />
      <Review />
      {inWindow ? <Setup /> : <BrowserTab />}
    </main>
  );
}
