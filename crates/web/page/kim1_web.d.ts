/* tslint:disable */
/* eslint-disable */
/**
 * A button's state.
 */
export interface Lamp {
    name: string;
    lit: boolean;
    hint: string;
}

/**
 * A line's address, bytes and cycles.
 */
export interface Listed {
    line: number;
    text: string;
}

/**
 * A paragraph, or an item of a list or table.
 */
export interface Paragraph {
    /**
     * What hangs to its left, with the spaces after it: an item's number, or a key.
     */
    label: string;
    text: string;
    /**
     * Whether a blank line comes before it.
     */
    apart: boolean;
    is_heading: boolean;
}

/**
 * A part that is left out is as it was.
 */
export interface Changes {
    display?: string;
    status?: Status;
    verdict?: Verdict;
    lamps?: Lamp[];
    pins?: PortPin[];
    /**
     * The games to offer while nothing is loaded.
     */
    games?: Game[];
    panes?: Pane[];
    paper?: Paper | null;
    score?: ScoreSheet | null;
    lesson?: LessonStep | null;
    sheet?: Sheet | null;
    /**
     * A checksum of the K-1008's picture.
     */
    picture?: number | null;
    recorder?: Recorder | null;
    map?: ByteMap | null;
    files?: FileList;
    sources?: Editing;
    breakpoints?: number[];
    /**
     * The line where the machine stands.
     */
    here?: number | null;
    inspection?: Inspected;
    bookmark?: Bookmark;
}

/**
 * A pin's switch and lamp. The switch is a button that goes by the pin's name.
 */
export interface PortPin {
    name: string;
    is_on: boolean;
    /**
     * From 0 when dark to 1 when lit all the time.
     */
    light: number;
}

/**
 * A register, a flag or a byte.
 */
export interface Value {
    name: string;
    hex: string;
    is_changed: boolean;
    is_writable: boolean;
}

/**
 * A row of the screen, or the part of one that is in a panel.
 */
export interface Row {
    /**
     * Where it begins on the screen.
     */
    row: number;
    column: number;
    runs: Run[];
}

/**
 * Characters that look alike.
 */
export interface Run {
    text: string;
    look: Look;
}

/**
 * Something for the page to do, in its turn.
 */
export type Request = { kind: "keep"; path: string; replaces: string[]; rescue: string | null } | { kind: "forget"; path: string } | { kind: "download"; path: string } | { kind: "print"; text: string } | { kind: "readClipboard" } | { kind: "copy"; text: string };

/**
 * The canvas, and where things lie on it, in its pixels.
 */
export interface Layout {
    width: number;
    height: number;
    display: Spot;
    keys: Spot[];
}

/**
 * What a reload needs to go on with this machine.
 */
export interface Bookmark {
    /**
     * The name of its autosave, which it has only once a key has been pressed.
     */
    autosave: string;
    /**
     * Until then, this fragment begins the same lesson or bundled program, if it has one.
     */
    bundled: string;
}

/**
 * What has been asked of the debugger.
 */
export type Move = "continue" | "step" | "over" | "out" | "back" | "reverse" | { breakpoint: number } | { who: number } | { set: [string, number] } | { poke: [number, number] } | { command: string };

/**
 * What the assembler makes of the file that is shown.
 */
export interface Review {
    faults: Fault[];
    lines: Listed[];
    /**
     * The dialect that it was read in.
     */
    dialect: string | null;
    verdict: Verdict;
}

/**
 * What the editor has before it.
 */
export interface Editing {
    names: string[];
    /**
     * The name and the title of each example.
     */
    examples: [string, string][];
    shown: string;
    text: string;
    dialects: string[];
    /**
     * Empty unless one has been chosen.
     */
    dialect: string;
}

/**
 * What the page has a place for, besides what the window has.
 */
export type Pane = "editor" | "debugger" | "files";

/**
 * What the page must do for an upload, in this order.
 */
export interface UploadStep {
    /**
     * Show these.
     */
    notices: string[];
    /**
     * Show this and stop, if there is one.
     */
    ending?: string;
    /**
     * Have the port at this speed.
     */
    baud: number;
    /**
     * Send these.
     */
    bytes: number[];
    /**
     * Show how far it has got, in words.
     */
    progress: string;
    /**
     * And from 0 to 1.
     */
    fraction: number;
    /**
     * Poll again as soon as something is heard, or else at this time.
     */
    alarm: number;
}

export interface ByteMap {
    /**
     * The first letter of each byte's colour: free, monitor's, loaded, code, read, written, stack.
     */
    bytes: string;
    used: string;
    caption: string;
}

export interface Choice {
    name: string;
    summary: string;
    note: string;
    bold: boolean;
    is_marked: boolean;
    /**
     * The label of the button beside it, if it has one.
     */
    button: string;
}

export interface Fault {
    line: number;
    /**
     * In characters from the start of the line.
     */
    from: number;
    to: number;
    is_error: boolean;
    message: string;
}

export interface FileList {
    files: Filed[];
    has_spare_tape: boolean;
    deleted: string | null;
}

export interface Filed {
    name: string;
    note: string;
}

export interface Game {
    name: string;
    title: string;
}

export interface Inspected {
    headline: string;
    is_running: boolean;
    code: Instruction[];
    registers: Value[];
    flags: Value[];
    calls: string[];
    stack: string;
    /**
     * The address of the first byte of `memory`.
     */
    address: number;
    memory: Value[];
    last_write: string;
}

export interface Instruction {
    address: number;
    text: string;
    has_breakpoint: boolean;
    is_current: boolean;
    /**
     * Whether a diagnosis blames it, or it wrote the byte that was asked about.
     */
    is_pointed_out: boolean;
}

export interface LessonStep {
    title: string;
    progress: string;
    heading: string;
    /**
     * Each paragraph, and whether it is a listing.
     */
    text: [string, boolean][];
    slip: string;
    prompt: string;
    /**
     * The legends of the keys to come.
     */
    keys: string[];
    /**
     * The label of the button that leads on, if there is one.
     */
    onward: string;
}

export interface Letter {
    letter: string;
    /**
     * The name of its mark, and what that says of it.
     */
    mark: string;
    meaning: string;
}

export interface Look {
    /**
     * As `0xRRGGBB`.
     */
    ink: number;
    /**
     * Unless it is the glass.
     */
    paper: number | null;
    bold: boolean;
    underline: boolean;
}

export interface Paper {
    rows: Row[];
    /**
     * How many lines are above the screen, and how many of those it is scrolled back by.
     */
    history: number;
    back: number;
    note: string;
    is_sending: boolean;
    takes_clicks: boolean;
}

export interface Recorder {
    name: string;
    records: string;
    counter: string;
    /**
     * How much has been played, from 0 to 1.
     */
    share: number;
}

export interface ScoreSheet {
    title: string;
    rows: Letter[][];
    keyboard: Letter[][];
    /**
     * A blank tile of each mark that this game gives.
     */
    marks: Letter[];
    buttons: string[];
    /**
     * The word that was missed, and the wins so far.
     */
    tally: string;
}

export interface Setting {
    name: string;
    about: string;
    /**
     * Its first choice, and the one after its last.
     */
    choices: [number, number];
}

export interface Sheet {
    title: string;
    /**
     * The label of the button at its top, if it has one.
     */
    button: string;
    closable: boolean;
    has_keyboard: boolean;
    /**
     * Whether a screen or the debugger has its usual place.
     */
    is_crowded_out: boolean;
    /**
     * What has been typed, if it takes typing.
     */
    typed: string | null;
    /**
     * Whether a file from the user's device would do as a choice.
     */
    takes_file: boolean;
    paragraphs: Paragraph[];
    choices: Choice[];
    /**
     * For settings, the choices come in rows.
     */
    rows: Setting[];
    command_line: string;
}

export interface Spot {
    name: string;
    x: number;
    y: number;
    width: number;
    height: number;
}

export interface Status {
    text: string;
    offer: string;
    speed: string;
}

export interface Verdict {
    /**
     * `Fits`, `DoesNotFit`, `LargeByDesign`, `NotKnown` or, for a source, `Error`.
     */
    answer: string;
    headline: string;
    detail: string;
}


/**
 * A KIM-1 on a page.
 */
export class Kim {
    free(): void;
    [Symbol.dispose](): void;
    /**
     * Takes a file from the user's device. Only a source is kept, and none that was is lost.
     */
    add_file(name: string, bytes: Uint8Array | number[]): void;
    /**
     * Saves the machine now, since the page may not get another chance.
     */
    autosave(): void;
    /**
     * Call this once storage has been read. `date` is when the page's clock was at zero, in
     * milliseconds since 1970, and `tab` is a random number.
     */
    begin(date: number, tab: number): void;
    /**
     * The fragment that begins the lesson or the bundled program on the desk. Empty if there is neither.
     */
    bundled_link(): string;
    /**
     * What there is to draw again.
     */
    changes(): Changes;
    /**
     * Takes one of the sheet's choices.
     */
    choose(index: number): void;
    /**
     * Presses the button beside it.
     */
    choose_beside(index: number): void;
    /**
     * Has the shown source read in this dialect or, with none, in the one that it seems to be in.
     */
    choose_dialect(name: string): void;
    /**
     * Answers a list of files with one that has just been added.
     */
    choose_file(name: string): void;
    /**
     * Clicks a cell of the teletype's screen.
     */
    click_paper(row: number, column: number): void;
    /**
     * Works the debugger.
     */
    debug(asked: Move): void;
    /**
     * Removes a file. Until another is removed, it can be put back.
     */
    delete(path: string): void;
    /**
     * Hands a file to the user.
     */
    download(path: string): void;
    /**
     * Hands all the saves on the spare tape to the user, as one recording.
     */
    download_spare_tape(): void;
    /**
     * Takes the shown source as it now stands, with the lines of its breakpoints.
     */
    edit(text: string, marks: Uint32Array | number[]): void;
    /**
     * What the last review has to say of the word at a line, from 1, and a character, from 0.
     */
    explain(line: number, column: number): string | undefined;
    /**
     * A file's contents.
     */
    file(path: string): Uint8Array | undefined;
    /**
     * Says how wide the canvas is, and whether it has only the keypad's corner of the board. Gives
     * the layout, if that is a change.
     */
    fit_board(is_corner: boolean, width: number): Layout | undefined;
    /**
     * Says how many of the teletype's columns can be read side by side.
     */
    fit_paper(columns: number): void;
    /**
     * Takes a file from storage, or forgets one that has gone from there.
     */
    follow_storage(path: string, bytes?: Uint8Array | number[] | null): void;
    /**
     * Says so if a file is too large to be read.
     */
    has_room_for(name: string, bytes: number): boolean;
    /**
     * Whether the sheet awaits a choice.
     */
    is_choosing(): boolean;
    /**
     * Takes a keyboard event's `key` and `code`. Returns whether the key means anything here.
     */
    key_down(key: string, ctrl: boolean, code: string, is_repeat: boolean): boolean;
    /**
     * Lets the key with this `code` up or, with none, every key.
     */
    key_up(code?: string | null): void;
    /**
     * The fragment for the source that is being edited, or else for the program on the desk. If
     * there can be none, the status says why.
     */
    link(is_editing: boolean): string | undefined;
    /**
     * Shows memory at an address or a name, and gives the address.
     */
    look_at(place: string): number | undefined;
    /**
     * Presses the score sheet's letter or button that has this label.
     */
    make_move(label: string): void;
    /**
     * For colouring.
     */
    mnemonics(): string[];
    /**
     * Makes a new source beside the shown one, or renames that. Gives the reason if it can't.
     */
    name_source(name: string, is_renaming: boolean): string | undefined;
    /**
     * Switches on, with nothing loaded.
     */
    constructor();
    /**
     * Loads files as one program. Those that the others include are left to the assembler.
     */
    open(names: string[]): void;
    /**
     * Puts the machine of a fragment on the desk. A bad one leaves the old machine running.
     */
    open_link(fragment: string): void;
    /**
     * Opens a link, or text as a program file or a source.
     */
    open_text(text: string): void;
    /**
     * What has changed on the board.
     */
    paint(): Patch[];
    /**
     * Takes text that was pasted with no field to go in. It is typed if it can be, or else opened.
     */
    paste(text: string): void;
    /**
     * What the K-1008 shows, as RGBA.
     */
    picture(): Uint8ClampedArray;
    /**
     * Starts a bundled program.
     */
    play(name: string): void;
    /**
     * Says which byte of the map the pointer is on.
     */
    point_at(address?: number | null): void;
    /**
     * Puts the button of this name down.
     */
    press(name: string): void;
    /**
     * Lets it up.
     */
    release(name: string): void;
    /**
     * Goes on with an autosave, as after a reload. Returns whether there is one of that name.
     */
    resume(autosave: string): boolean;
    /**
     * Assembles the shown source, or the one that includes it.
     */
    review(): Review;
    /**
     * Assembles it and runs it, with its breakpoints.
     */
    run_source(): void;
    /**
     * Puts this in the status line.
     */
    say(text: string): void;
    /**
     * Shows the teletype's lines from this one, counted from the oldest that is kept.
     */
    scroll_paper(top: number): void;
    /**
     * Gives the shown source these breakpoints. Those in edited lines wait for the next run.
     */
    set_breakpoints(lines: Uint32Array | number[]): void;
    /**
     * Says what day it is where the user is, in days since 1970.
     */
    set_today(day: number): void;
    /**
     * Shows an example as it comes. If a copy of it has been changed, this is another.
     */
    show_example(name: string): void;
    /**
     * Shows or hides a pane.
     */
    show_pane(pane: Pane, is_shown: boolean): void;
    /**
     * Shows another source.
     */
    show_source(name: string): void;
    /**
     * What has sounded since the last frame, at 48 kHz. Empty while the sound is off.
     */
    sound(): Float32Array;
    /**
     * Makes this what has been typed on the sheet.
     */
    spell(text: string): void;
    /**
     * What the page must do, in order.
     */
    take_requests(): Request[];
    /**
     * Brings the machine towards this time on the page's clock. Returns whether it is still behind.
     */
    tick(now: number): boolean;
    /**
     * Types a key on the teletype, whatever else has the keyboard.
     */
    type_key(key: string, ctrl: boolean): void;
    /**
     * Puts it back.
     */
    undelete(): void;
    /**
     * Begins to send the program on the desk, with whatever has been keyed in over it, if there is one.
     */
    upload(baud: number, go: boolean): Upload | undefined;
    /**
     * What to open, given the address's fragment and the one that `kim1 web` has put in the page.
     * An address that has only flags adds them to the page's own program.
     */
    whole_link(address: string, embedded: string): string;
}

/**
 * A part of the board that has been painted again.
 */
export class Patch {
    private constructor();
    free(): void;
    [Symbol.dispose](): void;
    /**
     * As RGBA. This frees the patch.
     */
    into_pixels(): Uint8ClampedArray;
    /**
     * In pixels.
     */
    width: number;
    /**
     * Its left edge.
     */
    x: number;
    /**
     * Its top.
     */
    y: number;
}

/**
 * A program on its way to a real board.
 */
export class Upload {
    private constructor();
    free(): void;
    [Symbol.dispose](): void;
    /**
     * What to say if it ends here.
     */
    how_far(): string;
    /**
     * Goes on, given the milliseconds since the first call and what has been heard since the last.
     */
    poll(now: number, heard: Uint8Array | number[]): UploadStep;
}

export type InitInput = RequestInfo | URL | Response | BufferSource | WebAssembly.Module;

export interface InitOutput {}

export type SyncInitInput = BufferSource | WebAssembly.Module;

/**
 * Instantiates the given `module`, which can either be bytes or
 * a precompiled `WebAssembly.Module`.
 *
 * @param {{ module: SyncInitInput }} module - Passing `SyncInitInput` directly is deprecated.
 *
 * @returns {InitOutput}
 */
export function initSync(module: { module: SyncInitInput } | SyncInitInput): InitOutput;

/**
 * If `module_or_path` is {RequestInfo} or {URL}, makes a request and
 * for everything else, calls `WebAssembly.instantiate` directly.
 *
 * @param {{ module_or_path: InitInput | Promise<InitInput> }} module_or_path - Passing `InitInput` directly is deprecated.
 *
 * @returns {Promise<InitOutput>}
 */
export default function __wbg_init (module_or_path: { module_or_path: InitInput | Promise<InitInput> } | InitInput | Promise<InitInput>): Promise<InitOutput>;
