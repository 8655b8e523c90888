import type { JSX } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";

export type Job = { task: string; share?: number | null };

/** Most jobs end sooner than this, and then nothing need flash by. */
const QUIET_MILLISECONDS = 300;

/** What a slow job is, how far it has come, and a way to stop it. */
export function Busy({ job, onStop }: { job: Job; onStop(): void }): JSX.Element | null {
  const [ticks, setTicks] = useState(0);
  // A plain effect asks for a frame, and the browser would hold the worker's answer back until then.
  useLayoutEffect(() => {
    const timer = setInterval(() => setTicks((count) => count + 1), QUIET_MILLISECONDS);
    return () => clearInterval(timer);
  }, []);
  if (ticks === 0) return null;
  const seconds = Math.floor((ticks * QUIET_MILLISECONDS) / 1000);
  return (
    <div class="busy">
      <p>
        <span role="status">{job.task.charAt(0).toUpperCase() + job.task.slice(1)}…</span>
        {seconds > 1 && <span class="quiet"> {seconds} s</span>}
      </p>
      <progress aria-label={job.task} value={job.share ?? undefined} />
      <button type="button" onClick={onStop}>
        Stop
      </button>
    </div>
  );
}
