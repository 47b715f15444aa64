import { defineStrings } from '../../electron/contract/locale';

export const strings = defineStrings({
  en: { dismiss: 'Dismiss' },
  zh: { dismiss: '知道了' },
});
