// The shapes that travel between the page and web/messages.py.
type Point = [x: number, y: number];
type Box = [left: number, top: number, right: number, bottom: number];
type Points = [x: number, y: number, z: number][];
type Hand = { side: "left" | "right"; source: Points; target: Points };
type Action = { kind: string; [field: string]: unknown };
type Readings = {
  curl: number[];
  spread: number;
  turn: number;
  scale: number;
  side: string;
  facing: string;
  sign: string | null;
};
// biome-ignore lint/suspicious/noExplicitAny: each call has a reply of its own shape
type Calls = Record<string, (message: object) => Promise<any>>;
type Upload = (file: File) => Promise<{ path: string }>;
type Config = {
  device: string;
  examples: { name: string; url: string }[];
  presets: string[];
  everyday: number;
  bones: [number, number][];
  fingers: string[];
  maxPhotoBytes: number;
  maxJsonBytes: number;
  maxPoses: number;
};
