// What the page's routes answer. The structs are in `web/page/`.

export interface Choice {
  value: string;
  text: string;
  about?: string;
  mark?: string;
}

export interface Control {
  key: string;
  label: string;
  kind: "text" | "flag" | "flags" | "choice";
  value: string;
  placeholder: string;
  choices: Choice[];
  about: string;
  limits: [number, number] | null;
  excludes: string;
  goes_with: string[];
  only_with?: [string, string] | null;
}

export interface Form {
  name: string;
  label: string;
  roles: string[];
  takes_dice: boolean;
  takes_waivers: boolean;
  controls: Control[];
}

export interface Menus {
  rules: Choice[];
  default_rules: string;
  saved: { name: string; fault: string }[];
  plans: string[];
  forms: Form[];
  isProvisional: boolean;
}

export interface Thrown {
  name: string;
  dice: string;
  rolled: number;
  given: boolean;
}

export interface Guess {
  text: string;
  matters: boolean;
  role: string;
  piece: string;
  effect: string;
  key: string;
  label: string;
  example: string;
}

export interface Sleeper {
  name: string;
  rounds: number;
  unit: string;
}

/** A stage or one of its fallbacks, with the keys of a plan file. */
export type Keys = Record<string, any>;

/** Any route's answer. It has an `error` for bad input, and is `offline` if none came. */
export type Reply = Record<string, any>;

/** New values for keys of the state. */
export type Changes = Record<string, string>;
