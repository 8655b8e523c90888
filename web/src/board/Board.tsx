import { Maximize, ZoomIn, ZoomOut } from "lucide-preact";
import type { JSX } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { IconButton } from "../ui/IconButton";
import { useIsDark } from "../ui/theme";
import { extent, layOut } from "./layout";
import { paletteOf } from "./palette";
import { type Shown, Surface } from "./surface";

type Props = Omit<Shown, "layout" | "palette">;

/** A board that fills its parent. It needs no session: the editor draws on one too. */
export function Board(props: Props): JSX.Element {
  const canvas = useRef<HTMLCanvasElement>(null);
  const surface = useRef<Surface | null>(null);
  const [isCramped, setCramped] = useState(false);
  const { scene } = props.picture;
  const layout = useMemo(() => layOut(scene, true), [scene]);
  const shown = { ...props, layout, palette: paletteOf(useIsDark()) };
  useLayoutEffect(() => {
    if (canvas.current) surface.current ??= new Surface(canvas.current, shown, setCramped);
    surface.current?.show(shown);
  });
  useLayoutEffect(() => () => surface.current?.close(), []);
  const { x, y } = extent(layout);
  return (
    <div class="board" style={{ "--shape": layout.columns > 16 ? 0.6 : x / y, "--width": x / y }}>
      <canvas ref={canvas} />
      {isCramped && (
        <div class="zoom">
          <IconButton icon={ZoomIn} label="Zoom in" onClick={() => surface.current?.zoomBy(1.4)} />
          <IconButton
            icon={ZoomOut}
            label="Zoom out"
            onClick={() => surface.current?.zoomBy(1 / 1.4)}
          />
          <IconButton
            icon={Maximize}
            label="Show the whole board"
            onClick={() => surface.current?.zoomBy()}
          />
        </div>
      )}
    </div>
  );
}
