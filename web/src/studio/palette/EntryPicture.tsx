import { SquareDashed } from "lucide-react";
import type { ReactNode } from "react";
import type { PaletteEntry } from "../calls";
import { SpritePicture } from "../ui/SpritePicture";
import { ImagePicture } from "./ImagePicture";

interface Props {
  entry: Pick<PaletteEntry, "picture">;
  size: number;
}

/** What is unseen in play is a dashed box. */
export function EntryPicture({ entry: { picture }, size }: Props): ReactNode {
  if (!picture) {
    const style = { width: size, height: size };
    return <SquareDashed aria-hidden className="muted" strokeWidth={1} style={style} />;
  }
  if ("image" in picture) return <ImagePicture image={picture.image} size={size} />;
  return <SpritePicture sprite={picture.sprite} size={size} />;
}
