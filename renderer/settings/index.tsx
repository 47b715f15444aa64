import type { ReactNode } from 'react';
import { followAppearance } from './appearance';

followAppearance();

/** Mounted once: applies theme and language to the document, offers the settings as actions, and shows Settings when open. */
export function Settings(): ReactNode {
  return null;
}

/** For the top bar. */
export function ThemeButton(): ReactNode {
  return null;
}

export function openSettings(): void {}
