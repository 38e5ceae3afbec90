import { contextBridge, ipcRenderer, webUtils } from 'electron';
import { CHANNELS } from '#shared/channels.ts';
import type { Bridge, WindowEvent } from '#shared/contract.ts';

const bridge: Bridge = {
  call: (name, request, job) => ipcRenderer.invoke(CHANNELS.call, { name, request, job }),
  // Only a file that the user really dropped has a path, so the page cannot make one up.
  acceptDrop: (files) =>
    ipcRenderer.invoke(
      CHANNELS.drop,
      files.map((file) => webUtils.getPathForFile(file as File)),
    ),
  subscribe(listener) {
    const forward = (_event: unknown, message: WindowEvent): void => listener(message);
    ipcRenderer.on(CHANNELS.event, forward);
    return () => void ipcRenderer.off(CHANNELS.event, forward);
  },
};

contextBridge.exposeInMainWorld('winnow', bridge);
