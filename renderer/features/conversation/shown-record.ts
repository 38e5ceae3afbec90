import { createContext } from 'react';
import type { MarkedHit } from '../evidence/marks.ts';

/** The record whose turns are drawn beneath: its pictures are read by its key, and its hits are marked. */
export const ShownRecord = createContext<{ key: number; hits: MarkedHit[] }>({ key: 0, hits: [] });
