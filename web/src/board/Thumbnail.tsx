import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { Picture } from "../engine/types";
import { useIsDark } from "../ui/theme";
import { fitted } from "./camera";
import { draw } from "./draw";
import { layOut } from "./layout";
import { paletteOf } from "./palette";

/** A picture of a whole board. It is drawn when it comes near the screen. */
export function Thumbnail({ picture }: { picture: Picture | null | undefined }): JSX.Element {
  const ref = useRef<HTMLCanvasElement>(null);
  const isDark = useIsDark();
  useEffect(() => {
    const canvas = ref.current;
    if (!canvas || !picture) return;
    const paint = (entries: IntersectionObserverEntry[]): void => {
      if (!entries.some((entry) => entry.isIntersecting)) return;
      observer.disconnect();
      // Small squares are smoother when drawn large and shrunk.
      const ratio = Math.max(2, devicePixelRatio);
      const view = {
        x: Math.round(canvas.clientWidth * ratio),
        y: Math.round(canvas.clientHeight * ratio),
      };
      const layout = layOut(picture.scene, false);
      draw(canvas, { picture, layout, camera: fitted(layout, view), palette: paletteOf(isDark) });
    };
    const observer = new IntersectionObserver(paint, { rootMargin: "600px" });
    observer.observe(canvas);
    return () => observer.disconnect();
  }, [picture, isDark]);
  return <canvas ref={ref} class="thumbnail" />;
}
