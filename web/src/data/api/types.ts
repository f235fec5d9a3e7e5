import type { components, operations } from "./schema";

type Schemas = components["schemas"];

export type Table = Schemas["Table"];
export type TableChange = Schemas["TableChange"];
export type HeldGame = Schemas["HeldGame"];
export type Place = Schemas["Place"];
export type NewTable = Schemas["NewTable"];
export type TableSeat = Schemas["TableSeat"];
export type PlayedTurn = Schemas["PlayedTurn"];
export type LegalMove = Schemas["LegalMove"];
export type Step = Schemas["Step"];
export type Outlook = Schemas["Outlook"];
export type Problem = Schemas["Problem"];
export type NewRematch = Schemas["NewRematch"];
export type Invite = Schemas["Invite"];
export type Reason = Schemas["Reason"];
export type RankedMove = Schemas["RankedMove"];
export type ReviewRequest = Schemas["ReviewRequest"];
export type VerdictRequest = Schemas["VerdictRequest"];
export type Verdict = Schemas["Verdict"];
export type Hint = Schemas["Hint"];
export type DailyPuzzle = Schemas["DailyPuzzle"];
export type FreshPuzzle = Schemas["FreshPuzzle"];
export type FreshRequest = Schemas["FreshRequest"];
export type MistakeRequest = Schemas["MistakeRequest"];
export type TryRequest = Schemas["TryRequest"];
export type Memory = Schemas["Memory"];
export type Puzzle = Schemas["Puzzle"];
export type LessonStep = Schemas["LessonStep"];
export type OpenedRecord = Schemas["OpenedRecord"];
export type ReviewPart = Schemas["ReviewPart"];
export type ReviewedTurn = Schemas["ReviewedTurn"];
export type ReviewSummary = Schemas["ReviewSummary"];
export type SeatReview = Schemas["SeatReview"];
export type PositionAnalysis = Schemas["PositionAnalysis"];
export type MeritRequest = Schemas["MeritRequest"];
export type Merit = Schemas["Merit"];
export type AssessRequest = Schemas["AssessRequest"];
export type Assessment = Schemas["Assessment"];
export type Mistake = Schemas["Mistake"];
export type ProgressRequest = Schemas["ProgressRequest"];
export type Progress = Schemas["Progress"];
export type Measure = Schemas["Measure"];
export type BestMove = Schemas["BestMove"];
export type SavedPart = Schemas["SavedPart"];
export type SavedFault = Schemas["SavedFault"];
export type Row = Schemas["Row"];
export type Me = Schemas["Me"];
export type About = Schemas["About"];

export type Seat = Table["turn"];
export type Square = Step["square"];
export type Level = About["levels"][number];
export type Idea = NonNullable<FreshRequest["idea"]>;
export type Grade = operations["puzzle"]["parameters"]["query"]["grade"];
export type Chances = ReviewedTurn["before"];
export type SafeFaces = PlayedTurn["safe_faces"];

export type Action =
  | { action: "roll"; face?: number }
  | { action: "correct"; face: number }
  | { action: "move"; move: string }
  | { action: "undo" | "leave" | "return" }
  | { action: "sit"; seat: Seat; name: string }
  | { action: "resign" | "leave" | "free" | "seat_bot" | "go_on" | "stand_in"; seat: Seat };
