// Lists every operation that a front end can ask for. Requests are checked against these tables, and
// the handlers and both front ends take their types from them.

import { z } from 'zod';
import { attachmentOperations } from './contract/attachments.ts';
import { evidenceOperations } from './contract/evidence.ts';
import { exportOperations } from './contract/exports.ts';
import { keyOperations } from './contract/keys.ts';
import { modelOperations } from './contract/model.ts';
import type { Operation } from './contract/operation.ts';
import { queueOperations } from './contract/queues.ts';
import { recordOperations } from './contract/records.ts';
import { rubricOperations } from './contract/rubrics.ts';
import { shellOperations } from './contract/shell.ts';
import { signalOperations } from './contract/signals.ts';
import { sourceOperations } from './contract/sources.ts';
import { teamOperations } from './contract/teams.ts';
import { upkeepOperations } from './contract/upkeep.ts';
import { type Outcome, WinnowError } from './errors.ts';
import { familyOperations } from './families/index.ts';
import type { Progress } from './reports.ts';

export type { MenuItem, Session, WorkspaceInfo } from './contract/shell.ts';

/** The engine answers these, for the window and the command line alike. */
export const engineOperations = {
  ...recordOperations,
  ...evidenceOperations,
  ...modelOperations,
  ...sourceOperations,
  ...attachmentOperations,
  ...queueOperations,
  ...teamOperations,
  ...rubricOperations,
  ...signalOperations,
  ...exportOperations,
  ...keyOperations,
  ...upkeepOperations,
  ...familyOperations,
};

export const operations = { ...engineOperations, ...shellOperations };

export type EngineOperation = keyof typeof engineOperations;
export type ShellOperation = keyof typeof shellOperations;
export type OperationName = keyof typeof operations;
export type RequestOf<Name extends OperationName> = z.infer<(typeof operations)[Name]['request']>;
export type ResponseOf<Name extends OperationName> =
  (typeof operations)[Name] extends Operation<unknown, infer Response> ? Response : never;

export function checkRequest<Request>(schema: z.ZodType<Request>, request: unknown): Request {
  const result = schema.safeParse(request);
  if (result.success) return result.data;
  const details = result.error.issues.map(
    ({ path, message }) => `${z.core.toDotPath(path) || 'request'}: ${message}.`,
  );
  throw new WinnowError('usage', 'The request is not valid.', { details });
}

export type WindowEvent =
  | { type: 'progress'; job: string; progress: Progress }
  /** Records changed without this window having asked. */
  | { type: 'records-changed'; isByOtherProgram?: boolean }
  | { type: 'session-changed' }
  /** Work that nobody asked for has failed. */
  | { type: 'trouble'; message: string }
  | { type: 'command'; id: string };

export interface Bridge {
  /** `job` names the call, for its progress events and for cancelling it. */
  call<Name extends OperationName>(
    name: Name,
    request: RequestOf<Name>,
    job?: string,
  ): Promise<Outcome<ResponseOf<Name>>>;
  /** Takes the `File` objects of a drop. */
  acceptDrop(files: unknown[]): Promise<Outcome<{ tokens: string[]; isWorkspace: boolean }>>;
  subscribe(listener: (event: WindowEvent) => void): () => void;
}
