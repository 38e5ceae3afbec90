// The only way in from the renderer. Every message has its sender and its payload checked here.
import { isAbsolute } from 'node:path';
import { type IpcMainInvokeEvent, ipcMain } from 'electron';
import { z } from 'zod';
import { isWorkspacePath } from '#engine/locations.ts';
import { systemUser } from '#engine/system-user.ts';
import { CHANNELS } from '#shared/channels.ts';
import {
  type EngineOperation,
  type OperationName,
  operations,
  type ShellOperation,
} from '#shared/contract.ts';
import { type Outcome, toFailure, WinnowError } from '#shared/errors.ts';
import { grant } from './chosen-paths.ts';
import type { Desk } from './desk.ts';
import type { HandlerRequest } from './engine-messages.ts';
import { isAppUrl } from './protocol.ts';
import { settings } from './settings.ts';
import { type Call, shellHandlers } from './shell-operations.ts';

const envelope = z.strictObject({
  name: z.enum(Object.keys(operations) as OperationName[]),
  request: z.unknown(),
  job: z.string().max(100).optional(),
});
const droppedPath = z.string().refine(isAbsolute);
const droppedPaths = z.tuple([droppedPath], droppedPath);

function checked<Value>(schema: z.ZodType<Value>, payload: unknown): Value {
  const result = schema.safeParse(payload);
  if (result.success) return result.data;
  throw new WinnowError('usage', 'The request is not valid.', {
    details: z.prettifyError(result.error).split('\n'),
  });
}

function dispatch(desk: Desk, payload: unknown): unknown {
  const { name, request: unchecked, job } = checked(envelope, payload);
  const request = checked<unknown>(operations[name].request, unchecked);
  const call: Call = { author: settings().reviewer ?? systemUser(), job };
  if (!Object.hasOwn(shellHandlers, name)) {
    return desk.engine.call(
      name as EngineOperation,
      request as HandlerRequest<EngineOperation>,
      call,
    );
  }
  const handler = shellHandlers[name as ShellOperation] as (
    desk: Desk,
    request: unknown,
    call: Call,
  ) => unknown;
  return handler(desk, request, call);
}

function acceptDrop(payload: unknown): { token: string; isWorkspace: boolean } {
  const { data: paths } = droppedPaths.safeParse(payload);
  if (!paths)
    throw new WinnowError(
      'refused',
      'Only files and folders on this computer can be dropped here.',
    );
  const isWorkspace = paths.length === 1 && isWorkspacePath(paths[0]);
  return { token: grant(isWorkspace ? 'workspace' : 'import', { paths }), isWorkspace };
}

export function openBridge(desk: Desk): void {
  const guarded =
    (handle: (payload: unknown) => unknown) =>
    async ({ senderFrame }: IpcMainInvokeEvent, payload: unknown): Promise<Outcome<unknown>> => {
      try {
        if (senderFrame !== desk.window.webContents.mainFrame || !isAppUrl(senderFrame.url)) {
          throw new WinnowError('refused', "Only Winnow's own page may ask.");
        }
        return { ok: true, value: await handle(payload) };
      } catch (error) {
        return { ok: false, failure: toFailure(error) };
      }
    };
  ipcMain.handle(
    CHANNELS.call,
    guarded((payload) => dispatch(desk, payload)),
  );
  ipcMain.handle(CHANNELS.drop, guarded(acceptDrop));
}
