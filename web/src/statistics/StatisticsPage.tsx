import type { JSX } from "preact";
import { wordsOf } from "../engine/client";
import type { KindStatistics, Statistics } from "../engine/types";
import { statistics } from "../storage/records";
import { revision } from "../storage/store";
import { Figures } from "../ui/Figures";
import { useValue } from "../ui/observable";
import { Page, Problem } from "../ui/Page";
import { useAnswer } from "../ui/useAnswer";
import { clock, titled, typesetSizes } from "../ui/words";

export function StatisticsPage(): JSX.Element {
  const { value: totals, error } = useAnswer(statistics, [useValue(revision)]);
  if (error) return <Problem title="No statistics">{wordsOf(error)}</Problem>;
  return (
    <Page title="Statistics">
      <h1>Statistics</h1>
      {totals && <Totals totals={totals} />}
      {totals?.played === 0 && (
        <p class="empty">Finish a puzzle, and your times and streaks will show here.</p>
      )}
      <ul class="records">
        {totals?.kinds.map((kind) => (
          <Kind key={kind.kind} kind={kind} />
        ))}
      </ul>
    </Page>
  );
}

function Totals({ totals }: { totals: Statistics }): JSX.Element {
  const figures = Object.entries({
    Finished: totals.played,
    Won: totals.won,
    "Days in a row": totals.streak,
    "Longest streak": totals.longest_streak,
    "Dailies in a row": totals.daily_streak,
  });
  return <Figures figures={figures.map(([label, count]) => ({ label, value: `${count}` }))} />;
}

function Kind({ kind }: { kind: KindStatistics }): JSX.Element {
  const mean = kind.mean_milliseconds;
  return (
    <li class="card">
      <h2>{titled(kind.kind)}</h2>
      <p>
        Won {kind.won} of {kind.played}
        {mean !== null && `, in ${clock(mean)} on average without help`}
      </p>
      {kind.best.length > 0 && (
        <table class="keys">
          <caption>Best times</caption>
          <tbody>
            {kind.best.map((best) => (
              <tr key={best.class}>
                <th scope="row">{typesetSizes(best.class)}</th>
                <td>
                  {clock(best.milliseconds)}.{Math.floor(best.milliseconds / 100) % 10}
                </td>
              </tr>
            ))}
          </tbody>
        </table>
      )}
    </li>
  );
}
