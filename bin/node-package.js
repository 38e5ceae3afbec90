const SYSTEM = `${process.platform}-${process.arch}`;

/** Names the optional dependency that holds Node for this system. It needs no install script. */
export const NODE_PACKAGE = `node-${SYSTEM.replace('win32', 'win').replace('darwin-arm64', 'bin-darwin-arm64')}`;
