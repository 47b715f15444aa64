import { useCallback, useEffect, useLayoutEffect, useRef, useState, type RefObject } from 'react';
import type { VirtualizerHandle } from 'virtua';
import type { Message } from '../../electron/contract/model';
import type { Timeline } from './timeline';

const AT_END_PX = 4;
/** The next page is read when the end of this one is so near. */
const READ_AHEAD_PX = 800;
const PAGE_TURN = 0.85;

interface Scrolling {
  scroller: RefObject<HTMLDivElement | null>;
  list: RefObject<VirtualizerHandle | null>;
  following: boolean;
  onScroll: () => void;
  /** Stops following. */
  stay: () => void;
  toNewest: () => void;
  toOldest: () => void;
  turnPage: (direction: 1 | -1) => void;
}

/** Keeps the list at its end while the user follows, at their place otherwise, and reads pages as they come near. */
export function useScrolling(timeline: Timeline, rows: Message[]): Scrolling {
  const scroller = useRef<HTMLDivElement>(null);
  const list = useRef<VirtualizerHandle>(null);
  const lastTop = useRef(0);
  const [following, setFollowing] = useState(timeline.place === null);

  const pin = useCallback(() => {
    const element = scroller.current;
    if (!element || timeline.place) return;
    element.scrollTop = element.scrollHeight;
    lastTop.current = element.scrollTop;
  }, [timeline]);

  function stay(): void {
    if (!list.current) return;
    const top = scroller.current?.scrollTop ?? 0;
    const index = list.current.findItemIndex(top);
    timeline.moveTo({ messageId: rows[index]?.id ?? '', offset: top - list.current.getItemOffset(index) });
    setFollowing(false);
  }

  function onScroll(): void {
    if (!scroller.current) return;
    const { scrollTop, scrollHeight, clientHeight } = scroller.current;
    const below = scrollHeight - clientHeight - scrollTop;
    if (below <= AT_END_PX && !timeline.store.getState().page?.hasNewer) {
      timeline.moveTo(null);
      setFollowing(true);
    } else if (timeline.place || scrollTop < lastTop.current) stay();
    lastTop.current = scrollTop;
    if (scrollTop < READ_AHEAD_PX) timeline.extend('older');
    if (below < READ_AHEAD_PX) timeline.extend('newer');
  }

  const restore = useRef(() => {
    const { place } = timeline;
    const index = rows.findIndex(({ id }) => id === place?.messageId);
    if (place) list.current?.scrollToIndex(index === -1 ? rows.length - 1 : index, { offset: place.offset });
  });

  useLayoutEffect(() => {
    const element = scroller.current;
    if (!element?.lastElementChild) return undefined;
    restore.current();
    const sizes = new ResizeObserver(pin);
    sizes.observe(element);
    sizes.observe(element.lastElementChild);
    return () => sizes.disconnect();
  }, [pin]);

  // A page that does not fill the view, as when most of it is cards, can never be scrolled.
  useEffect(() => {
    const element = scroller.current;
    if (element && element.clientHeight > 0 && element.scrollHeight <= element.clientHeight) timeline.extend('older');
  }, [timeline, rows]);

  const toNewest = useCallback(() => {
    const { page, target } = timeline.store.getState();
    if (page?.hasNewer) return timeline.showNewest();
    if (target) timeline.store.setState({ target: null });
    timeline.moveTo(null);
    setFollowing(true);
    pin();
  }, [timeline, pin]);
  const toOldest = useCallback(() => timeline.showOldest(), [timeline]);
  const turnPage = useCallback((direction: 1 | -1) => {
    scroller.current?.scrollBy({ top: direction * PAGE_TURN * scroller.current.clientHeight });
  }, []);

  return { scroller, list, following, onScroll, stay, toNewest, toOldest, turnPage };
}
