// What the page and the game say to each other. The game's end is src/app/window/page_link.cpp.

export interface State {
  kind: 'state';
  screen: string;
  row: string;
  notice: string;
  typing: boolean;
  /** The text field in use: x, y, width and height, in shares of the canvas. */
  field: [number, number, number, number] | null;
  full_screen: boolean;
  tilt_steering: boolean;
}

export type FromGame =
  | State
  | { kind: 'address'; query: string | null; title: string }
  | { kind: 'copy'; text: string }
  | { kind: 'download'; path: string }
  | { kind: 'pick' }
  | { kind: 'licences' };

export type ToGame =
  | { kind: 'text' | 'composition' | 'key' | 'file' | 'notice' | 'site'; text: string }
  | { kind: 'tilt'; level: number }
  | { kind: 'touch' | 'full_screen' | 'tilt_steering'; on: boolean };

export type Send = (message: ToGame) => void;
