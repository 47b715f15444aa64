import type { Profile } from './profile';

export const vscode: Profile = {
  id: 'vscode',
  label: 'VS Code',
  clientName: /^(Visual Studio Code|Code - OSS|VSCodium)/,
  conversationId: (meta) => meta?.['vscode.conversationId'],
  parallelConversations: true,
  defaultWait: 0,
  resultLimit: { bytes: 20_480 },
};
