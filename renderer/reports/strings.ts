import { defineStrings } from '../../electron/contract/locale';

export const strings = defineStrings({
  en: {
    showAll: (hidden: number) => `Show all (${hidden.toLocaleString('en')} more characters)`,
    showLess: 'Show less',
    copyCode: 'Copy code',
    copied: 'Copied',
    showSource: 'Show source',
    diagram: (type: string) => `Diagram (${type})`,
    notDrawn: 'This diagram could not be drawn, so its source is shown.',
    imageNotLoaded: 'Image, not loaded',
    done: 'Done',
    toDo: 'To do',
    alerts: { note: 'Note', tip: 'Tip', important: 'Important', warning: 'Warning', caution: 'Caution' },
  },
  zh: {
    showAll: (hidden) => `显示全部（还有 ${hidden.toLocaleString('zh')} 个字符）`,
    showLess: '收起',
    copyCode: '复制代码',
    copied: '已复制',
    showSource: '显示源码',
    diagram: (type) => `图表（${type}）`,
    notDrawn: '无法绘制该图表，已改为显示源码。',
    imageNotLoaded: '图片，未加载',
    done: '已完成',
    toDo: '待办',
    alerts: { note: '注意', tip: '提示', important: '重要', warning: '警告', caution: '小心' },
  },
});
