import { create } from 'zustand';
import { call } from '../../app/engine.ts';
import { toastError } from '../../app/toasts.ts';

/** Holds the token of the file whose dialog is open. */
export const useAttaching = create<{ path?: string }>(() => ({}));

export function attachByDialog(): void {
  call('choose', { what: 'file', title: 'Choose a file with columns to attach' }).then(
    ([path]) => useAttaching.setState({ path }),
    toastError,
  );
}
