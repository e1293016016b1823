import { render } from "preact";
import type { Origin } from "wuzi/core";
import { Diagram } from "./Diagram";
import { extent } from "./layout";
import type { Scene } from "./scene";
import { Wood } from "./Wood";

const PIXELS_PER_UNIT = 2;

/** The scene as a PNG, with its stones numbered. */
export async function picture(scene: Scene, origin: Origin): Promise<Blob> {
  const layers = document.createElement("div");
  render(
    [<Wood key="wood" size={scene.size} />, <Diagram key="diagram" scene={scene} origin={origin} numbered />],
    layers,
  );
  const canvas = document.createElement("canvas");
  const { width, height } = extent(scene.size);
  canvas.width = width * PIXELS_PER_UNIT;
  canvas.height = height * PIXELS_PER_UNIT;
  for (const layer of layers.children) {
    // Firefox draws no SVG that leaves its size open.
    layer.setAttribute("width", String(canvas.width));
    layer.setAttribute("height", String(canvas.height));
    const image = new Image();
    image.src = `data:image/svg+xml,${encodeURIComponent(new XMLSerializer().serializeToString(layer))}`;
    await image.decode();
    canvas.getContext("2d")?.drawImage(image, 0, 0);
  }
  const blob = await new Promise<Blob | null>((resolve) => canvas.toBlob(resolve));
  if (!blob) throw new Error("the browser made no picture");
  return blob;
}
