// The row is nothing but a list of turns. Its value has the list's places as its keys.
import { isTurn, readTurns } from '../turns.ts';
import type { Shape } from './shape.ts';

export const bareList: Shape = {
  tellingKeys: [],
  recognises: (row) => isTurn(row[0]),
  read: (row) => ({
    turns: readTurns(Object.values(row), ''),
    keys: Object.keys(row),
    pointer: '',
  }),
};
