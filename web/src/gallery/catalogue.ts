// Every kind with its rules and its example, as the engine gave them when the app was built.

import type { Listing } from "../engine/types";
import { useAnswer } from "../ui/useAnswer";

let loaded: Listing[] | undefined;

/** Nothing until it has been fetched. */
export function useCatalogue(): Listing[] | undefined {
  const load = async (): Promise<Listing[]> => (await import("virtual:catalogue")).default;
  const { value } = useAnswer(load, []);
  loaded ??= value;
  return loaded;
}

export function useListing(kind: string | undefined): Listing | undefined {
  return useCatalogue()?.find((listing) => listing.kind === kind);
}
