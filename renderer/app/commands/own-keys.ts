// Some keys belong to one control, and are no commands. The control lists them here for the help.
import { useEffect } from 'react';

export interface OwnKeys {
  /** Names the control, such as "In the list". */
  title: string;
  keys: { keys: string; label: string }[];
}

/** A screen may have several controls with the same keys. */
const onScreen: OwnKeys[] = [];

export const ownKeysOnScreen = (): OwnKeys[] => [...new Set(onScreen)];

/** `own` has to be a constant. */
export function useOwnKeys(own: OwnKeys): void {
  useEffect(() => {
    onScreen.push(own);
    return () => void onScreen.splice(onScreen.indexOf(own), 1);
  }, [own]);
}
