import { type ReactNode, useLayoutEffect, useRef } from "react";
import { useSelected } from "../../store";
import { project } from "../project";

/** The first frame of one of the game's sprites, in a square of `size` pixels. */
export function SpritePicture({ sprite, size }: { sprite: number; size: number }): ReactNode {
  const canvas = useRef<HTMLCanvasElement>(null);
  // Most editions have the same pictures, and then there is nothing to draw again.
  useSelected(project.game, (it) => it?.artEdition);
  const art = project.game.get()?.art;
  const cel = art?.animation(sprite)?.frames[0];
  const picture = cel && art?.picture(cel);
  useLayoutEffect(() => {
    Object.assign(canvas.current!, { width: cel?.width ?? 1, height: cel?.height ?? 1 });
    if (cel && picture) canvas.current!.getContext("2d")!.drawImage(picture, -cel.x, -cel.y);
  }, [cel, picture]);
  const style = { width: size, height: size };
  return <canvas ref={canvas} className="sprite-picture" style={style} aria-hidden />;
}
