import { createContext } from 'react';
import type { MarkedHit } from '../evidence/marks.ts';

/** This is the key of a row that is only previewed. */
export const NOT_IMPORTED = 0;

/** The record whose turns are drawn beneath: its pictures are read by its key, and its hits are marked. */
export const ShownRecord = createContext<{ key: number; hits: MarkedHit[] }>({
  key: NOT_IMPORTED,
  hits: [],
});
