/** macOS writes a `._` file beside each file on a disk or in an archive that cannot hold its attributes. */
const LITTER = /(^|\/)(\.DS_Store|\._[^/]*|Thumbs\.db|desktop\.ini)$/;

/** Tells whether a file manager left this file. Nobody reads it, and nothing is lost with it. */
export const isLitter = (path: string): boolean => LITTER.test(path);
