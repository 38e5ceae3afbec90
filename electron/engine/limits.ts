export const MAX_RECORD_BYTES = 32 * 1024 * 1024;
export const MAX_NESTING = 200;
