import { X } from "lucide-preact";
import type { JSX } from "preact";
import { IconButton } from "./IconButton";
import { Observable, useValue } from "./observable";

type Notice = { text: string; action?: { label: string; run(): void } };

const notices = new Observable<Notice[]>([]);

/** Shows a line at the top of the page until the player closes it. */
export function notify(notice: Notice): void {
  notices.value = [...notices.value.filter(({ text }) => text !== notice.text), notice];
}

export function Notices(): JSX.Element {
  const close = (notice: Notice): void => {
    notices.value = notices.value.filter((other) => other !== notice);
  };
  const act = (notice: Notice): void => {
    close(notice);
    notice.action?.run();
  };
  return (
    <div class="notices" role="status">
      {useValue(notices).map((notice) => (
        <div class="notice" key={notice.text}>
          <p>{notice.text}</p>
          {notice.action && (
            <button type="button" onClick={() => act(notice)}>
              {notice.action.label}
            </button>
          )}
          <IconButton icon={X} label="Dismiss" onClick={() => close(notice)} />
        </div>
      ))}
    </div>
  );
}
