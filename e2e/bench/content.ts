import { seededRandom } from '../support/random';

const WORDS =
  'the a parser cache token request session retry schema index query router test build handler migration fails passes now before after because with without moved split renamed removed added checks returns config timeout worker socket'.split(
    ' ',
  );
const CHINESE =
  '认证 模块 已经 拆分 测试 通过 缓存 请求 失败 重试 配置 数据库 迁移 索引 修复 接口 用户 登录 超时 日志'.split(' ');

/** Seeded but varied: prose, lists, code and Chinese. */
export class Content {
  readonly random: () => number;

  constructor(seed: number) {
    this.random = seededRandom(seed);
  }

  word(): string {
    return this.#pick(WORDS);
  }

  reply(): string {
    return this.random() < 0.3 ? this.#chinese() : this.#sentence();
  }

  /** About 500 bytes. */
  report(): string {
    return [this.#sentence(), ...this.#times(1, 4, () => this.#block())].join('\n\n');
  }

  longReport(bytes: number): string {
    const blocks: string[] = [];
    for (let size = 0; size < bytes - 2000; size += Buffer.byteLength(blocks.at(-1)!) + 2) blocks.push(this.#block());
    return blocks.join('\n\n');
  }

  codeLine(): string {
    return `const ${this.word()}Result = await ${this.word()}.${this.word()}('${this.word()}', ${Math.floor(this.random() * 900)});`;
  }

  #block(): string {
    const kind = this.random();
    if (kind < 0.35) return this.#times(1, 3, () => this.#sentence()).join(' ');
    if (kind < 0.6)
      return this.#times(2, 4, () => `- **${this.word()}** \`${this.word()}.ts\`: ${this.#sentence()}`).join('\n');
    if (kind < 0.8) return ['```ts', ...this.#times(2, 6, () => this.codeLine()), '```'].join('\n');
    return this.#chinese();
  }

  #sentence(): string {
    return `${this.#times(5, 14, () => this.word()).join(' ')}.`;
  }

  #chinese(): string {
    return `${this.#times(6, 24, () => this.#pick(CHINESE)).join('')}。`;
  }

  #pick(list: string[]): string {
    return list[Math.floor(this.random() * list.length)]!;
  }

  #times(least: number, most: number, make: () => string): string[] {
    return Array.from({ length: least + Math.floor(this.random() * (most - least + 1)) }, make);
  }
}
