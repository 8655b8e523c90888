import type { LucideIcon } from "lucide-preact";
import type { JSX } from "preact";

type Props = { icon: LucideIcon; label: string; onClick(): void; disabled?: boolean };

export function IconButton({ icon: Icon, label, onClick, disabled }: Props): JSX.Element {
  return (
    <button
      type="button"
      class="icon"
      aria-label={label}
      title={label}
      onClick={onClick}
      disabled={disabled}
    >
      <Icon aria-hidden="true" />
    </button>
  );
}
