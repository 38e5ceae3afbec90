/** The three IPC channels between the preload script and the main process. */
export const CHANNELS = {
  call: 'winnow:call',
  drop: 'winnow:drop',
  event: 'winnow:event',
} as const;
