import { contextBridge, ipcRenderer, webUtils } from 'electron';
import { IPC, type Push, type Transport } from './contract/transport';

/** Runs in the page's own world. Pushes cross into it as JSON: the bridge copies objects ten times slower. */
function expose(
  request: Transport['request'],
  pathOf: Transport['pathOf'],
  listen: (listener: (json: string) => void) => void,
): void {
  const workflowSync: Transport = {
    kind: 'window',
    request,
    pathOf,
    listen: (listener) => listen((json) => listener(JSON.parse(json) as Push)),
  };
  Object.assign(globalThis, { workflowSync });
}

contextBridge.executeInMainWorld({
  func: expose,
  args: [
    (name, input) => ipcRenderer.invoke(IPC.request, name, input),
    (file) => webUtils.getPathForFile(file as File),
    (listener) => {
      ipcRenderer.on(IPC.push, (_event, push: Push) => listener(JSON.stringify(push)));
      ipcRenderer.send(IPC.listen);
    },
  ] satisfies Parameters<typeof expose>,
});
