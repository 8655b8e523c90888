import { registerSW } from "virtual:pwa-register";
import { render } from "preact";
import { App } from "./App";
import { notify } from "./ui/Notices";
import "./styles/index.css";

render(<App />, document.body);

// A new release waits until the player takes it, or has closed every tab.
const update = registerSW({
  onNeedRefresh: () =>
    notify({
      text: "A new version is ready. Your games are kept.",
      action: { label: "Update", run: () => void update() },
    }),
});
