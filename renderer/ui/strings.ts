import { defineStrings } from '../../electron/contract/locale';

export const strings = defineStrings({
  en: { close: 'Close', cancel: 'Cancel' },
  zh: { close: '关闭', cancel: '取消' },
});
