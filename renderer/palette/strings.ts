import { defineStrings } from '../../electron/contract/locale';

export const strings = defineStrings({
  en: {
    palette: 'Command palette',
    findCommand: 'Type a command',
    noCommand: 'No command matches.',
    shortcuts: 'Keyboard shortcuts',
    hotkey: 'Show or hide the window, from any program',
    or: 'or',
    whileTyping: 'Keys without a modifier work while the cursor is outside a text box.',
    groups: { sessions: 'Sessions', reply: 'Reply', queue: 'Queue', history: 'History', review: 'Review', app: 'App' },
  },
  zh: {
    palette: '命令面板',
    findCommand: '输入命令',
    noCommand: '没有匹配的命令。',
    shortcuts: '键盘快捷键',
    hotkey: '在任何程序中显示或隐藏窗口',
    or: '或',
    whileTyping: '不带修饰键的快捷键仅在光标不在文本框中时生效。',
    groups: { sessions: '会话', reply: '回复', queue: '队列', history: '历史记录', review: '审查', app: '应用' },
  },
});
