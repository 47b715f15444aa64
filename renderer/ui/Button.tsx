import { clsx } from 'clsx';
import type { LucideIcon } from 'lucide-react';
import type { ComponentProps, ReactElement } from 'react';

const BASE =
  'inline-flex shrink-0 items-center justify-center gap-1.5 rounded-md font-medium whitespace-nowrap select-none disabled:opacity-50';

const VARIANTS = {
  primary: 'bg-accent text-on-accent enabled:hover:brightness-95 focus-visible:outline-offset-2',
  secondary: 'border bg-raised enabled:hover:bg-hover',
  ghost:
    'text-muted enabled:hover:bg-hover enabled:hover:text-ink aria-pressed:bg-accent-soft aria-pressed:text-accent-ink',
  danger: 'border bg-raised text-danger enabled:hover:bg-hover',
};

interface ButtonProps extends ComponentProps<'button'> {
  variant?: keyof typeof VARIANTS;
}

export function Button({ variant = 'secondary', className, ...props }: ButtonProps): ReactElement {
  return (
    <button
      type="button"
      className={clsx(BASE, VARIANTS[variant], 'h-7 px-2.5 pointer-coarse:h-9', className)}
      {...props}
    />
  );
}

interface IconButtonProps extends Omit<ButtonProps, 'children'> {
  icon: LucideIcon;
  label: string;
}

export function IconButton({
  icon: Icon,
  label,
  variant = 'ghost',
  className,
  ...props
}: IconButtonProps): ReactElement {
  return (
    <button
      type="button"
      aria-label={label}
      title={label}
      className={clsx(BASE, VARIANTS[variant], 'size-7 pointer-coarse:size-9', className)}
      {...props}
    >
      <Icon aria-hidden />
    </button>
  );
}
