import { Check, Copy } from 'lucide-react';
import { useEffect, useState, type ReactNode } from 'react';
import { useStrings } from '../state/language';
import { showError } from '../state/toasts';
import { IconButton } from '../ui/Button';
import { strings } from './strings';

const CONFIRMATION_MS = 1500;

export function CopyButton({ text, label }: { text: string; label: string }): ReactNode {
  const t = useStrings(strings);
  const [copied, setCopied] = useState(false);
  useEffect(() => {
    if (!copied) return undefined;
    const timer = setTimeout(() => setCopied(false), CONFIRMATION_MS);
    return () => clearTimeout(timer);
  }, [copied]);
  // A browser offers the clipboard only to secure pages.
  if (!isSecureContext) return null;
  return (
    <IconButton
      icon={copied ? Check : Copy}
      label={copied ? t.copied : label}
      className="small-icon"
      onClick={() => void navigator.clipboard.writeText(text).then(() => setCopied(true), showError)}
    />
  );
}
