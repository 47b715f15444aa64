import { contextBridge, ipcRenderer, webUtils } from 'electron';
import { IPC, type Push, type Transport } from './contract/transport';

const transport: Transport = {
  kind: 'window',
  request: (name, input) => ipcRenderer.invoke(IPC.request, name, input),
  listen(listener) {
    ipcRenderer.on(IPC.push, (_event, push: Push) => listener(push));
    ipcRenderer.send(IPC.listen);
  },
  pathOf: (file) => webUtils.getPathForFile(file as File),
};

contextBridge.exposeInMainWorld('workflowSync', transport);
