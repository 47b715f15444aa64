export interface RemoteSlices {}

export const webCommands = {};

export const remoteCommands = {};
