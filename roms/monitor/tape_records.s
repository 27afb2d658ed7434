; Whole cassette records. A record is these characters, where a byte is two hex
; digits, high one first:
;
;     100 x SYN   "*"   ID   address   data...   "/"   sum   EOT EOT
;
; The address and the sum are 16 bits, low byte first. The sum covers the
; address and the data. Both directions need binary mode.
;
; Each byte is fetched or stored by the stub: one LDA or STA, built in RAM at
; VEB. Its operand is the running address, so a transfer needs no pointer in
; page zero. tape_out.s and tape_in.s turn characters into tones and back.

leader_written  = 100
leader_needed   = 11

; Makes PB7 an output, with the inputs shut off.
.macro tape_output_on
        lda #port_b_deaf
        sta SBD
        lda #port_b_outputs + tape_level
        sta PBDD
.endmacro

; DUMPT: writes a record.
;   Takes     SAL/SAH = first address, EAL/EAH = last address + 1, ID
;   Returns   to START, with POINT = $0000
;   Clobbers  A, X, Y, the sum, SAVX and the stub
        entry DUMPT
        jsr prepare_to_write

        ; The leader gives a reader time to find where characters begin.
        ldx #leader_written
write_leader:
        lda #char_syn
        jsr OUTCHT
        dex
        bne write_leader

        lda #'*'
        jsr OUTCHT
        lda ID
        jsr OUTBT
        lda SAL
        jsr OUTBTC
        lda SAH
        jsr OUTBTC
        jmp more_to_write

        ; Write bytes for as long as the running address is below EAL/EAH.
write_data:
        jsr VEB                 ; fetches the byte at the running address
        jsr OUTBTC
        jsr INCVEB
more_to_write:
        lda stub_address
        cmp EAL
        lda stub_address + 1
        sbc EAH
        bcc write_data

        lda #'/'
        jsr OUTCHT
        lda CHKL
        jsr OUTBT
        lda CHKH
        jsr OUTBT
        lda #char_eot
        jsr OUTCHT
        lda #char_eot
        jsr OUTCHT
        jmp DISPZ

; DISPZ: reports success.
;   Returns   to START after 11 cycles, with POINT = $0000
        entry DISPZ
        lda #$00
        sta POINTL
        sta POINTH
        jmp START

; prepare_to_write of tape_setup.s, for the build that leaves $1A96-$1BF9 empty.
; No other hole holds it whole, and the jump between its halves takes 3 cycles.
.ifdef CLEAR_GAP
prepare_to_write:
        tape_output_on
        jmp prepare_stub
.endif

; LOADT: reads a record.
;   Takes     ID = the record wanted; $00 for the next one; $FF for the next
;             one, loaded at SAL/SAH. Port B's directions must be idle.
;   Returns   to START, with POINT = $0000, or $FFFF if the record is damaged.
;             The running address is then the last one loaded + 1.
;   Clobbers  A, X, Y, the sum, SAVX and the stub
        entry LOADT

        ; Make the stub "STA address, JMP LOADNEXT".
        jsr INTVEB
        lda #opcode_sta
        sta stub_opcode
        ldx #2
copy_stub_exit:
        lda stub_exit_model,x
        sta stub_exit,x
        dex
        bpl copy_stub_exit
        jmp LOADSYNC

stub_exit_model:
        jmp LOADNEXT

; LOADSYNC: LOADT for a caller that has cleared the sum and made its own stub,
; which may reach $17F6. The stub runs for each data byte, with the byte in A
; and already summed, and ends with a jump to LOADNEXT, or to LOADT9 to give up.
;
; The stack holds nothing while the stub runs, so a record may cover page 1.
        entry LOADSYNC
        lda #port_b_idle
        sta SBD

        ; Characters have no framing, so slide a window along the bits until it
        ; holds a SYN. A SYN's first bit is 0, so the window's filling of ones
        ; can't pass for a part of it.
hunt:
        lda #$FF
        sta tape_char
slide_window:
        jsr RDBIT
        lsr tape_char
        ora tape_char
        sta tape_char
        cmp #char_syn
        bne slide_window

        ; Noise can look like one SYN. Demand ten more, then wait for the "*".
        ldx #leader_needed - 1
confirm_leader:
        jsr RDCHT
        cmp #char_syn
        bne hunt
        dex
        bne confirm_leader
skip_leader:
        jsr RDCHT
        cmp #char_syn
        beq skip_leader
        cmp #'*'
        bne hunt

        ; If this is not the record that is wanted, hunt for the next leader.
        jsr RDBYT
        cmp ID
        beq use_tape_address
        ldx ID
        beq use_tape_address    ; $00 takes any record
        inx
        bne hunt                ; and so does $FF

        ; The running address stays at SAL/SAH. The tape's still counts in the sum.
        jsr RDBYT
        jsr CHKT
        jsr RDBYT
        jsr CHKT
        jmp read_data

use_tape_address:
        jsr RDBYT
        sta stub_address
        jsr CHKT
        jsr RDBYT
        sta stub_address + 1
        jsr CHKT

        ; Until the "/", make a byte of each two digits, and have the stub store
        ; it. From a byte's last bit to the next look at the tape is about 280
        ; cycles. Hypertape's shortest tone allows 400.
read_data:
        jsr RDCHT
        cmp #'/'
        beq read_sum
        jsr PACKT
        bne LOADT9
        jsr RDCHT
        jsr PACKT
        bne LOADT9
        jsr CHKT
        jmp VEB

.ifdef CLEAR_GAP
prepare_stub:
        lda #opcode_lda
        sta stub_opcode
        bne INTVEB              ; always
.endif

; LOADNEXT: where the stub comes back. Steps the running address and reads on.
        entry LOADNEXT
        jsr INCVEB
        jmp read_data

read_sum:
        jsr RDBYT
        cmp CHKL
        bne LOADT9
        jsr RDBYT
        cmp CHKH
        bne LOADT9

; LOADOK: reports success.
;   Returns   to START after 14 cycles, with POINT = $0000
        falls_into LOADOK
        jmp DISPZ

; LOADT9: reports failure.
;   Returns   to START after 11 cycles, with POINT = $FFFF
        entry LOADT9
        lda #$FF
        sta POINTL
        sta POINTH
        jmp START
