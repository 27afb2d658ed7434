//! Writes a random program. A few names are used everywhere, and defined anywhere: above or below,
//! and again in inner scopes.
//!
//! In a template, `{b}` is a name whose value is a byte, `{w}` a word, `{l}` a label, `{n}` a small
//! number, `{a}` an address, `{e}` any expression, `{i}` an instruction, and `{u}` a number that no
//! other template has.

use kim1_asm::Syntax;

const BYTES: [&str; 4] = ["b0", "b1", "b2", "b3"];
const WORDS: [&str; 2] = ["w0", "w1"];
const LABELS: [&str; 3] = ["l0", "l1", "l2"];
const DEEPEST: usize = 3;

#[rustfmt::skip]
const ADDRESSES: &[&str] = &[
    "{b}", "{b}", "{b}+{n}", "{n}+{b}", "{b}+$100", "{b}+$100-$ff", "{b}*2", "{w}", "{w}-$1000", "{w}&$ff", "{w}/256",
    "{l}", "{l}+{n}", "{l}-$1f0", "<{l}", ">{w}", "*+{n}", "$40", "$0040", "$1234", "derived", "low",
    "narrowed", "derived+{n}", "narrowed&$7f", "({b}+{n})*2",
];
#[rustfmt::skip]
const INSTRUCTIONS: &[&str] = &[
    "lda {a}", "sta {a},x", "lda {a},y", "ldx {a},y", "inc {a}", "bit {a}", "jsr {l}", "jmp ({w})", "lda ({b}),y",
    "sta ({b},x)", "lda #<({e})", "ldx #>({e})", "ldy #>{w}+{n}", "cmp #{b}", "asl", "nop",
];
const OPERANDS: &[&str] = &[
    "{b}",
    "{w}",
    "{l}",
    "{n}",
    "{n}",
    "$1f3",
    "%101",
    "({b}+{n})",
];

/// One assembler's way of saying things.
struct Style {
    heads: &'static [&'static str],
    tail: &'static str,
    label: &'static str,
    /// Whether an inner scope may define an outer one's names again.
    has_shadows: bool,
    /// Each opener, with its closer.
    blocks: &'static [(&'static str, &'static str)],
    operators: &'static [&'static str],
    statements: &'static [&'static str],
}

#[rustfmt::skip]
const CA65: Style = Style {
    heads: &[
        "{ca65}", "{ca65}", "{ca65}\n.globalzp b0, b1", "{ca65}\n.global b2:zp",
        "{ca65}\n.bss\n .res 3\n.data\n .byte 1\n.code",
        "{ca65}\n.org $200\nfixed = 1",
    ],
    tail: ".ifndef ::fixed\n.data\n.endif\n rts",
    label: "{}:",
    has_shadows: true,
    blocks: &[
        (".proc p{u}", ".endproc"), (".scope", ".endscope"), (".scope s{u}", ".endscope"),
        (".scope s{u}\n.scope shared\nv = {n}\n.endscope", ".endscope"),
    ],
    operators: &["+", "-", "*", "&", "|", "^", "=", "<>", "<", ">=", "&&", "||", "/ 3 +", ".mod 7 +", "<< 2 +", ">> 1 |"],
    statements: &[
        " .byte <({e}), \"ab\", >*", " .word {l}, *, .loword({e})", " .res {n}", " .res {n}, {n}",
        " lda ::{b}", " lda ::{w}-$1000", " lda a:{b}", " lda shared::v", " lda #shared::v", " lda cell+{n}", " sta cell,x",
        ": {i}\n bne :-\n beq :+\n {i}\n:", "k{u}: {i}\n@near: {i}\n bne @near",
        "k{u}: {i}\n jne k{u}", " jeq {l}", " jcc $0200", "k{u}: lda k{u}-k{u}+{n}",
        " put {b}", " put #{n}", " put 'a'", " put {n}", " put {{b},x}", " spin {n}",
        ".repeat {n}, turn\n .byte turn * 2\n lda {b}+turn\n.endrepeat",
        ".ifdef {b}\n {i}\n.else\n .byte 1\n.endif", ".ifndef {l}\n {i}\n.endif", ".ifconst {w}\n {i}\n.endif",
        ".ifref {b}\n .byte 2\n.endif", ".ifnref {l}\n .byte 3\n.endif",
        " .byte .const({l}), .defined({w}), .referenced({w})",
        " .byte count", " .byte ::count", "count .set {n}", "count .set ::count + 1",
        ".ifndef ::fixed\n.rodata\nk{u}: .word k{u}, {l}\n.code\n lda k{u}\n.endif",
        ".ifndef ::fixed\n.data\nk{u}: .byte {n}\n .res 2\n.code\n sta k{u},x\n.endif",
        ".ifndef ::fixed\n sta k{u}\n.bss\nk{u}: .res {n}\n.code\n.endif",
        ".ifndef ::fixed\n lda k{u}\n.zeropage\nk{u}: .res 1\n.code\n lda k{u}\n.endif",
        ".ifndef ::fixed\n.segment \"STARTUP\"\n {i}\n.code\n.endif",
    ],
};
const CA65_HEAD: &str = "\
.macpack longbranch
.macro put what
.if .match(.left(1, {what}), #)
 lda what
.elseif .match({what}, 1)
 .byte what, .tcount({what})
.elseif .match({what}, 'x')
 .byte what + 1
.else
 sta what
.endif
.endmacro
.macro spin times
 .local again
 ldx #times
again: dex
 bne again
.endmacro
.scope shared
v = 9
.endscope
count .set 0
.zeropage
cell: .res 9
.code";

#[rustfmt::skip]
const XA: Style = Style {
    heads: &["#define put(at) lda at : sta at+1\n#define TIMES 3\ncount = 0\n*=$200"],
    tail: " rts",
    label: "{}",
    has_shadows: false,
    blocks: &[(".(", ".)"), (" .block", " .bend")],
    operators: &["+", "-", "*", "&", "|", "^", "=", "<>", "<", ">=", "&&", "||", "/ 3 +", "<< 2 |", ">> 1 &"],
    statements: &[
        " .byt <{e}", " .asc \"a^Mb\", 0", " .word {l}, -8>>1, *", " .dsb {n}", " .dsb {n}, {n}", " lda #-{n}+9",
        " lda !{b}", " lda `{b}", " {i} : {i}", " put({b})", " put({l})", " ldx #TIMES",
        ".(\nnear {i}\n bne near\n beq far\n {i}\nfar\n.)", ".(\n+k{u} {i}\n.)\n jmp k{u}",
        " jmp k{u}\n.(\n&k{u} {i}\n.)", " lda k{u}\nk{u} = {n}\n lda k{u}",
        "#if TIMES > {n}\n {i}\n#else\n .byt 1\n#endif", "#ifdef TIMES\n {i}\n#endif",
        "-count += {n}", "-count = {n}", " .byt count",
    ],
};

#[rustfmt::skip]
const TASS: Style = Style {
    heads: &["\
put .macro at, step=1\n lda \\at\n sta \\1+\\step\n .endm\n\
spin .macro\n ldx #\\1\nagain dex\n bne again\n- bne -\n .endm\n\
 * = $10\ncell .fill 8\n * = $200\n nop"],
    tail: " rts\n * = $30\nlate .word ?",
    label: "{}",
    has_shadows: true,
    blocks: &[
        (" .block", " .bend"), ("s{u} .block", " .bend"), (" jsr p{u}\np{u} .proc", " .pend"),
        ("p{u} .proc", " .pend"), ("p{u} .proc", " .pend\n .word P{u}"),
    ],
    operators: &["+", "-", "*", "&", "|", "^", "==", "!=", "<", ">=", "&&", "||", "/ 3 +", "% 7 +", "<< 2 |", ">> 1 &"],
    statements: &[
        " .byte <{e}", " .text \"a^\\n\", 'it''s', {n}", " .null \"b\"", " .word {l}, *, *", " .byte ?, {n}",
        " .fill {n}", " .fill {b} & 7, {n}", " .align 4", " .align 8, $ea", " * = * + {n}",
        " lda @w {b}", " lda late", " sta LATE+{n},x", " lda cell-$20,x", " lda cell-$20,y", " lda #-{n}", " ROL A",
        "- {i}\n bne -\n beq +\n {i}\n+ {i}", "- nop\n- bne --\n bne ++\n+ nop\n+ nop",
        "- beq +\n .block\n bne -\n bne +\n .bend\n+ nop", "k{u} {i}\n_near {i}\n bne _near\n beq _far\n_far",
        " put {b}", " #put {l}, {n}", "k{u} .PUT {w}", " spin {n}", "k{u} spin {b}\n jmp k{u}.again",
        " jsr s{u}.inner\ns{u} .proc\ninner {i}\n .pend",
        " .if {b} > $20\n {i}\n .elsif {w} & 1\n .byte 1\n .else\n .byte 2\n .endif", " .rept {n}\n {i}\n .next",
        "v{u} := {n}\n .byte v{u}\nv{u} := v{u} + 1\n .byte v{u}",
    ],
};

pub(super) struct Writer {
    style: &'static Style,
    random: u64,
    serial: usize,
}

impl Writer {
    pub(super) fn program(syntax: Syntax, seed: u64) -> String {
        let style = match syntax {
            Syntax::Ca65 => &CA65,
            Syntax::Xa => &XA,
            _ => &TASS,
        };
        let mut writer = Writer {
            style,
            random: seed,
            serial: 0,
        };
        let head = writer.pick(style.heads).replace("{ca65}", CA65_HEAD);
        format!("{head}\n{}\n{}\n", writer.scope(0), style.tail)
    }

    /// SplitMix64.
    fn below(&mut self, limit: usize) -> usize {
        self.random = self.random.wrapping_add(0x9E37_79B9_7F4A_7C15);
        let mixed = (self.random ^ (self.random >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
        ((mixed ^ (mixed >> 31)) % limit as u64) as usize
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }

    fn scope(&mut self, depth: usize) -> String {
        let count = 1 + self.below(16 / (depth + 1));
        let mut parts = Vec::from_iter((0..count).map(|_| self.statement(depth)));
        for definition in self.definitions() {
            if depth == 0 || self.style.has_shadows && self.below(6) == 0 {
                // Half are at the top, or few symbols would be known where they are used.
                let place = self.below(2) * self.below(parts.len() + 1);
                parts.insert(place, definition);
            }
        }
        parts.join("\n")
    }

    fn definitions(&mut self) -> Vec<String> {
        let bytes = BYTES.map(|name| format!("{name} = {}", self.below(0x40)));
        let words = WORDS.map(|name| format!("{name} = ${:X}", 0x1000 + self.below(0x200)));
        let labels = LABELS.map(|name| self.style.label.replace("{}", name));
        let others = [
            "derived = {b} + {n}",
            "low = <{l}",
            "narrowed = {w} - $1000",
        ]
        .map(|it| self.fill(it));
        [&bytes[..], &words, &labels, &others].concat()
    }

    fn statement(&mut self, depth: usize) -> String {
        self.serial += 1;
        let serial = self.serial.to_string();
        let text = match self.below(7) {
            0 if depth < DEEPEST => {
                let (opener, closer) = self.pick(self.style.blocks);
                let opener = self.fill(opener);
                format!("{opener}\n{}\n{closer}", self.scope(depth + 1))
            }
            0..4 => self.fill(" {i}"),
            _ => self.fill_one_of(self.style.statements),
        };
        text.replace("{u}", &serial)
    }

    fn fill_one_of(&mut self, templates: &[&str]) -> String {
        let template = self.pick(templates);
        self.fill(template)
    }

    fn fill(&mut self, template: &str) -> String {
        let mut parts = template.split('{');
        let mut text = String::from(parts.next().unwrap_or_default());
        for part in parts {
            let (hole, rest) = part.split_at_checked(2).unwrap_or(("", part));
            text += &match hole {
                "b}" => self.pick(&BYTES).into(),
                "w}" => self.pick(&WORDS).into(),
                "l}" => self.pick(&LABELS).into(),
                "n}" => (1 + self.below(5)).to_string(),
                "a}" => self.fill_one_of(ADDRESSES),
                "i}" => self.fill_one_of(INSTRUCTIONS),
                "e}" => self.expression(),
                _ => format!("{{{hole}"),
            };
            text += rest;
        }
        text
    }

    fn expression(&mut self) -> String {
        let mut text = self.fill_one_of(OPERANDS);
        for _ in 0..self.below(4) {
            let operator = self.pick(self.style.operators);
            text = format!("{text} {operator} {}", self.fill_one_of(OPERANDS));
        }
        text
    }
}
