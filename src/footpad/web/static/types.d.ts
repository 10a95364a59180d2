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
  "night/command": { body: CommandBody; reply: NightReply };
  "night/new": { body: NewNightBody; reply: NightReply };
  "night/adopt": { body: AdoptBody; reply: NightReply };
  "workshop": { body: RuleDraft; reply: Workshop };
  "workshop/argument": { body: RuleDraft; reply: Argument };
  "workshop/side-by-side": { body: RuleDraft; reply: Array<Panel> };
  "workshop/curve": { body: CurveBody; reply: Export };
  "workshop/aim": { body: AimBody; reply: AimResult };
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

export interface AimBody {
  rules?: string | null;
  settings?: Record<string, any> | null;
  thieves?: Array<string>;
  victims?: Array<string> | null;
  aims?: Array<Record<string, any>> | null;
  aim: Record<string, any>;
}

export interface AimResult {
  state: "met" | "missed" | "unread";
  text: string;
  notes: Array<string>;
  unread: string;
  offered: Array<string>;
}

export interface Archive {
  data: string;
}

export interface Argument {
  subtitle: string;
  rules: Array<string>;
  rows: Array<Array<Array<Bar>>>;
  thieves: Array<Contestant>;
  victims: Array<Contestant>;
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

export interface BeginPlan {
  type: "BeginPlan";
  draft: PlanDraft;
  stage_id?: string | null;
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

export interface ChangePatrol {
  type: "ChangePatrol";
  changes?: Record<string, any>;
}

export interface ChangePlan {
  type: "ChangePlan";
  version_id: string;
  draft: PlanDraft;
  stage_id?: string | null;
}

export interface Choice {
  value: string;
  text: string;
}

export interface CommandBody {
  revision: string;
  command: Undo | LogRuling | RemoveRuling | TakeNoTime | EnterDie | RollDice | LetNoTimePass | PassTime | SetAlarm | TieUp | Wake | Heal | SetDeadline | ChangePatrol | RemovePatrol | BeginPlan | ChangePlan | PutPlanAway | DeclareStage | SkipStage | GoToStage | GoBackToTheJob;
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
  keyboard: "text" | "numeric" | "decimal";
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

export interface DeclareStage {
  type: "DeclareStage";
  is_made: boolean;
}

export interface Download {
  text: string;
  warnings: Array<string>;
}

export interface EnterDie {
  type: "EnterDie";
  roll_id: string;
  typed: string;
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

export interface GivenDice {
  kept?: Array<NamedDie>;
  typed?: Array<string>;
  seed?: number | null;
}

export interface GoBackToTheJob {
  type: "GoBackToTheJob";
}

export interface GoToStage {
  type: "GoToStage";
  stage_id: string;
}

export interface Harm {
  actor: string;
  name: string;
  damage: number;
  died: boolean;
}

export interface Heal {
  type: "Heal";
  actor: string;
  hit_points?: string;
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

export interface KnockOut {
  sleeper: string;
  name: string;
  label: string;
  rounds: number;
  line?: string;
  raises_alarm?: boolean;
}

export interface LetNoTimePass {
  type: "LetNoTimePass";
  roll_id: string;
}

export interface Line {
  label: string;
  text: string;
  detail: string;
  cases: Array<string>;
}

export interface LogRuling {
  type: "LogRuling";
  ruling_id: string;
  question: RulingQuestion;
  dice: Array<NamedDie>;
  is_a_correction?: boolean;
}

export interface LoggedRuling {
  verdict: Verdict;
  takes?: TimeTaken | null;
  harm?: Harm | null;
  was_noticed?: boolean;
  knock_out?: KnockOut | null;
  slain_sleeper?: string;
  question?: RulingQuestion | null;
  dice?: Array<NamedDie>;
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

export interface NamedDie {
  name: string;
  dice: string;
  rolled: number;
  given: boolean;
}

export interface NewNightBody {
  first_command?: BeginPlan | null;
}

export interface NightReply {
  revision: string;
  status: string;
  is_alarmed: boolean;
  sleepers: Array<ShownSleeper>;
  wounds: Array<ShownWounds>;
  news: Array<string>;
  prompt: Prompt | null;
  rest_of_the_wait: number;
  last_event: string;
  log: Array<ShownEntry>;
  unused_dice: string;
  deadline: string;
  patrol: Record<string, any> | null;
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

export interface PassTime {
  type: "PassTime";
  time: string;
}

export interface PictureRow {
  number: string;
  name: string;
  title: string;
  details: Array<string>;
  chance: string;
  reached: string;
  here: Array<Band>;
  bands: Array<Band>;
  exits: Array<string>;
}

export interface PlanChange {
  bar: Bar;
  data: Record<string, any>;
}

export interface PlanDraft {
  data: Record<string, any>;
  opened?: string;
  version?: string;
}

export interface PlanFile {
  text: string;
}

export interface PlanReply {
  sheet: Sheet;
  text: string;
  is_allowed: boolean;
  rows: Record<string, PictureRow>;
  refusals: Array<StageRefusal>;
  what_ifs: Array<PlanChange>;
  assumptions: Array<string>;
}

export interface PlayReply {
  version_id: string;
  draft: PlanDraft;
  stage_id: string;
  headline: string;
  tone: "good" | "bad" | "plain" | "grave";
  prospects: string;
  endings: Section;
  rows: Record<string, PictureRow>;
  can_go_back_to_the_job: boolean;
}

export interface Prompt {
  roll_id: string;
  about: string;
  text: string;
  needs_a_die: boolean;
  is_for_time: boolean;
  is_the_plans: boolean;
  is_owed: boolean;
}

export interface PutPlanAway {
  type: "PutPlanAway";
}

export interface Refusal {
  text: string;
  waive: string | null;
}

export interface Remove {
  name: string;
}

export interface RemovePatrol {
  type: "RemovePatrol";
}

export interface RemoveRuling {
  type: "RemoveRuling";
  ruling_id: string;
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

export interface RollDice {
  type: "RollDice";
  roll_id: string;
  whole_stage?: boolean;
}

export interface RollLine {
  label: string;
  text: string;
  detail?: string;
  cases?: Array<string>;
}

export interface RuleChoice {
  value: string;
  text: string;
  about: string;
  mark: string;
}

export interface RuleDraft {
  rules?: string | null;
  settings?: Record<string, any> | null;
  thieves?: Array<string>;
  victims?: Array<string> | null;
  aims?: Array<Record<string, any>> | null;
}

export interface RulingBody {
  question: RulingQuestion;
  dice?: GivenDice | null;
  ruling_id?: string;
}

export interface RulingQuestion {
  action: string;
  cards: Array<Card>;
  options?: Record<string, string | boolean | Array<string>>;
  rules?: string;
  switches?: Record<string, string>;
  sleeper?: string | null;
}

export interface RulingReply {
  step: "no dice" | "odds" | "asking" | "verdict";
  sheet: Sheet;
  text: string;
  chance: string | null;
  charts: Array<Section>;
  refusals: Array<Refusal>;
  chief_guess: Offer | null;
  what_ifs: Array<Offer>;
  guesses: Array<ShownGuess>;
  other_blow: OtherBlow | null;
  who_it_could_be: Array<Choice>;
  sleeper: string;
  chief_facts: Array<Array<string>>;
  idle_options: Array<string>;
  stage: Record<string, any>;
  asks: string;
  dice: Array<NamedDie>;
  spare: Array<NamedDie>;
  complaint: string;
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
  table: TextTable | null;
  notes: Array<string>;
  kind: "facts" | "rolls" | "odds" | "stages" | "chart" | "why" | "what_ifs" | "notes" | "assumptions";
}

export interface SetAlarm {
  type: "SetAlarm";
  is_up: boolean;
}

export interface SetDeadline {
  type: "SetDeadline";
  time: string;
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
  question?: RulingQuestion | null;
  ruling_id?: string;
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

export interface ShownEntry {
  kind: "try" | "noise" | "time" | "patrol" | "news" | "ending" | "ruling" | "command";
  round: number;
  cause: string;
  title: string;
  outcome: string;
  lines: Array<Line>;
  ruling: LoggedRuling | null;
  took: string;
}

export interface ShownGuess {
  text: string;
  matters: boolean;
  offer: Offer | null;
  label: string;
  example: string;
}

export interface ShownSleeper {
  id: string;
  label: string;
  text: string;
  rounds: number;
  is_tied_up: boolean;
  line: string;
}

export interface ShownWounds {
  actor: string;
  name: string;
  text: string;
  is_dead: boolean;
}

export interface SkipStage {
  type: "SkipStage";
}

export interface StageRefusal {
  text: string;
  stage_id: string;
  waive: string | null;
}

export interface SwitchBody {
  key: string;
  value: string;
}

export interface TakeNoTime {
  type: "TakeNoTime";
  ruling_id: string;
}

export interface TextTable {
  headers: Array<string>;
  rows: Array<Array<string>>;
  words: number;
}

export interface TieUp {
  type: "TieUp";
  sleeper_id: string;
}

export interface TimeTaken {
  count?: number;
  sides?: number;
  bonus?: number;
}

export interface TrialReply {
  shortfall: number;
  settings: Record<string, string>;
  text: string;
}

export interface Undo {
  type: "Undo";
  back_to?: string | null;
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
  lines?: Array<RollLine>;
}

export interface Wake {
  type: "Wake";
  sleeper_id: string;
}

export interface Workshop {
  headline: string;
  tone: "good" | "bad" | "plain" | "grave";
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
  rule_to_play: string;
  noahs_aims: Array<Aim>;
  post: Export | null;
}
