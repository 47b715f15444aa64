import { useMemo, type ReactNode } from 'react';
import { sendText } from '../composer/api';
import { useActions, type Action } from '../state/actions';
import { act } from '../state/commands';
import { useStrings } from '../state/language';
import { usePanel } from '../state/replica';
import { useView } from '../state/view';
import { favouritesEditor, notesEditor } from './editors';
import { strings } from './strings';

export { FavouritesBar } from './FavouritesBar';

/** Mounted once: its actions, and the editor when open. */
export function Favourites(): ReactNode {
  const t = useStrings(strings);
  const favourites = usePanel((state) => state.favourites);
  const notes = usePanel((state) => state.notes);
  const sessionId = useView(({ activeId }) => activeId);
  useActions(
    useMemo(() => {
      const action = (id: string, label: string, run: () => void): Action => ({ id, label, group: 'reply', run });
      const sending =
        sessionId === null
          ? []
          : favourites.map(({ id, name, text }) =>
              action(`favourite.${id}`, t.sendFavourite(name), () => void sendText(sessionId, text)),
            );
      return [
        ...sending,
        ...notes.map((note) =>
          action(`note.${note.id}`, t.turnNote(note.name, !note.on), () => act('note.save', { ...note, on: !note.on })),
        ),
        action('favourites', t.editFavourites, () => favouritesEditor.open()),
        action('notes', t.editNotes, () => notesEditor.open()),
      ];
    }, [t, favourites, notes, sessionId]),
  );
  return (
    <>
      <favouritesEditor.Host />
      <notesEditor.Host />
    </>
  );
}
