import { initial } from './001-initial.ts';

/** A workspace's `user_version` is the number of these that it has had. */
export const MIGRATIONS: readonly string[] = [initial];
