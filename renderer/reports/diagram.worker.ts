import mermaid from 'mermaid';
import { serve } from './serve';

export interface DiagramJob {
  code: string;
  dark: boolean;
}

export interface Drawing {
  url: string;
  width: number;
  height: number;
  type: string;
}

serve(async ({ code, dark }: DiagramJob): Promise<Drawing> => {
  const { svg, width, height, diagramType } = await mermaid.render('diagram', code, {
    config: { securityLevel: 'strict', suppressErrorRendering: true, ...(dark && { theme: 'dark' }) },
  });
  return {
    url: `data:image/svg+xml,${encodeURIComponent(svg)}`,
    width,
    height,
    type: diagramType.replace(/-v\d$/, ''),
  };
});
