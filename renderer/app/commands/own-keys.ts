// Some keys belong to one control, and are no commands. The control lists them here for the help.
import { useEffect } from 'react';

export interface OwnKeys {
  /** Names the control, such as "In the list". */
  title: string;
  keys: { keys: string; label: string }[];
}

const onScreen = new Set<OwnKeys>();

export const ownKeysOnScreen = (): OwnKeys[] => [...onScreen];

/** `own` has to be a constant. */
export function useOwnKeys(own: OwnKeys): void {
  useEffect(() => {
    onScreen.add(own);
    return () => void onScreen.delete(own);
  }, [own]);
}
