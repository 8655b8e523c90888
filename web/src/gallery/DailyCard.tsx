import { Check, Flame } from "lucide-preact";
import type { JSX } from "preact";
import { Thumbnail } from "../board/Thumbnail";
import { player } from "../engine/player";
import { dailyId, readGame } from "../storage/games";
import { statistics } from "../storage/records";
import { useAnswer } from "../ui/useAnswer";
import { titled, today, typesetSizes } from "../ui/words";
import { useListing } from "./catalogue";

export function DailyCard(): JSX.Element {
  const date = today();
  const { value: daily } = useAnswer(() => player.ask("daily", date), [date]);
  const { value: totals } = useAnswer(statistics, [date]);
  const listing = useListing(daily?.kind);
  const day = new Date().toLocaleDateString("en-GB", {
    weekday: "long",
    day: "numeric",
    month: "long",
  });
  const invitation = readGame(dailyId(date))?.state === "begun" ? "Go on" : "Play";
  return (
    <a class="card daily" href={`#/daily/${date}`}>
      <Thumbnail picture={listing?.example.midway} />
      <div>
        <p class="eyebrow">Daily puzzle</p>
        <h2>{daily ? titled(daily.kind) : "Today's"}</h2>
        <p>
          {daily && `${typesetSizes(daily.size)} · ${daily.difficulty}`}
          <br />
          {day}
        </p>
        <p class="badges">
          {totals?.is_daily_done ? (
            <span class="badge">
              <Check aria-hidden="true" /> Solved
            </span>
          ) : (
            <span class="button primary">{invitation}</span>
          )}
          {totals && totals.daily_streak > 0 && (
            <span class="badge">
              <Flame aria-hidden="true" /> {totals.daily_streak} in a row
            </span>
          )}
        </p>
      </div>
    </a>
  );
}
