/** What `web/pages/shells.py` puts before the service worker's script. */
declare const TERMS: {
  release: string;
  folder: string;
  /** The hash of each static file, by its name in the folder. */
  files: Record<string, string>;
  shells: string[];
  anySize: string;
  /** The path to which the system posts a shared picture. */
  share: string;
  presets: string[];
  limits: [shortestSide: number, longestSide: number, reservedSquares: number];
};
