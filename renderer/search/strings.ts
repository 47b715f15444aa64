import { defineStrings } from '../../electron/contract/locale';

export const strings = defineStrings({
  en: {
    search: 'Search all sessions',
    placeholder: 'Words in a report or a reply',
    hint: 'Finds the exact text in every session, closed ones too.',
    searching: 'Searching…',
    nothing: 'No report or reply holds that text.',
    found: (count: number) => (count === 1 ? '1 message' : `${count} messages`),
    capped: (count: number) => `The latest ${count} messages. Type more to narrow them down.`,
    closed: 'closed',
  },
  zh: {
    search: '搜索所有会话',
    placeholder: '报告或回复中的文字',
    hint: '在所有会话（包括已关闭的）中查找完全一致的文字。',
    searching: '正在搜索…',
    nothing: '没有包含该文字的报告或回复。',
    found: (count) => `${count} 条消息`,
    capped: (count) => `最近的 ${count} 条消息。输入更多文字以缩小范围。`,
    closed: '已关闭',
  },
});
