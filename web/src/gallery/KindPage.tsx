import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Listing } from "../engine/types";
import * as store from "../storage/store";
import { Page, Problem } from "../ui/Page";
import { titled, typesetSizes } from "../ui/words";
import { useCatalogue } from "./catalogue";
import { Rules, SolvedExample } from "./Rules";
import { SavedGames } from "./SavedGames";

/** An empty tier is any. */
type Choice = { size: string; tier: string };

export function KindPage({ kind }: { kind: string }): JSX.Element {
  const catalogue = useCatalogue();
  const listing = catalogue?.find((it) => it.kind === kind);
  if (catalogue && !listing)
    return <Problem title="No such puzzle">There is no puzzle called “{kind}”.</Problem>;
  return (
    <Page title={titled(kind)}>
      {listing && (
        <div class="kind">
          <div class="intro">
            <h1>{titled(kind)}</h1>
            <p class="lead">{listing.summary}</p>
          </div>
          <NewGame listing={listing} />
          <section class="about">
            <h2>Rules</h2>
            <Rules rules={listing.rules} />
            <SolvedExample example={listing.example} />
          </section>
        </div>
      )}
      <SavedGames kind={kind} />
    </Page>
  );
}

function lastChoice({ kind, usual_size, tiers }: Listing): Choice {
  const stored = store.read(`choices/${kind}`);
  if (store.hasFields<Choice>(stored, { size: "string", tier: "string" })) return stored;
  return { size: usual_size, tier: tiers[0] ?? "" };
}

function NewGame({ listing }: { listing: Listing }): JSX.Element {
  const [choice, setChoice] = useState(() => lastChoice(listing));
  const [isOther, setOther] = useState(!listing.sizes.some(({ size }) => size === choice.size));
  const start = (event: Event): void => {
    event.preventDefault();
    store.write(`choices/${listing.kind}`, choice);
    const size = choice.size.trim().replace(/\s*[x×*, ]\s*/i, "x");
    location.hash = `#/new/${listing.kind}?${new URLSearchParams({ size, tier: choice.tier })}`;
  };
  const chooseSize = (size: string): void => {
    setOther(false);
    setChoice({ ...choice, size });
  };
  return (
    <form class="card new-game" onSubmit={start}>
      <fieldset>
        <legend>Size</legend>
        {listing.sizes.map(({ size, name }) => (
          <Chip
            key={size}
            group="size"
            isChosen={!isOther && size === choice.size}
            onChoose={() => chooseSize(size)}
            label={`${titled(name ?? "")} ${typesetSizes(size)}`.trim()}
          />
        ))}
        <Chip group="size" label="Other" isChosen={isOther} onChoose={() => setOther(true)} />
        {isOther && (
          <label class="other">
            Rows by columns
            <input
              required
              value={choice.size}
              placeholder="12x16"
              onInput={(event) => setChoice({ ...choice, size: event.currentTarget.value })}
            />
          </label>
        )}
      </fieldset>
      <fieldset>
        <legend>Difficulty</legend>
        {[...listing.tiers, ""].map((tier) => (
          <Chip
            key={tier}
            group="tier"
            label={titled(tier || "any")}
            isChosen={tier === choice.tier}
            onChoose={() => setChoice({ ...choice, tier })}
          />
        ))}
      </fieldset>
      <button type="submit" class="primary">
        Play
      </button>
    </form>
  );
}

type ChipProps = { group: string; label: string; isChosen: boolean; onChoose(): void };

function Chip({ group, label, isChosen, onChoose }: ChipProps): JSX.Element {
  return (
    <label class="chip">
      <input type="radio" name={group} checked={isChosen} onChange={onChoose} />
      {label}
    </label>
  );
}
