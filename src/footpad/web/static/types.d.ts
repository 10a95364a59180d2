// Made by tests/generate.py from the page's routes. Do not edit it.

export type Upload = { file: File; replace?: boolean; encoding?: string };

export interface Routes {
  "menus": { body: Body; reply: Menus };
  "address": { body: Address; reply: Record<string, any> };
  "share": { body: ShareBody; reply: Shared };
  "creature": { body: CardBody; reply: CardReply };
  "show": { body: Show; reply: Sheet };
  "ruling": { body: RulingBody; reply: RulingReply };
  "plan": { body: PlanDraft; reply: PlanReply };
  "plan/each-armor": { body: PlanDraft; reply: Array<PlanChange> };
  "plans/download": { body: PlanDraft; reply: PlanFile };
  "plans/open": { body: OpenPlanBody; reply: PlanDraft };
  "plans/save": { body: SavePlanBody; reply: Saved };
  "night": { body: Body; reply: NightReply };
  "night/add": { body: EventBody; reply: NightReply };
  "night/roll": { body: RollBody; reply: NightReply };
  "night/undo": { body: UndoBody; reply: NightReply };
  "night/play": { body: PlayBody; reply: NightReply };
  "night/watch": { body: WatchBody; reply: NightReply };
  "night/new": { body: Body; reply: NightReply };
  "night/adopt": { body: AdoptBody; reply: NightReply };
  "workshop": { body: Draft; reply: Workshop };
  "workshop/side-by-side": { body: Draft; reply: Array<Panel> };
  "workshop/curve": { body: CurveBody; reply: Export };
  "workshop/aim": { body: Draft; reply: Array<AimResult> };
  "workshop/search": { body: SearchBody; reply: Searched };
  "rules/save": { body: SaveRuleBody; reply: Saved };
  "cast/find": { body: FindBody; reply: Found };
  "cast/save": { body: SaveCreatureBody; reply: SavedCreature };
  "cast/remove": { body: Remove; reply: Removed };
  "cast/import": { body: Upload; reply: Imported };
  "cast/export": { body: Body; reply: Download };
  "cast/switch": { body: SwitchBody; reply: Record<string, string> };
  "history": { body: Body; reply: HistoryJson };
  "history/undo": { body: UndoChangeBody; reply: UndoReply };
  "backup/make": { body: Body; reply: Archive };
  "backup/restore": { body: Upload; reply: RestoreReply };
  "rules/import": { body: Upload; reply: Saved };
  "rules/rename": { body: Rename; reply: Saved };
  "rules/remove": { body: Remove; reply: Saved };
  "plans/import": { body: Upload; reply: Saved };
  "plans/rename": { body: Rename; reply: Saved };
  "plans/remove": { body: Remove; reply: Saved };
}

export interface Address {
  keys: Record<string, string>;
}

export interface AdoptBody {
  stored: Record<string, any>;
}

export interface Aim {
  thief: string;
  victim: string;
  outcome: string;
  weapon?: string | null;
  at_least?: number | null;
  at_most?: number | null;
}

export interface AimResult {
  state: "met" | "missed" | "unread";
  text: string;
  notes: Array<string>;
  unread: string;
  offered: Array<string>;
}

export interface Amended {
  type: "amended";
  id: string;
  how: "removed" | "timeless";
}

export interface Archive {
  data: string;
}

export interface Assumption {
  claim: string;
  role: string;
  piece: string;
  whose: string;
}

export interface Band {
  top: number;
  bottom: number;
  width: number;
  is_alarmed: boolean;
}

export interface Bar {
  label: string;
  share: number;
  text: string;
  detail: string;
  tone: "good" | "bad" | "plain" | "grave";
  piece: string;
}

export interface Body {
}

export interface Card {
  text: string;
  choices?: Record<string, string>;
  is_stored?: boolean;
}

export interface CardBody {
  card: Card;
  is_a_victim?: boolean;
}

export interface CardReply {
  offered: Array<string>;
  more: number;
  line: string;
  controls: Array<Control>;
  fault: string | null;
  lines: Array<string>;
}

export interface CastMember {
  name: string;
  line: string;
  fault: string;
}

export interface ChangeJson {
  number: number;
  time: string;
  summary: string;
  undone: boolean;
  interrupted: boolean;
  undo: string;
}

export interface Choice {
  value: string;
  text: string;
}

export interface Contestant {
  text: string;
  label: string;
  stats: string;
  notes: Array<string>;
  offered: Array<string>;
}

export interface Control {
  key: string;
  label: string;
  kind: "text" | "flag" | "flags" | "choice" | "creature";
  value: string;
  placeholder: string;
  choices: Array<Choice>;
  about: string;
  limits: [number, number] | null;
  excludes: string;
  goes_with: Array<string>;
  only_with: [string, string] | null;
  is_required: boolean;
  is_common: boolean;
}

export interface Curve {
  label: string;
  knocked_out: Array<number | null>;
  slain_or_dying: Array<number | null>;
}

export interface CurveBody {
  rules?: string | null;
  settings?: Record<string, any> | null;
  thieves?: Array<string>;
  victims?: Array<string> | null;
  aims?: Array<Record<string, any>> | null;
  key: string;
}

export interface CurveChoice {
  value: string;
  text: string;
  over: Array<any>;
}

export interface Curves {
  shared: string;
  axis: string;
  values: Array<number>;
  panels: Record<string, Array<Curve>>;
}

export interface Declared {
  type: "declared";
  what: "skip" | "made" | "failed" | "alarm" | "no alarm" | "pause" | "resume";
}

export interface Dice {
  kept?: Array<Thrown>;
  typed?: Array<string>;
  seed?: number | null;
}

export interface Download {
  text: string;
  warnings: Array<string>;
}

export interface Draft {
  rules?: string | null;
  settings?: Record<string, any> | null;
  thieves?: Array<string>;
  victims?: Array<string> | null;
  aims?: Array<Record<string, any>> | null;
}

export interface EventBody {
  event: Ruled | Amended | Waited | Declared | Went | Tended;
  seen?: number | null;
}

export interface Export {
  table: string;
  footnotes: Array<string>;
  curves: Curves | null;
}

export interface FindBody {
  query?: string;
}

export interface Form {
  name: string;
  label: string;
  roles: Array<string>;
  takes_dice: boolean;
  takes_waivers: boolean;
  controls: Array<Control>;
}

export interface Found {
  count: number;
  creatures: Array<CastMember>;
  more: number;
}

export interface HistoryJson {
  changes: Array<ChangeJson>;
  warnings: Array<string>;
}

export interface Imported {
  headline: string;
  change: number | null;
  replaced: Array<string>;
  problems: Array<string>;
  warnings: Array<string>;
}

export interface Line {
  label: string;
  text: string;
  detail: string;
  cases: Array<string>;
}

export interface LogEntry {
  round: number;
  title: string;
  outcome: string;
  lines: Array<Line>;
  event: number;
  ruled: Ruled | null;
}

export interface Menus {
  rules: Array<RuleChoice>;
  default_rules: string;
  switches: Array<Control>;
  saved_rules: Array<SavedDocument>;
  saved_plans: Array<SavedDocument>;
  examples: Array<string>;
  forms: Array<Form>;
  plain_forms: Array<Form>;
}

export interface NightReply {
  count: number;
  status: string;
  is_alarmed: boolean;
  sleepers: Array<ShownSleeper>;
  wounds: Array<string>;
  news: Array<string>;
  prompt: Prompt | null;
  log: Array<LogEntry>;
  watch: Record<string, any>;
  watch_words: Array<string>;
  play: PlayReply | null;
  account: string;
}

export interface Offer {
  text: string;
  card: number;
  key: string;
  piece: string;
}

export interface OpenPlanBody {
  name: string;
  is_an_example?: boolean;
}

export interface OtherBlow {
  text: string;
  action: string;
  options: Record<string, string | boolean | Array<string>>;
}

export interface Panel {
  title: string;
  rows: Array<Array<Bar>>;
}

export interface PictureRow {
  number: string;
  title: string;
  reached: string;
  here: Array<Band>;
  bands: Array<Band>;
  exits: Array<string>;
}

export interface PlanChange {
  bar: Bar;
  tables: Record<string, any>;
}

export interface PlanDraft {
  tables: Record<string, any>;
  opened?: string;
  version?: string;
  id?: string;
}

export interface PlanFile {
  text: string;
}

export interface PlanReply {
  sheet: Sheet;
  text: string;
  is_allowed: boolean;
  refusals: Array<StageRefusal>;
  picture: Array<PictureRow>;
  details: Array<string>;
  what_ifs: Array<PlanChange>;
  assumptions: Array<string>;
}

export interface PlayBody {
  draft: PlanDraft;
  start?: number | null;
  is_a_new_night?: boolean;
}

export interface PlayReply {
  draft: PlanDraft;
  is_paused: boolean;
  is_over: boolean;
  is_behind_its_draft: boolean;
  stage: number;
  headline: string;
  tone: "good" | "bad" | "plain" | "grave";
  prospects: string;
  endings: Section;
  picture: Array<PictureRow>;
  titles: Array<string>;
}

export interface Prompt {
  about: string;
  text: string;
  is_time: boolean;
  is_the_plans: boolean;
}

export interface Question {
  action: string;
  cards: Array<Card>;
  options?: Record<string, string | boolean | Array<string>>;
  rules?: string;
  switches?: Record<string, string>;
}

export interface Refusal {
  text: string;
  waive: string | null;
}

export interface Remove {
  name: string;
}

export interface Removed {
  sheet: Sheet;
  change: number | null;
}

export interface Rename {
  name: string;
  to: string;
}

export interface RestoreReply {
  sheet: Sheet;
  differs: boolean;
}

export interface RollBody {
  seen: number;
  typed?: string;
  whole_stage?: boolean;
  no_time?: boolean;
}

export interface RuleChoice {
  value: string;
  text: string;
  about: string;
  mark: string;
}

export interface Ruled {
  type: "ruled";
  id: string;
  verdict: Verdict;
  question?: Record<string, any> | null;
}

export interface RulingBody {
  question: Question;
  dice?: Dice | null;
}

export interface RulingReply {
  step: "no dice" | "odds" | "asking" | "verdict";
  sheet: Sheet;
  text: string;
  chance: string | null;
  charts: Array<Section>;
  refusals: Array<Refusal>;
  weightiest: Offer | null;
  what_ifs: Array<Offer>;
  guesses: Array<ShownGuess>;
  stage: Record<string, any>;
  other_blow: OtherBlow | null;
  asks: string;
  dice: Array<Thrown>;
  spare: Array<Thrown>;
  complaint: string;
  verdict: Verdict | null;
}

export interface SaveCreatureBody {
  name: string;
  creature: string;
  edits?: string;
  was?: string;
}

export interface SavePlanBody {
  draft: PlanDraft;
  name?: string;
  replace?: boolean;
}

export interface SaveRuleBody {
  rules?: string | null;
  settings?: Record<string, any> | null;
  thieves?: Array<string>;
  victims?: Array<string> | null;
  aims?: Array<Record<string, any>> | null;
  name?: string;
  version?: string;
  replace?: boolean;
}

export interface Saved {
  name: string;
  note: string;
  version: string;
  conflict: "taken" | "stale" | null;
  change: number | null;
}

export interface SavedCreature {
  name: string;
  line: string | null;
  notes: Array<string>;
  offered: Array<string>;
  is_stale: boolean;
  change: number | null;
}

export interface SavedDocument {
  name: string;
  version: string;
  fault: string;
}

export interface SearchBody {
  rules?: string | null;
  settings?: Record<string, any> | null;
  thieves?: Array<string>;
  victims?: Array<string> | null;
  aims?: Array<Record<string, any>> | null;
  free?: Array<string>;
  start?: number;
  max_changes?: number;
}

export interface Searched {
  tried: number;
  total: number;
  max_changes: number;
  best: Array<TrialReply>;
}

export interface Section {
  title: string;
  lines: Array<Line>;
  bars: Array<Bar>;
  table: Table | null;
  notes: Array<string>;
  kind: "facts" | "rolls" | "odds" | "stages" | "chart" | "why" | "what_ifs" | "notes" | "assumptions";
}

export interface SettingControl {
  key: string;
  section: string;
  label: string;
  about: string;
  value: string;
  is_central: boolean;
  least?: number | null;
  most?: number | null;
  step?: number | null;
  choices?: Array<string> | null;
}

export interface ShareBody {
  cards?: Array<Card>;
  rules?: string;
  switches?: Record<string, string>;
  plan?: Record<string, any> | null;
}

export interface Shared {
  switches: Record<string, string>;
  lines: Array<string>;
  rules: string;
  plan: Record<string, any> | null;
}

export interface Sheet {
  headline: string;
  subtitle: string;
  sections: Array<Section>;
  assumptions: Array<Assumption>;
  warnings: Array<string>;
  tone: "good" | "bad" | "plain" | "grave";
  readings: Array<string>;
  what_ifs: Array<string>;
  closing: string;
  is_brief: boolean;
}

export interface Show {
  creature: string;
}

export interface ShownGuess {
  text: string;
  matters: boolean;
  offer: Offer | null;
  label: string;
  example: string;
}

export interface ShownSleeper {
  name: string;
  text: string;
  rounds: number;
  is_tied_up: boolean;
}

export interface StageRefusal {
  text: string;
  stage: number;
  waive: string | null;
}

export interface SwitchBody {
  key: string;
  value: string;
}

export interface Table {
  headers: Array<string>;
  rows: Array<Array<string>>;
  words: number;
}

export interface Tended {
  type: "tended";
  index: number;
  name: string;
  how: "tie up" | "wake";
}

export interface Thrown {
  name: string;
  dice: string;
  rolled: number;
  given: boolean;
}

export interface TrialReply {
  shortfall: number;
  settings: Record<string, string>;
  text: string;
}

export interface UndoBody {
  seen: number;
  keep: number;
}

export interface UndoChangeBody {
  number: number;
  force?: boolean;
}

export interface UndoReply {
  text: string;
  later_work: boolean;
}

export interface Verdict {
  headline: string;
  subtitle: string;
  text: string;
  tone?: "good" | "bad" | "plain" | "grave";
  lines?: Array<Line>;
  actor?: string;
  actor_name?: string;
  takes?: string;
  damage?: number;
  died?: boolean;
  noticed?: boolean;
  victim?: string;
  sleep?: number;
  raises_alarm?: boolean;
}

export interface Waited {
  type: "waited";
  rounds: number;
}

export interface WatchBody {
  tables: Record<string, any>;
}

export interface Went {
  type: "went";
  stage: number;
}

export interface Workshop {
  headline: string;
  met: boolean;
  subtitle: string;
  chart: Array<Panel>;
  thieves: Array<Contestant>;
  victims: Array<Contestant>;
  controls: Array<SettingControl>;
  curves: Array<CurveChoice>;
  aims: Array<Aim>;
  results: Array<AimResult>;
  card: Array<Section>;
  file: string;
  file_name: string;
  post: Export | null;
}
