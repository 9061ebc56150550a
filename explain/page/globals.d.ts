// For the type checker: the data that pagedata.go writes, and what draw.js and
// controls.js give to the other scripts. The page joins them all into one script.

type Changes<T> = { at: number; is: T }[];
interface Span { from: number; to?: number }

interface Step {
  topic: string; text: string; departure?: string;
  class: number; selector?: string; lists?: number[]; owner: number;
  cache?: string; image?: number; shard?: number; file?: string; line?: number;
  probes?: { index: number; kind: string }[];
}
interface Half { tier?: Changes<string>; ro?: number[]; added?: number[] }
interface RunClass { name: string; image: string; system?: boolean; exists?: Changes<boolean>; halves: Half[] }
interface List {
  label: string; kind: string; names: string[]; merged?: string[];
  place?: Changes<string>; edits?: Changes<{ index: number; note: string; removed?: boolean }>;
}
interface Category { label: string; class: number; load?: boolean }
interface RunImage extends Span { name: string; system?: boolean; classes?: number[]; categories?: Category[] }
interface Entry extends Span { key: string; policy: string; value: string; released?: number }
interface Owner { label: string; disguised: string; shard: number; buckets?: Changes<number>; entries?: Entry[] }

declare const run: {
  steps: Step[]; classes: RunClass[]; lists: List[]; images: RunImage[]; owners: Owner[];
  shards?: Record<number, Changes<number>>; files?: Record<string, string>;
};

type Child = Node | string | false | undefined | Child[];

declare const none: number;
declare const limits: { lists: number; names: number; owners: number; entries: number };
declare function byId(id: string): HTMLElement;
declare function number(n: number): string;
declare function count(n: number, one: string, many?: string): string;
declare function valueAt<T>(changes: Changes<T> | undefined, step: number, before: T): T;
declare function during<T extends Span>(spans: T[] | undefined, step: number): T[];
declare function recent(step: number, field: "owner"): number[];
declare function exists(i: number, step: number): boolean;
declare function tag(name: string, attributes: object, ...children: Child[]): HTMLElement;
declare function classes(...names: (string | false | undefined)[]): { class: string };
declare function div(names: string, ...children: Child[]): HTMLElement;
declare function hint(text: string): HTMLElement;
declare function heading(text: string, detail: string): HTMLElement;
declare function show(id: string, ...children: Child[]): void;

declare const step: number;
declare const skipped: Set<string>;
declare function go(to: number): void;
declare function draw(focus?: number): void;
