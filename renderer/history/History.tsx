import { useEffect, useMemo, type ReactNode } from 'react';
import { useStore } from 'zustand';
import { MessageList } from './MessageList';
import { timelineOf, view } from './timeline';

/** A session's messages, without those that are still cards. It fills the space that its flex column gives it. */
export function History({ sessionId }: { sessionId: string }): ReactNode {
  const timeline = useMemo(() => timelineOf(sessionId), [sessionId]);
  useEffect(() => view(timeline), [timeline]);
  const { page, ...position } = useStore(timeline.store);
  return (
    <div className="relative min-h-0 flex-1">
      {page && <MessageList key={sessionId} {...{ sessionId, timeline, page }} {...position} />}
    </div>
  );
}
