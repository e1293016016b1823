import type { Size } from "wuzi/core";
import { extent } from "./layout";

/** The board's surface. Its grain is slow to paint, so it is a layer of its own that never changes. */
export function Wood({ size }: { size: Size }) {
  const { width, height } = extent(size);
  return (
    <svg class="wood" viewBox={`0 0 ${width} ${height}`} aria-hidden="true">
      <linearGradient id="timber" x2="1" y2="1">
        <stop offset="0" stop-color="#f0cd8c" />
        <stop offset="0.55" stop-color="#e6bb72" />
        <stop offset="1" stop-color="#d9a85c" />
      </linearGradient>
      <filter id="grain" x="0" y="0" width="1" height="1" color-interpolation-filters="sRGB">
        <feTurbulence type="fractalNoise" baseFrequency="0.09 0.003" numOctaves="3" seed="5" />
        <feColorMatrix values="0 0 0 0 0.56  0 0 0 0 0.33  0 0 0 0 0.1  0.4 0 0 0 -0.13" />
      </filter>
      <rect width={width} height={height} fill="url(#timber)" />
      <rect width={width} height={height} filter="url(#grain)" />
    </svg>
  );
}
