// How the reviewer wants conversations shown. It holds from record to record, and over a restart.
import { create } from 'zustand';
import { recall, remember } from '../../ui/remembered.ts';

interface Display {
  /** Nothing is drawn or laid out. */
  isExact: boolean;
  /** Reasoning, long results and what the model was given begin unfolded. */
  isUnfolded: boolean;
}

const STORED_AS = 'conversation display';

export const useDisplay = create<Display>(
  () => recall<Display>(STORED_AS) ?? { isExact: false, isUnfolded: false },
);

export function toggleDisplay(setting: keyof Display): void {
  useDisplay.setState((display) => ({ [setting]: !display[setting] }));
  remember(STORED_AS, useDisplay.getState());
}
