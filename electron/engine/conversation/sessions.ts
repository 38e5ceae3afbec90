import { posix } from 'node:path';
import { JSON_EXTENSION } from '../files/formats/index.ts';

const ENDING = new RegExp(`(\\.transcript)?${JSON_EXTENSION.source}`, 'i');

/** Gives the name by which a session is sought: its id, or else its file's name. */
export function sessionName(id: string, path = ''): string {
  return `session:${id || posix.basename(path).replace(ENDING, '')}`;
}
