import type { PanelState } from '../../electron/contract/state';
import { useReplica } from '../state/replica';

/** Calls that arrive together make one sound. */
const QUIET_MS = 1000;
const NOTES_HZ = [784, 1175];
const NOTE_GAP_S = 0.12;
const NOTE_LENGTH_S = 0.5;
const VOLUME = 0.15;

let lastChime = -Infinity;

/** Chimes when a call starts waiting, and again at the reminder time. Gives the function that stops it. */
export function chimeForCalls(): () => void {
  /** Every card, with its reminder. One whose call lapses and comes back is not new. */
  const known = new Map<string, ReturnType<typeof setTimeout> | undefined>();

  const follow = (state: PanelState | null, announce: boolean): void => {
    if (!state) return;
    const cards = Object.values(state.sessions).flatMap((session) => session.cards);
    const ids = new Set(cards.map(({ id }) => id));
    for (const [id, reminder] of known) {
      if (ids.has(id)) continue;
      clearTimeout(reminder);
      known.delete(id);
    }
    for (const { id, sessionId, status, at } of cards) {
      if (known.has(id)) continue;
      if (announce && status === 'open') chimeIfWaiting(sessionId);
      const { remindAfter } = state.settings;
      const delay = remindAfter * 60_000 - (announce ? 0 : Date.now() - at);
      known.set(id, remindAfter > 0 && delay > 0 ? setTimeout(chimeIfWaiting, delay, sessionId) : undefined);
    }
  };

  follow(useReplica.getState().state, false);
  const unsubscribe = useReplica.subscribe(({ state }) => follow(state, true));
  return () => {
    unsubscribe();
    known.forEach((reminder) => clearTimeout(reminder));
  };
}

function chimeIfWaiting(sessionId: string): void {
  const { state } = useReplica.getState();
  if (state?.sessions[sessionId]?.state !== 'waiting' || state.settings.doNotDisturb) return;
  if (performance.now() - lastChime < QUIET_MS) return;
  lastChime = performance.now();
  // Making an audio context takes a while, and the report comes first.
  setTimeout(chime, 50);
}

export function chime(): void {
  const audio = new AudioContext();
  for (const [index, frequency] of NOTES_HZ.entries()) {
    const start = audio.currentTime + index * NOTE_GAP_S;
    const tone = new OscillatorNode(audio, { frequency });
    const envelope = new GainNode(audio, { gain: 0 });
    envelope.gain
      .setValueAtTime(0, start)
      .linearRampToValueAtTime(VOLUME, start + 0.01)
      .exponentialRampToValueAtTime(0.0001, start + NOTE_LENGTH_S);
    tone.connect(envelope).connect(audio.destination);
    tone.start(start);
    tone.stop(start + NOTE_LENGTH_S);
  }
  // An open context keeps the sound device, and a core, awake.
  setTimeout(() => void audio.close(), 2000);
}
