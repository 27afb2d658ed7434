; A monitor for the KIM-1: both 1K ROMs, $1800-$1FFF.
;
; The KIM-1 has no display controller, keyboard encoder or serial chip. With two
; ports and a timer, the monitor does their work in software: it lights the
; digits one by one, asks each row of keys in turn, and times every bit of the
; teletype and every half wave of the cassette.
;
; Its data is POINT, the open address, and a copy of your program's registers.
; START looks at the TTY jumper and enters one of two loops, for the keypad or
; the teletype. Each waits for a key, changes POINT or the byte there, and goes
; round again. GO loads the registers and leaves by an RTI. The ST key's
; interrupt comes back through SAVE, which stores them again.
;
; Read keypad_monitor.s first, then display_keypad.s and startup.s. The teletype
; begins in tty_io.s, and the cassette in tape_records.s.
;
; Programs call the monitor at fixed addresses, some in mid-routine, and rely
; on the registers, flags and time that each call leaves behind. So the entry
; points are pinned (`entry`, in layout.s) and the files follow address order.
;
; UPPER-CASE names are the public ones of kim1.inc. Lower-case labels are
; private and may move. In a routine's header, NZ(v) means that N and Z describe
; v; whatever is not listed is preserved; and cycles run from the entry to the
; end of the RTS, without the caller's JSR. A routine that ends in one of the
; monitor's loops preserves no register.
;
; Two rules hold throughout:
;
; - No ROR, which the first 6502s lack, and no undocumented opcode.
; - Single step interrupts every instruction fetched outside $1C00-$1FFF, so
;   nothing in the upper ROM may call into the lower one.
;
; With CLEAR_GAP defined, $1A96-$1BF9 is left empty for a ROM card, as it is in
; the original.

        .include "kim1.inc"
        .include "layout.s"
        .include "constants.s"
        .include "hex_digits.s"

; The 6530-003: the cassette.
        .org $1800
        .include "tape_records.s"
        .include "tape_stub.s"
        .include "tape_out.s"
        .include "tape_in.s"
        .include "tape_setup.s"

        ; Vectors for a board wired to start from this chip alone.
        entry $1BFA
        .word PLLCAL, PLLCAL, PLLCAL

; The 6530-002: the keypad and teletype monitors.
        .include "startup.s"
        .include "keypad_monitor.s"
        .include "paper_tape.s"
        .include "tty_monitor.s"
        .include "tty_io.s"
        .include "display_keypad.s"
        .include "helpers.s"

        entry $1FFA
        .word NMIT, RST, IRQT
        falls_into $2000
