import { Search } from "lucide-preact";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Thumbnail } from "../board/Thumbnail";
import type { Family, Listing } from "../engine/types";
import { Page } from "../ui/Page";
import { titled } from "../ui/words";
import { useCatalogue } from "./catalogue";
import { DailyCard } from "./DailyCard";
import { SavedGames } from "./SavedGames";

const FAMILIES: [Family, string][] = [
  ["numbers", "Numbers"],
  ["shading", "Shading and placing"],
  ["lines", "Loops, paths and walls"],
  ["moves", "Moves"],
];

export function Gallery(): JSX.Element {
  const catalogue = useCatalogue();
  const [search, setSearch] = useState("");
  const wanted = search.trim().toLowerCase();
  const found = catalogue?.filter(({ kind, summary }) =>
    `${titled(kind)} ${summary}`.toLowerCase().includes(wanted),
  );
  return (
    <Page title="Puzzles">
      <div class="welcome">
        <div>
          <h1>Puzzles without end</h1>
          <p>
            Each one is made for you on the spot, and every hint says why. No account, and no
            connection needed.
          </p>
        </div>
        <DailyCard />
      </div>
      <SavedGames />
      <label class="search">
        <Search aria-hidden="true" />
        <input
          type="search"
          aria-label="Find a puzzle"
          placeholder="Find a puzzle"
          value={search}
          onInput={(event) => setSearch(event.currentTarget.value)}
        />
      </label>
      {found?.length === 0 && (
        <p class="empty" role="status">
          No puzzle matches “{search}”.
        </p>
      )}
      {FAMILIES.map(([family, heading]) => {
        const listings = found?.filter((listing) => listing.family === family) ?? [];
        return (
          listings.length > 0 && (
            <section key={family}>
              <h2>{heading}</h2>
              <ul class="cards">
                {listings.map((listing) => (
                  <Card key={listing.kind} listing={listing} />
                ))}
              </ul>
            </section>
          )
        );
      })}
    </Page>
  );
}

function Card({ listing }: { listing: Listing }): JSX.Element {
  return (
    <li>
      <a class="card" href={`#/kind/${listing.kind}`}>
        <Thumbnail picture={listing.example.midway} />
        <h3>{titled(listing.kind)}</h3>
        <p>{listing.summary}</p>
      </a>
    </li>
  );
}
