import type { ReactNode } from 'react';
import { Archive } from '../archive';
import { BrowserTab, Unpaired } from '../browser';
import { Favourites, FavouritesBar } from '../favourites';
import { History } from '../history/History';
import { Palette } from '../palette';
import { Review } from '../review';
import { Search } from '../search';
import { Settings } from '../settings';
import { Setup } from '../setup';
import { inWindow } from '../state/commands';
import { useReplica } from '../state/replica';

export function App(): ReactNode {
  const { state, offline } = useReplica();
  if (offline === 'unpaired') return <Unpaired />;
  if (!state) return null;
  const [sessionId] = Object.keys(state.sessions);
  return (
    <main className="flex h-full flex-col">
      {sessionId && <History sessionId={sessionId} />}
      {sessionId && <FavouritesBar sessionId={sessionId} />}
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
