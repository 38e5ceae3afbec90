import { create } from 'zustand';
import { withChoice } from '../../app/workspace-actions.ts';

/** Holds the token of the file for which a kind is being defined. */
export const useKindSample = create<{ token?: string }>(() => ({}));

export function chooseSampleForKind(): void {
  withChoice('file', async (token) => useKindSample.setState({ token }));
}
