// The main process and the engine's utility process send each other these messages.
import type { EngineOperation } from '#shared/contract.ts';
import type { Outcome } from '#shared/errors.ts';
import type { Progress } from '#shared/reports.ts';

export interface EngineCall {
  type: 'call';
  job: string;
  name: EngineOperation;
  request: unknown;
  author: string;
}

export type ToEngine = EngineCall | { type: 'cancel'; job: string } | { type: 'close' };

export type FromEngine =
  | { type: 'opened'; outcome: Outcome<null> }
  | { type: 'result'; job: string; outcome: Outcome<unknown> }
  | { type: 'progress'; job: string; progress: Progress }
  | { type: 'records-changed'; isByOtherProgram?: boolean }
  | { type: 'trouble'; message: string };
