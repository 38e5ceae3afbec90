import { userInfo } from 'node:os';

/** The author of changes for which nobody gave a name, such as an import. */
export function systemUser(): string {
  try {
    return userInfo().username;
  } catch {
    // A container may run under a user id that has no name.
    return 'unknown user';
  }
}
