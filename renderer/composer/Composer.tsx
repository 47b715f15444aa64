import { ArrowUp } from 'lucide-react';
import { useLayoutEffect, useRef, type ReactElement } from 'react';
import { useLanguage } from '../state/language';
import { useView } from '../state/view';
import { IconButton } from '../ui/Button';
import { useDraft } from './drafts';
import { sendDraft } from './send';
import { editDraft } from './target';

export function Composer({ sessionId }: { sessionId: string }): ReactElement {
  const zh = useLanguage() === 'zh';
  const field = useRef<HTMLTextAreaElement>(null);
  const text = useDraft(sessionId, (draft) => draft.text);
  const requests = useView((view) => view.focusRequests);
  useLayoutEffect(() => field.current?.focus(), [requests]);
  return (
    <div className="m-3 flex items-end rounded-lg border p-1">
      <textarea
        ref={field}
        aria-label={zh ? '回复' : 'Reply'}
        className="field-sizing-content max-h-60 flex-1 resize-none p-1 outline-none"
        value={text}
        onChange={(event) => editDraft(sessionId, { text: event.target.value })}
        onKeyDown={(event) => {
          if (event.key !== 'Enter' || event.shiftKey || event.nativeEvent.isComposing) return;
          event.preventDefault();
          void sendDraft(sessionId);
        }}
      />
      <IconButton
        icon={ArrowUp}
        variant="primary"
        label={zh ? '发送' : 'Send'}
        onClick={() => void sendDraft(sessionId)}
      />
    </div>
  );
}
