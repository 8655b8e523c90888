import type { JSX } from "preact";
import { Problem } from "../ui/Page";
import { useAnswer } from "../ui/useAnswer";

/** The editor, which is fetched only when someone comes to it. */
export function LazyEditor({ link }: { link: string }): JSX.Element {
  const { value: module, error } = useAnswer(() => import("./Editor"), []);
  if (module) return <module.Editor link={link} />;
  if (error !== undefined) {
    return (
      <Problem title="The editor did not load">
        It needs a connection the first time that it is used.
      </Problem>
    );
  }
  return (
    <main class="opening">
      <h1 class="hidden">Loading the editor</h1>
    </main>
  );
}
