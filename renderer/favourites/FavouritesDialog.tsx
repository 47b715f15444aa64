import { GripVertical } from 'lucide-react';
import type { ReactNode } from 'react';
import {
  Button as AriaButton,
  DropIndicator,
  FileTrigger,
  GridList,
  GridListItem,
  Pressable,
  useDragAndDrop,
} from 'react-aria-components';
import { createStore } from 'zustand';
import type { Favourite } from '../../electron/contract/settings';
import { download } from '../archive/download';
import type { OverlayProps } from '../palette/overlay';
import { act, run } from '../state/commands';
import { newId } from '../state/ids';
import { useStrings } from '../state/language';
import { panelState, usePanel } from '../state/replica';
import { Button } from '../ui/Button';
import { Editor, type Attempt, type EntryKind } from './Editor';
import { strings } from './strings';

const MAX_FILE_BYTES = 5_000_000;

const kind: EntryKind<Favourite> = {
  maxLength: 100_000,
  draft: createStore<{ entry: Favourite | null }>(() => ({ entry: null })),
  blank: () => ({ id: newId(), name: '', text: '' }),
  save: (favourite) => run('favourite.save', favourite),
  async remove(favourite) {
    const beforeId = idAfter(favourite.id);
    await run('favourite.remove', { id: favourite.id });
    return async () => {
      await run('favourite.save', favourite);
      await run('favourite.reorder', { ids: [favourite.id], beforeId });
    };
  },
};

function idAfter(id: string): string | null {
  const { favourites } = panelState();
  return favourites[favourites.findIndex((each) => each.id === id) + 1]?.id ?? null;
}

export function FavouritesDialog({ onClose }: OverlayProps): ReactNode {
  const t = useStrings(strings);
  return (
    <Editor
      title={t.favourites}
      addLabel={t.addFavourite}
      kind={kind}
      tools={(attempt) => <FileButtons attempt={attempt} />}
      onClose={onClose}
    >
      {(row) => <FavouriteList row={row} />}
    </Editor>
  );
}

function FavouriteList({ row }: { row: (favourite: Favourite) => ReactNode }): ReactNode {
  const t = useStrings(strings);
  const favourites = usePanel((state) => state.favourites);
  const { dragAndDropHooks } = useDragAndDrop({
    getItems: (keys) => favourites.filter(({ id }) => keys.has(id)).map(({ text }) => ({ 'text/plain': text })),
    onReorder: ({ keys, target: { key, dropPosition } }) =>
      act('favourite.reorder', {
        ids: [...keys].map(String),
        beforeId: dropPosition === 'before' ? String(key) : idAfter(String(key)),
      }),
    renderDropIndicator: (target) => (
      <DropIndicator target={target} className="outline-accent data-drop-target:outline" />
    ),
  });
  if (favourites.length === 0) return <p className="py-10 text-center text-muted">{t.noFavourites}</p>;
  return (
    <GridList aria-label={t.favourites} items={favourites} dependencies={[row]} dragAndDropHooks={dragAndDropHooks}>
      {(favourite) => (
        <GridListItem
          textValue={favourite.name}
          className="flex items-center gap-1 rounded-md p-1 hover:bg-surface data-dragging:opacity-50"
        >
          <AriaButton
            slot="drag"
            aria-label={t.move(favourite.name)}
            className="grid size-6 place-items-center rounded text-muted"
          >
            <GripVertical aria-hidden />
          </AriaButton>
          {row(favourite)}
        </GridListItem>
      )}
    </GridList>
  );
}

function FileButtons({ attempt }: { attempt: Attempt }): ReactNode {
  const t = useStrings(strings);
  function importFile(file: File): void {
    attempt(async () => {
      if (file.size > MAX_FILE_BYTES) return { text: t.fileTooLarge, failed: true };
      const { added } = await run('favourite.import', { json: await file.text() });
      return { text: t.imported(added) };
    });
  }
  function exportFile(): void {
    download('favourites.json', `${JSON.stringify(panelState().favourites, ['name', 'text'], 2)}\n`);
  }
  return (
    <div className="mr-auto flex gap-2">
      <FileTrigger acceptedFileTypes={['.json', '.jsonc']} onSelect={(files) => files?.[0] && importFile(files[0])}>
        <Pressable>
          <Button>{t.import}</Button>
        </Pressable>
      </FileTrigger>
      <Button onClick={exportFile}>{t.export}</Button>
    </div>
  );
}
